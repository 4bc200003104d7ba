"""The command line of scripts/bench."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from bench.real_run import Window
from bench.sweep import COUNTS, HEADLINE_COUNT
from loss_report.launch import ROOT
from loss_report.options import Parser, integer_between, writable_path

PARTS = {
    "cost": "CPU per client, compared with raw UDP and plain ENet, at rising client counts",
    "load": "CPU with light bots, compared with full ones, at 250 clients or each --clients",
    "encryption": "CPU of protocol 2, compared with protocol 1, at 250 clients or each --clients",
    "bytes": "bandwidth per moving entity in a crowd, and per idle player",
    "virtual": "simulations: 4,000 clients, a crowd, the full game, mass joins and address changes",
    "modes": "CPU per client in each game mode, with 250 simulated players",
    "recording": "CPU of a server that records a replay, compared with one that does not",
    "rollback": "a client's time for each frame of ball mode, with its rollbacks",
    "replays": "the size of an hour's replay, and the time to open it and to seek",
    "memory": "memory growth over 10 minutes, with 1,000 clients or the largest --clients",
}
DEFAULT_PARTS = ["cost", "load", "encryption", "bytes", "virtual", "modes", "recording", "rollback"]
MAX_CLIENTS = 4000
FULL_BOT_CLIENTS = 250


@dataclass(frozen=True)
class Options:
    parts: list[str]
    counts: list[int]
    full_bot_counts: list[int]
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
        description="Builds the server and measures its cost per client. Keep the machine idle.",
        epilog="parts:\n" + "\n".join(f"  {name:12}{text}" for name, text in PARTS.items()),
    )
    add = parser.add_argument
    add("parts", nargs="*", type=part, metavar="PART", help="what to run (all but the last two)")
    add(
        "--clients",
        type=integer_between(1, MAX_CLIENTS),
        action="append",
        metavar="N",
        help=f"a client count for `cost`; may be repeated ({', '.join(map(str, COUNTS))})",
    )
    add("--rounds", type=integer_between(1, 99), default=3, metavar="N", help="runs per count (3)")
    add(
        "--seconds",
        type=integer_between(1, 3600),
        default=6,
        metavar="S",
        help="time measured in each run (6)",
    )
    add("--warm-up", type=integer_between(1, 3600), default=2, metavar="S", help="warm-up time (2)")
    add("--check", action="store_true", help="exit 1 if a target is missed")
    add("--json", type=writable_path, metavar="FILE", help="full results (build/bench.json)")
    add("--png", type=writable_path, metavar="FILE", help="the plot (build/bench.png)")

    given = parser.parse_args(arguments)
    return Options(
        parts=given.parts or DEFAULT_PARTS,
        counts=sorted(set(given.clients or COUNTS)),
        full_bot_counts=sorted(set(given.clients or [FULL_BOT_CLIENTS])),
        memory_clients=max(given.clients or [HEADLINE_COUNT]),
        rounds=given.rounds,
        window=Window(given.warm_up, given.seconds),
        check=given.check,
        json=given.json or ROOT / "build/bench.json",
        plot=given.png or ROOT / "build/bench.png",
    )
