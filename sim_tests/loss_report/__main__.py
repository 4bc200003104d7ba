import signal
import sys

from loss_report import launch, tables
from loss_report.measurements import Study, conduct
from loss_report.options import Options, read_options
from loss_report.runs import StudyError


def write_files(study: Study, options: Options) -> None:
    # matplotlib may have been installed only since we started.
    from loss_report import page, plots

    options.page.parent.mkdir(exist_ok=True)
    options.page.write_text(page.page_of(study), encoding="utf-8")
    if options.headline:
        options.headline.write_bytes(plots.as_png(plots.headline_plot(study.sweep)))


def main(options: Options) -> int:
    real = ["tickwire-server", "tickwire-link", "tickwire-bots"]
    launch.build(["tickwire-sim", *(real if options.plan.real_seconds else [])])
    study = conduct(options.plan)

    print(*map(tables.as_text, tables.tables_of(study)), *tables.verdict_lines(study), sep="\n")
    write_files(study, options)
    print(f"The report, with plots: {options.page}")
    return 1 if options.check and study.misses() else 0


if __name__ == "__main__":
    # Ctrl-C ends us at once, and the system then ends what we started.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        sys.exit(main(read_options(sys.argv[1:])))
    except (StudyError, OSError, ModuleNotFoundError) as error:
        print(f"scripts/loss-sim: {error}", file=sys.stderr)
        sys.exit(error.exit_code if isinstance(error, StudyError) else 1)
