"""The command line of scripts/loss-sim."""

import argparse
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from loss_report.launch import ROOT
from loss_report.measurements import SWEEP_SECONDS, SWEEP_SEEDS, Plan
from loss_report.runs import MeasurementError

DEFAULT_PAGE = "build/loss-report.html"
REAL_SECONDS = 30
COMPARISON_SEEDS = 10


@dataclass(frozen=True)
class Options:
    plan: Plan
    check: bool
    page: Path
    headline: Path | None
    # The user's own scenario, or two files to compare. Empty for the built-in study.
    files: list[Path]
    # The --seconds, --seed and --seeds that were given, to pass on with those files.
    overrides: list[str]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise MeasurementError(f"{message}; see --help", exit_code=2)


def integer_between(minimum: int, maximum: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not text.strip().isdecimal() or not minimum <= int(text) <= maximum:
            raise argparse.ArgumentTypeError(
                f"expected a whole number from {minimum} to {maximum}, not {text!r}"
            )
        return int(text)

    return read


def writable_path(text: str) -> Path:
    """Checks the path up front, so that a typing mistake does not waste minutes of measuring."""
    path = Path(text)
    if path.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is a folder")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"{text!r} cannot be written")
    return path


def read_options(arguments: list[str]) -> Options:
    parser = Parser(
        prog="scripts/loss-sim",
        allow_abbrev=False,
        description="Builds, simulates the link profiles and a sweep from 0 to 40% loss, with and "
        "without input copies, prints the results, and writes them with plots as one HTML page.",
        epilog="The targets are those of sim_tests/scenarios/PROFILE.toml. TICKWIRE_BIN names a "
        "folder of built programs, to use instead of installing and building.",
    )
    add = parser.add_argument
    add(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="a scenario of your own, to run instead; or two to compare, each a scenario "
        "(.toml) or the reports that tickwire-sim --json wrote",
    )
    add("--check", action="store_true", help="exit 1 if a target is missed")
    add("--real", action="store_true", help="also run real processes through tickwire-link")
    add(
        "--seconds",
        type=integer_between(1, 86_400),
        metavar="S",
        help="the length of each run (default: set by each profile's scenario, "
        f"{SWEEP_SECONDS} for the sweep, {REAL_SECONDS} for --real)",
    )
    add("--seed", type=integer_between(0, 2**32), metavar="N", help="the first seed (1)")
    add(
        "--seeds",
        type=integer_between(1, 1000),
        metavar="COUNT",
        help=f"how many seeds (default: 1 for each profile, {SWEEP_SEEDS} for the sweep, "
        f"{COMPARISON_SEEDS} for a comparison)",
    )
    add("--html", type=writable_path, metavar="FILE", help=f"the HTML page ({DEFAULT_PAGE})")
    add(
        "--png", type=writable_path, metavar="FILE", help="also write the sweep's first three plots"
    )

    given = parser.parse_intermixed_args(arguments)
    if len(given.files) > 2:
        parser.error("expected one scenario, or two files to compare")
    if given.files and (given.real or given.png):
        parser.error("--real and --png belong to the built-in study, so leave them out with a file")
    if len(given.files) == 2 and given.check:
        parser.error("a comparison has no targets, so leave out --check")
    if given.html and given.html.resolve() in map(Path.resolve, given.files):
        parser.error(f"--html would overwrite {given.html}")

    numbers = {"--seconds": given.seconds, "--seed": given.seed, "--seeds": given.seeds}
    seed = 1 if given.seed is None else given.seed
    real_seconds = (given.seconds or REAL_SECONDS) if given.real else None
    return Options(
        plan=Plan(given.seconds, seed, given.seeds, real_seconds),
        check=given.check,
        page=given.html or ROOT / DEFAULT_PAGE,
        headline=given.png,
        files=given.files,
        overrides=[f"{name}={value}" for name, value in numbers.items() if value is not None],
    )
