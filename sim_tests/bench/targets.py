"""The performance targets, and the extra runs that check them."""

import operator
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bench.process import CORES, SERVER_CORES, running
from bench.real_run import TICK_MS, ServerRun, Window, land_size, run_pairs, run_server
from bench.sweep import Step
from loss_report.runs import Json, Run, report_value

TIMED_SIM = "../bench/timed-sim"
SCENARIOS = Path(__file__).parent / "scenarios"
RELATIONS = {"<=": operator.le, ">=": operator.ge}
DATAGRAM_BYTES = 1232
TWO_THREADS = ("--threads", 2)
SPEED_UP = (*TWO_THREADS, "--speed-up")
VIRTUAL_RUNS: dict[str, list[object]] = {
    "walk-4000": ["--against", SCENARIOS / "walk-501.toml", "--last", 3, *SPEED_UP],
    "crowd-1000": ["--against", SCENARIOS / "walk-1000.toml", "--last", 4, "--watched"],
    "play-1000": ["--charged", "--last", 24, *TWO_THREADS],
    "rush-500": ["--charged", "--last", 10],
    "move-4000": ["--heap", "--last", 3.1],
}
SOAK = Window(warm_up_s=30, measured_s=600)


@dataclass(frozen=True)
class Target:
    work: str
    measure: str
    value: float | None
    relation: str
    bound: float
    # A value from an invalid run is shown, but never meets its target.
    valid: bool = True

    def verdict(self) -> str:
        if self.value is None or not self.valid:
            return "INVALID"
        return "met" if RELATIONS[self.relation](self.value, self.bound) else "MISSED"

    def met(self) -> bool:
        return self.verdict() == "met"


def cost_targets(step: Step) -> list[Target]:
    rows = [
        ("CPU, relative to plain ENet", step.ratio("baseline"), "<=", 0.8),
        ("moving entities in view, mean", step.minimum(lambda run: run.moving_entities), ">=", 50),
        ("time until all joined, s", step.maximum(lambda run: run.join_s), "<=", 10),
        ("snapshots/s per client", step.minimum(lambda run: run.snapshots_per_s), ">=", 29),
        ("snapshots missed in a row", step.maximum(lambda run: run.most_missed), "<=", 3),
        ("prediction corrections", step.maximum(lambda run: run.corrections), "<=", 0),
        ("tick time p99, ms", step.maximum(lambda run: run.tick_p99_ms), "<=", TICK_MS),
        ("resident memory, MB", step.maximum(lambda run: max(run.resident_mb)), "<=", 60),
        ("CPU of the bots, in cores", step.maximum(lambda run: run.load_core_share), "<=", 0.75),
    ]
    valid = step.cost("tickwire") is not None
    return [Target(f"{step.clients} walking", *row, valid) for row in rows]


def run_both_protocols(clients: int, rounds: int, window: Window) -> list[dict[int, ServerRun]]:
    def run(protocol: int) -> ServerRun:
        return run_server(clients, "walk", land_size(clients), window, protocol)

    return run_pairs((1, 2), rounds, run)


def encryption_target(clients: int, rounds: list[dict[int, ServerRun]]) -> Target:
    ratio = statistics.median(
        runs[2].cpu_us_per_client_s / runs[1].cpu_us_per_client_s for runs in rounds
    )
    valid = not any(run.faults for runs in rounds for run in runs.values())
    # A large server asks only encrypted clients for fewer pulses, which would hide the cost.
    valid = valid and all(
        runs[2].traffic.datagrams_up_per_s > 0.9 * runs[1].traffic.datagrams_up_per_s
        for runs in rounds
    )
    return Target(f"{clients} walking", "CPU, relative to protocol 1", ratio, "<=", 1.15, valid)


def run_both_loads(clients: int, rounds: int, window: Window) -> list[dict[bool, ServerRun]]:
    def run(light: bool) -> ServerRun:
        return run_server(clients, "walk", land_size(clients), window, light=light)

    return run_pairs((False, True), rounds, run)


def load_targets(clients: int, rounds: list[dict[bool, ServerRun]]) -> list[Target]:
    """Light bots are a fair load only if the server works as hard for them as for full ones."""
    measures: dict[str, Callable[[ServerRun], float]] = {
        "CPU": lambda run: run.cpu_us_per_client_s,
        "upload": lambda run: run.traffic.bytes_up_per_s,
        "download": lambda run: run.traffic.bytes_down_per_s,
    }
    valid = not any(run.faults for runs in rounds for run in runs.values())
    return [
        Target(
            f"{clients} light bots",
            f"{name}, relative to full bots",
            statistics.median(value(runs[True]) / value(runs[False]) for runs in rounds),
            ">=",
            0.95,
            valid,
        )
        for name, value in measures.items()
    ]


def byte_targets(window: Window) -> list[Target]:
    crowd = run_server(64, "crowd", 128, window)
    idle = run_server(64, "idle", 128, window)
    moving_per_s = crowd.snapshots_per_s * crowd.moving_entities
    per_entity = None if crowd.faults else crowd.traffic.bytes_down_per_s / moving_per_s
    idle_bytes = None if idle.faults else idle.traffic.bytes_down_per_s
    return [
        Target("64 in a crowd", "bytes per moving entity per snapshot", per_entity, "<=", 6),
        Target("64 idle", "download per client, B/s", idle_bytes, "<=", 2000),
    ]


def memory_targets(clients: int, window: Window = SOAK) -> list[Target]:
    run = run_server(clients, "walk", land_size(clients), window, light=True)
    tenth = max(len(run.resident_mb) // 10, 1)
    growth = statistics.mean(run.resident_mb[-tenth:]) / statistics.mean(run.resident_mb[:tenth])

    work = f"{clients} walking for {window.measured_s} s"
    rows = [
        ("resident memory, MB", max(run.resident_mb), 60),
        ("memory at the end, relative to the start", growth, 1.05),
    ]
    return [Target(work, name, got, "<=", top, not run.faults) for name, got, top in rows]


def simulate(scenario: Path, *flags: object) -> Json:
    cores = CORES if "--threads" in flags else SERVER_CORES
    with running(cores, TIMED_SIM, scenario, *flags) as sim:
        return Run.read(sim.program, sim.child.wait(), sim.output(), sim.errors()).reports[0]


def report_targets(work: str, report: Json, *rows: tuple[str, str, str, float]) -> list[Target]:
    """Each row is a label, a report key, a relation and a bound. A failed run meets no target."""
    return [
        Target(
            work, measure, report_value(report, key) if report["passed"] else None, relation, bound
        )
        for measure, key, relation, bound in rows
    ]


def shots_target(work: str, report: Json) -> Target:
    aimed, hit = report["shots"]["aimed"], report["shots"]["hit"]
    percent = 100 * hit / aimed if aimed else None
    return Target(work, "shots confirmed, %", percent, ">=", 95, report["passed"])


def same_reports_target(work: str, scenario: Path) -> Target:
    def run(threads: int) -> tuple[str, bool]:
        flags = ("--threads", threads, "--json", "-")
        with running(CORES, "tickwire-sim", scenario, *flags) as sim:
            passed = Run.read(sim.program, sim.child.wait(), sim.output(), sim.errors()).passed
            return sim.output(), passed

    reports, passed = zip(*map(run, (1, 2, 8)), strict=True)
    measure = "different reports on 1, 2 and 8 threads"
    return Target(work, measure, len(set(reports)), "<=", 1, all(passed))


def virtual_targets(reports: dict[str, Json]) -> list[Target]:
    for scenario, flags in VIRTUAL_RUNS.items():
        reports[scenario] = simulate(SCENARIOS / f"{scenario}.toml", *flags)

    growth = report_targets(
        "4000 walking",
        reports["walk-4000"],
        ("CPU per client, relative to 501 clients", "alone.ratio", "<=", 1.3),
        ("tick time on two threads, relative to one", "threads.ratio", "<=", 0.7),
        ("share of the tick that stays on one thread, %", "threads.serial_percent", "<=", 35),
    )
    crowd = report_targets(
        "1000 in a crowd",
        reports["crowd-1000"],
        ("CPU per client, relative to 1000 walking", "alone.ratio", "<=", 1.5),
        ("largest snapshot, bytes", "snapshots.max_bytes", "<=", DATAGRAM_BYTES),
        ("updates/s, worst of the nearest 32", "freshness.nearest_updates_per_s", ">=", 15),
        ("longest gap between updates, ms", "freshness.longest_wait_ms", "<=", 1000),
    )
    play = report_targets(
        "1000 in the full game, two threads",
        reports["play-1000"],
        ("disconnects", "disconnects", "<=", 0),
        ("snapshots/s per client", "snapshots.per_client_s", ">=", 29),
        ("snapshots missed in a row", "snapshots.most_missed", "<=", 3),
    )
    play.append(shots_target(play[0].work, reports["play-1000"]))
    rush = report_targets(
        "500 join, then leave",
        reports["rush-500"],
        ("snapshots others miss in a row", "groups.playing.snapshots.most_missed", "<=", 3),
    )
    rush.append(same_reports_target(rush[0].work, SCENARIOS / "rush-500.toml"))
    move = report_targets(
        "4000 change address",
        reports["move-4000"],
        ("largest heap, relative to before", "heap.ratio", "<=", 1.5),
    )
    return growth + crowd + play + rush + move
