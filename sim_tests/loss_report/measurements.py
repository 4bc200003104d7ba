"""Makes the loss report's runs, and decides which of them must pass."""

import os
import sys
import tomllib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import partial

from loss_report.launch import ROOT, listening, measure
from loss_report.runs import Run

PROFILES = ("lan", "wifi", "bad", "awful", "bursty")
CLIENTS = 8
BEHAVIOUR = "crowd"

SWEEP_DELAY = "delay 75ms 20ms"
SWEEP_LOSSES = tuple(range(0, 41, 5))
SWEEP_SECONDS = 60
SWEEP_SEEDS = 3

BALL_LINKS = ("wifi", "bad", "awful")

TIMELINE_FILE = "sim_tests/loss_report/timeline.toml"


@dataclass(frozen=True)
class Plan:
    """A field that is None leaves the profiles and the sweep to use their own defaults."""

    seconds: int | None = None
    seed: int = 1
    seeds: int | None = None
    real_seconds: int | None = None


@dataclass(frozen=True)
class Sweep:
    """The runs of the loss sweep, keyed by loss in percent."""

    with_copies: dict[int, Run]
    without_copies: dict[int, Run]


@dataclass(frozen=True)
class BallRuns:
    predicted: Run
    interpolated: Run


@dataclass(frozen=True)
class Timeline:
    run: Run
    # Each phase's start in seconds, and its name.
    phases: list[tuple[float, str]]


@dataclass(frozen=True)
class RealAndSimulated:
    simulated: Run
    real: Run


@dataclass(frozen=True)
class Measurements:
    profiles: dict[str, Run]
    sweep: Sweep
    ball: dict[str, BallRuns]
    timeline: Timeline
    real_runs: dict[str, RealAndSimulated]

    def failed_runs(self) -> list[tuple[str, Run]]:
        """Runs without input copies or shared prediction only show the gain, and may fail."""
        required = [
            *self.profiles.items(),
            *((f"{loss}% loss", run) for loss, run in self.sweep.with_copies.items()),
            *((f"{link}, ball mode", runs.predicted) for link, runs in self.ball.items()),
            ("the timeline", self.timeline.run),
            *((f"{name}, real", pair.real) for name, pair in self.real_runs.items()),
        ]
        return [(name, run) for name, run in required if not run.passed]


def measure_all(plan: Plan) -> Measurements:
    jobs = [partial(simulate_profile, name, plan) for name in PROFILES]
    for copies in (True, False):
        jobs += [partial(simulate_loss, loss, copies, plan) for loss in SWEEP_LOSSES]
    for link in BALL_LINKS:
        jobs.append(partial(simulate_ball, link, plan))
        jobs.append(partial(simulate_ball, link, plan, "--no-shared-prediction"))
    jobs.append(partial(measure, "tickwire-sim", TIMELINE_FILE, "--seed", plan.seed, "--timeline"))

    runs = iter(in_parallel("Simulating", jobs, len(os.sched_getaffinity(0))))
    return Measurements(
        profiles={name: next(runs) for name in PROFILES},
        sweep=Sweep(
            with_copies={loss: next(runs) for loss in SWEEP_LOSSES},
            without_copies={loss: next(runs) for loss in SWEEP_LOSSES},
        ),
        ball={link: BallRuns(next(runs), next(runs)) for link in BALL_LINKS},
        timeline=Timeline(next(runs), read_phases((ROOT / TIMELINE_FILE).read_text())),
        real_runs=measure_real(plan.real_seconds, plan.seed) if plan.real_seconds else {},
    )


def simulate_profile(name: str, plan: Plan) -> Run:
    file = f"sim_tests/scenarios/{name}.toml"
    length = ["--seconds", plan.seconds] if plan.seconds else []
    seeds = ["--seed", plan.seed, "--seeds", plan.seeds or 1]
    run = measure("tickwire-sim", file, *length, *seeds)

    # The targets are percentiles and rates for the scenario's own length. A shorter run can miss
    # them by chance, so the full run decides. A failure, such as a disconnect, is never chance.
    full_length = tomllib.loads((ROOT / file).read_text())["seconds"]
    too_short = plan.seconds is not None and plan.seconds < full_length
    if run.passed or not too_short or any(report["failures"] for report in run.reports):
        return run
    return replace(measure("tickwire-sim", file, *seeds), too_short_s=plan.seconds)


def simulate_ball(link: str, plan: Plan, *options: str) -> Run:
    """Always for the scenario's own length, since a shorter match has too few touches."""
    seeds = ["--seed", plan.seed, "--seeds", plan.seeds or 1]
    return measure("tickwire-sim", f"sim_tests/scenarios/ball-{link}.toml", *seeds, *options)


def simulate_loss(loss: int, copies: bool, plan: Plan) -> Run:
    options = ["--seeds", plan.seeds or SWEEP_SEEDS, *([] if copies else ["--no-input-copies"])]
    link = f"{SWEEP_DELAY} loss {loss}%"
    return simulate_link(link, plan.seconds or SWEEP_SECONDS, plan.seed, *options)


def simulate_link(link: str, seconds: int, seed: int, *options: object) -> Run:
    crowd = ["--clients", CLIENTS, "--behaviour", BEHAVIOUR, "--seconds", seconds, "--seed", seed]
    return measure("tickwire-sim", "--link", link, *crowd, *options)


def run_real(link: str, seconds: int, seed: int) -> Run:
    sandbox = ["--bind", "127.0.0.1", "--port", 0, "--mode", "sandbox", "--seed", seed]
    proxy_options = ["--listen", "127.0.0.1:0", "--link", link, "--seed", seed]
    crowd = ["--count", CLIENTS, "--behaviour", BEHAVIOUR, "--seconds", seconds, "--seed", seed]
    with (
        listening("tickwire-server", *sandbox) as server,
        listening("tickwire-link", "--to", server, *proxy_options) as proxy,
    ):
        return measure("tickwire-bots", "--connect", proxy, *crowd)


def measure_real(seconds: int, seed: int) -> dict[str, RealAndSimulated]:
    # The real programs mostly sleep, so they run in parallel, but never while a simulation runs.
    jobs = [partial(run_real, name, seconds, seed) for name in PROFILES]
    real = in_parallel(f"Playing for {seconds} s with real processes", jobs, len(jobs))
    return {
        name: RealAndSimulated(simulate_link(name, seconds, seed), run)
        for name, run in zip(PROFILES, real, strict=True)
    }


def read_phases(scenario_text: str) -> list[tuple[float, str]]:
    scenario = tomllib.loads(scenario_text)
    phases = [(0.0, scenario["group"][0]["link"])]
    for event in scenario["event"]:
        if event["do"] == "link":
            phases.append((event["at"], event["link"]))
        else:
            phases += [(event["at"], event["do"]), (event["at"] + event["seconds"], phases[-1][1])]
    return phases


def in_parallel(title: str, jobs: Sequence[Callable[[], Run]], workers: int) -> list[Run]:
    print(title, end=" ", file=sys.stderr, flush=True)
    pool = ThreadPoolExecutor(workers)
    try:
        futures = [pool.submit(job) for job in jobs]
        for future in as_completed(futures):
            future.result()
            print(".", end="", file=sys.stderr, flush=True)
        return [future.result() for future in futures]
    finally:
        print(file=sys.stderr)
        pool.shutdown(cancel_futures=True)
