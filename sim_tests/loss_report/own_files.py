"""Runs the user's own scenario, or compares two, through tickwire-sim."""

import json
import subprocess
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from loss_report.launch import child_command
from loss_report.options import COMPARISON_SEEDS, Options
from loss_report.runs import MeasurementError

DEFAULT_SCENARIO_SECONDS = 60


def simulator(*arguments: object, quiet: bool = False) -> bool:
    """Returns whether the run passed. The simulator prints its own errors."""
    command = child_command("tickwire-sim", *arguments)
    code = subprocess.run(command, stdout=subprocess.DEVNULL if quiet else None).returncode
    if code not in (0, 1):
        raise MeasurementError("tickwire-sim could not run", 2 if code == 2 else 1)
    return code == 0


def run_scenario(file: Path, options: Options, page: Path) -> bool:
    reports = page.with_suffix(".json")
    if simulator(file, *options.overrides, "--html", page, "--json", reports):
        return True

    full = tomllib.loads(file.read_text("utf-8-sig")).get("seconds", DEFAULT_SCENARIO_SECONDS)
    failed = any(json.loads(line)["failures"] for line in reports.read_bytes().splitlines())
    if options.plan.seconds and options.plan.seconds < full and not failed:
        print(
            f"{options.plan.seconds} s is too short to judge, because the file's checks are for "
            f"{full:g} s. Run it without --seconds."
        )
    return False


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


def compare(options: Options, page: Path) -> bool:
    reports = [
        reports_of(file, options, page.with_name(side))
        for side, file in zip(("before", "after"), options.files, strict=True)
    ]
    return simulator("--compare", *reports, "--html", page)


def run_own_files(options: Options) -> bool:
    """Writes the page, and returns whether the scenario passed."""
    # The simulator exits 1 for a missed check and for a failed write, so we copy the page.
    with TemporaryDirectory() as scratch:
        page = Path(scratch, "page.html")
        first, *second = options.files
        passed = compare(options, page) if second else run_scenario(first, options, page)
        options.page.parent.mkdir(exist_ok=True)
        options.page.write_bytes(page.read_bytes())
    return passed
