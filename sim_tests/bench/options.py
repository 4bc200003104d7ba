"""The command line of scripts/bench."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from bench.real_run import Window
from bench.sweep import COUNTS, HEADLINE_COUNT
from loss_report.launch import ROOT
from loss_report.options import Parser, integer_between, writable_path

PARTS = {
    "cost": "CPU per client against the floor and the baseline, at more and more clients",
    "bytes": "bytes per moving entity in a crowd, and for idle players",
    "virtual": "growth to 4,000 clients, one crowd, play, and a rush of joins, in virtual time",
    "memory": "1,000 clients, or the most given with --clients, for 10 minutes",
}
DEFAULT_PARTS = ["cost", "bytes", "virtual"]
MAX_CLIENTS = 4000


@dataclass(frozen=True)
class Options:
    parts: list[str]
    counts: list[int]
    memory_clients: int
    rounds: int
    window: Window
    check: bool
    json: Path
    plot: Path


def part(text: str) -> str:
    if text not in PARTS:
        raise argparse.ArgumentTypeError(f"expected one of {', '.join(PARTS)}, not {text!r}")
    return text


def read_options(arguments: list[str]) -> Options:
    parser = Parser(
        prog="scripts/bench",
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Builds, and measures what a client costs the server. Leave the machine idle.",
        epilog="parts:\n" + "\n".join(f"  {name:9}{text}" for name, text in PARTS.items()),
    )
    add = parser.add_argument
    add("parts", nargs="*", type=part, metavar="PART", help="what to run (all but memory)")
    add(
        "--clients",
        type=integer_between(1, MAX_CLIENTS),
        action="append",
        metavar="N",
        help=f"a count for `cost`; it repeats ({', '.join(map(str, COUNTS))})",
    )
    add("--rounds", type=integer_between(1, 99), default=3, metavar="N", help="at each count (3)")
    add(
        "--seconds",
        type=integer_between(1, 3600),
        default=6,
        metavar="S",
        help="measured in a run (6)",
    )
    add("--warm-up", type=integer_between(1, 3600), default=2, metavar="S", help="before that (2)")
    add("--check", action="store_true", help="exit 1 if a target is missed")
    add("--json", type=writable_path, metavar="FILE", help="every run's figures (build/bench.json)")
    add("--png", type=writable_path, metavar="FILE", help="the plot (build/bench.png)")

    given = parser.parse_args(arguments)
    return Options(
        parts=given.parts or DEFAULT_PARTS,
        counts=sorted(set(given.clients or COUNTS)),
        memory_clients=max(given.clients or [HEADLINE_COUNT]),
        rounds=given.rounds,
        window=Window(given.warm_up, given.seconds),
        check=given.check,
        json=given.json or ROOT / "build/bench.json",
        plot=given.png or ROOT / "build/bench.png",
    )
