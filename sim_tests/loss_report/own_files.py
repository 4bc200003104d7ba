"""Runs the user's own scenario, or compares two, through tickwire-sim."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from loss_report.launch import child_command
from loss_report.options import COMPARISON_SEEDS, Options
from loss_report.runs import MeasurementError


def simulator(*arguments: object, quiet: bool = False) -> bool:
    """Returns whether the run passed. The simulator prints its own errors."""
    command = child_command("tickwire-sim", *arguments)
    code = subprocess.run(command, stdout=subprocess.DEVNULL if quiet else None).returncode
    if code not in (0, 1):
        raise MeasurementError("tickwire-sim could not run", 2 if code == 2 else 1)
    return code == 0


def reports_of(file: Path, options: Options, scratch: Path) -> Path:
    """A scenario is run first. Any other file is taken to hold reports already."""
    if file.suffix.lower() != ".toml":
        return file
    print(f"Simulating {file}", flush=True)
    scratch.mkdir()
    reports = scratch / file.with_suffix(".json").name
    seeds = [] if options.plan.seeds else ["--seeds", COMPARISON_SEEDS]
    simulator(file, *options.overrides, *seeds, "--json", reports, quiet=True)
    return reports


def run_own_files(options: Options) -> bool:
    """Writes the page, and returns whether the scenario passed."""
    options.page.parent.mkdir(exist_ok=True)
    if len(options.files) == 1:
        return simulator(options.files[0], *options.overrides, "--html", options.page)

    with TemporaryDirectory() as scratch:
        reports = [
            reports_of(file, options, Path(scratch, side))
            for side, file in zip(("before", "after"), options.files, strict=True)
        ]
        if not simulator("--compare", *reports, "--html", options.page):
            raise MeasurementError("the comparison failed")
    return True
