"""The targets for replays: the cost of recording, the size of the file, and the time to seek."""

import json
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.process import SERVER_CORES, running
from bench.real_run import ServerRun, Window, run_pairs, run_server
from bench.targets import Target
from loss_report.runs import Json, MeasurementError

TIMED_SEEK = "../bench/timed-seek"
PLAYERS = 64
HOUR_S = 3600
# Clients, behaviour, land size and seconds. The largest world has the largest keyframes, and with
# few players they are furthest apart.
RECORDINGS = [(PLAYERS, "play", 128, 120), (PLAYERS, "walk", 128, HOUR_S), (8, "dig", 1024, HOUR_S)]


def cost_target(rounds: list[dict[bool, ServerRun]]) -> Target:
    """Each round has a run that records, under True, and one that does not."""
    ratio = statistics.median(
        runs[True].cpu_us_per_client_s / runs[False].cpu_us_per_client_s for runs in rounds
    )
    valid = not any(run.faults for runs in rounds for run in runs.values())
    return Target(f"{PLAYERS} walking", "CPU, relative to no recording", ratio, "<=", 1.1, valid)


def measure_cost(rounds: int, window: Window) -> Target:
    def run(records: bool) -> ServerRun:
        with TemporaryDirectory() as folder:
            record = Path(folder, "replay") if records else None
            return run_server(PLAYERS, "walk", 128, window, record=record)

    return cost_target(run_pairs((True, False), rounds, run))


def json_output(program: str, *arguments: object) -> Json:
    with running(SERVER_CORES, program, *arguments) as process:
        if process.child.wait() != 0:
            raise MeasurementError(f"{process.program} failed: {process.errors().strip()}")
        output: Json = json.loads(process.output())
        return output


def file_targets(clients: int, behaviour: str, size: int, seconds: int) -> list[Target]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "replay")
        game = ["--clients", clients, "--behaviour", behaviour, "--size", size]
        json_output("tickwire-sim", *game, "--seconds", seconds, "--record", file, "--json", "-")
        timing = json_output(TIMED_SEEK, file)
        kilobytes = file.stat().st_size / 1000

    work = f"{clients} {behaviour}, size {size}, {seconds} s"
    return [
        Target(work, "replay, kB per player-minute", kilobytes / clients / seconds * 60, "<=", 30),
        Target(work, "opening the replay, ms", timing["open_ms"], "<=", 1000),
        Target(work, "slowest of 200 seeks, ms", timing["seek_ms"]["max"], "<=", 100),
    ]
