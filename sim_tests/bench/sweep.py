"""Runs the three servers in turn, at rising client counts, until the machine cannot keep up."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

from bench.real_run import ServerRun, Window, land_size, run_server
from bench.reference_run import ReferenceRun, run_plain_enet, run_raw_udp

COUNTS = (64, 250, 400, 1000, 1250, 1500, 2000, 3000, 4000)
# The targets apply at this count. Below it, an invalid step does not end the sweep.
HEADLINE_COUNT = 1000


@dataclass(frozen=True)
class Round:
    """One run of each server. The names are JSON keys: floor is raw UDP, baseline plain ENet."""

    tickwire: ServerRun
    floor: ReferenceRun
    baseline: ReferenceRun

    def faults(self) -> list[str]:
        return self.tickwire.faults + self.floor.faults + self.baseline.faults


@dataclass(frozen=True)
class Step:
    """All the rounds at one client count."""

    clients: int
    rounds: list[Round]

    def faults(self) -> list[str]:
        return [fault for one in self.rounds for fault in one.faults()]

    def median(self, value: Callable[[ServerRun], float]) -> float:
        return statistics.median(value(one.tickwire) for one in self.rounds)

    def maximum(self, value: Callable[[ServerRun], float]) -> float:
        return max(value(one.tickwire) for one in self.rounds)

    def minimum(self, value: Callable[[ServerRun], float]) -> float:
        return min(value(one.tickwire) for one in self.rounds)

    def cost(self, server: str) -> float | None:
        """Median CPU per client. None if a run of this server or of tickwire was invalid."""
        runs = [getattr(one, server) for one in self.rounds]
        if any(run.faults for run in runs) or any(one.tickwire.faults for one in self.rounds):
            return None
        return float(statistics.median(run.cpu_us_per_client_s for run in runs))

    def ratio(self, reference: str) -> float | None:
        """Computed within each round, so that changes in the machine's speed cancel out."""
        if self.cost(reference) is None:
            return None
        ratios: list[float] = [
            one.tickwire.cpu_us_per_client_s / getattr(one, reference).cpu_us_per_client_s
            for one in self.rounds
        ]
        return statistics.median(ratios)


def run_step(
    clients: int, rounds: int, window: Window, log_progress: Callable[[str], None]
) -> Step:
    step = Step(clients, [])
    while len(step.rounds) < rounds and not any(one.tickwire.faults for one in step.rounds):
        log_progress(f"{clients} clients, round {len(step.rounds) + 1} of {rounds}")
        tickwire = run_server(clients, "walk", land_size(clients), window, light=True)
        raw_udp = run_raw_udp(clients, tickwire, window)
        step.rounds.append(Round(tickwire, raw_udp, run_plain_enet(clients, tickwire, window)))
    return step


def run_sweep(
    counts: list[int], rounds: int, window: Window, log_progress: Callable[[str], None]
) -> list[Step]:
    steps = []
    for clients in counts:
        steps.append(run_step(clients, rounds, window, log_progress))
        if clients >= HEADLINE_COUNT and steps[-1].cost("tickwire") is None:
            break
    return steps
