"""The entry point of scripts/loss-sim."""

import sys

from loss_report import launch, summary, tables
from loss_report.measurements import Measurements, measure_all
from loss_report.options import Options, read_options
from loss_report.own_files import run_own_files


def write_files(measurements: Measurements, options: Options) -> None:
    # Imported late, because launch.build() may have only just installed matplotlib.
    from loss_report import page, plots

    options.page.parent.mkdir(exist_ok=True)
    options.page.write_text(page.render_page(measurements), encoding="utf-8")
    if options.headline:
        options.headline.write_bytes(plots.as_png(plots.headline_plot(measurements.sweep)))


def run_study(options: Options) -> bool:
    real = ["tickwire-server", "tickwire-link", "tickwire-bots"]
    launch.build(["tickwire-sim", *(real if options.plan.real_seconds else [])])
    measurements = measure_all(options.plan)

    print(
        *map(tables.as_text, summary.all_tables(measurements)),
        *summary.result_lines(measurements),
        sep="\n",
    )
    write_files(measurements, options)
    return not measurements.failed_runs()


def main(options: Options) -> int:
    if options.files:
        launch.build(["tickwire-sim"], plots=False)
    passed = run_own_files(options) if options.files else run_study(options)
    print(f"The report: {options.page}")
    return 1 if options.check and not passed else 0


if __name__ == "__main__":
    launch.exit_with("scripts/loss-sim", lambda: main(read_options(sys.argv[1:])))
