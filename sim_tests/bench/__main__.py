"""The entry point of scripts/bench."""

import json
import resource
import sys

from bench import modes, reference_run, replays, rollback, targets
from bench.options import PARTS, Options, read_options
from bench.results import Results, results_json, results_text
from bench.sweep import HEADLINE_COUNT, run_sweep
from loss_report import launch


def log_progress(progress: str) -> None:
    print(progress, file=sys.stderr)


def measure(part: str, options: Options, results: Results) -> None:
    if part == "cost":
        results.steps = run_sweep(options.counts, options.rounds, options.window, log_progress)
        for step in results.steps:
            results.targets += targets.cost_targets(step) if step.clients == HEADLINE_COUNT else []
    elif part == "load":
        for clients in options.full_bot_counts:
            loads = targets.run_both_loads(clients, options.rounds, options.window)
            results.targets += targets.load_targets(clients, loads)
    elif part == "encryption":
        for clients in options.full_bot_counts:
            pairs = targets.run_both_protocols(clients, options.rounds, options.window)
            results.targets.append(targets.encryption_target(clients, pairs))
    elif part == "bytes":
        results.targets += targets.byte_targets(options.window)
    elif part == "virtual":
        results.targets += targets.virtual_targets(results.virtual)
    elif part == "modes":
        results.modes = {mode: modes.us_per_client_s(mode) for mode in modes.MODES}
    elif part == "recording":
        results.targets.append(replays.measure_cost(options.rounds, options.window))
    elif part == "rollback":
        results.targets += map(rollback.frame_target, rollback.CLIENT_COUNTS)
    elif part == "replays":
        for recording in replays.RECORDINGS:
            results.targets += replays.file_targets(*recording)
    else:
        results.targets += targets.memory_targets(options.memory_clients)


def write_files(results: Results, options: Options) -> None:
    # Imported late, because launch.build() may have only just installed matplotlib.
    from bench.plot import cost_plot
    from loss_report.plots import as_png

    options.json.parent.mkdir(exist_ok=True)
    options.json.write_text(json.dumps(results_json(results), indent=1) + "\n")
    print(f"Full results: {options.json}")
    if any(step.cost("tickwire") for step in results.steps):
        options.plot.write_bytes(as_png(cost_plot(results.steps)))
        print(f"Plot: {options.plot}")


def main(options: Options) -> int:
    helpers = [
        reference_run.PROGRAM,
        targets.TIMED_SIM,
        replays.TIMED_SEEK,
        rollback.TIMED_ROLLBACK,
    ]
    launch.build(["tickwire-server", "tickwire-bots", "tickwire-sim", *helpers])
    # The reference servers' clients need a socket each.
    _, max_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max_files, max_files))

    results = Results(options.window)
    for part in (part for part in PARTS if part in options.parts):
        log_progress(f"{part}: {PARTS[part]}")
        measure(part, options, results)

    print(f"\n{results_text(results)}")
    write_files(results, options)
    return 1 if options.check and not results.passed() else 0


if __name__ == "__main__":
    launch.exit_with("scripts/bench", lambda: main(read_options(sys.argv[1:])))
