"""Formats the results as tables and as JSON."""

import dataclasses
import os
import platform
import re
from dataclasses import dataclass, field
from pathlib import Path

from bench.real_run import Window
from bench.sweep import Step
from bench.targets import Target
from loss_report.runs import Json
from loss_report.tables import Cell, Table, as_text, format_number

FORMAT = 1
# Each server's key in JSON, and its heading.
SERVERS = {"floor": "raw\nUDP", "baseline": "plain\nENet", "tickwire": "tickwire"}


@dataclass
class Results:
    window: Window
    steps: list[Step] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    # The report of each scenario in virtual time.
    virtual: dict[str, Json] = field(default_factory=dict)
    # The CPU time of each game mode, in microseconds per client per second.
    modes: dict[str, float] = field(default_factory=dict)

    def passed(self) -> bool:
        return all(target.met() for target in self.targets)


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    cpu = model[1] if model else platform.machine()
    return f"{cpu}, {os.cpu_count()} cores, Linux {platform.release()}"


def step_columns(step: Step) -> list[tuple[str, str, float | None]]:
    """Each column's JSON key, heading and value."""
    return [
        ("clients", "clients", step.clients),
        *((f"{key}_us_per_client_s", heading, step.cost(key)) for key, heading in SERVERS.items()),
        ("ratio_to_baseline", "ratio\nto ENet", step.ratio("baseline")),
        ("ratio_to_floor", "ratio\nto UDP", step.ratio("floor")),
        ("tick_p50_ms", "tick\np50 ms", step.median(lambda run: run.tick_p50_ms)),
        ("tick_p99_ms", "tick\np99 ms", step.median(lambda run: run.tick_p99_ms)),
        ("resident_mb", "memory\nMB", step.median(lambda run: max(run.resident_mb))),
        ("up_bytes_per_s", "upload\nB/s", step.median(lambda run: run.traffic.bytes_up_per_s)),
        (
            "down_bytes_per_s",
            "download\nB/s",
            step.median(lambda run: run.traffic.bytes_down_per_s),
        ),
        (
            "moving_entities",
            "moving\nentities\nin view",
            step.median(lambda run: run.moving_entities),
        ),
    ]


def cost_text(results: Results) -> str:
    caption = (
        f"microseconds of CPU per client per second, over {results.window.measured_s} s after a "
        "warm-up, with `walk` bots at constant density. Raw UDP and plain ENet serve as many "
        "clients and run no game. Upload and download are per client. "
        f"Medians of the rounds, on {machine()}."
    )
    headings = [heading for _, heading, _ in step_columns(results.steps[0])]
    rows = [
        [
            Cell("invalid" if value is None else format_number(value))
            for _, _, value in step_columns(step)
        ]
        for step in results.steps
    ]
    faults = [
        f"{step.clients} clients: {fault}\n" for step in results.steps for fault in step.faults()
    ]
    return "\n".join([as_text(Table("Cost", caption, headings, rows)), "".join(faults)])


def targets_text(targets: list[Target]) -> str:
    rows = [
        [
            Cell(target.work),
            Cell(target.measure),
            Cell("" if target.value is None else format_number(target.value)),
            Cell(f"{target.relation} {format_number(target.bound)}"),
            Cell(target.verdict()),
        ]
        for target in targets
    ]
    headings = ["workload", "metric", "measured", "target", "result"]
    return as_text(Table("Targets", "docs/performance.md gives the method.", headings, rows))


def modes_text(modes: dict[str, float]) -> str:
    caption = "microseconds of CPU per simulated client per second, without the kernel's work."
    rows = [[Cell(mode), Cell(format_number(cost))] for mode, cost in modes.items()]
    return as_text(Table("Modes", caption, ["mode", "CPU"], rows)) + "\n"


def results_text(results: Results) -> str:
    cost = cost_text(results) if results.steps else ""
    modes = modes_text(results.modes) if results.modes else ""
    return cost + modes + (targets_text(results.targets) if results.targets else "")


def results_json(results: Results) -> Json:
    return {
        "format": FORMAT,
        "machine": machine(),
        "window": dataclasses.asdict(results.window),
        "steps": [
            {key: value for key, _, value in step_columns(step)}
            | {"valid": not step.faults(), "rounds": list(map(dataclasses.asdict, step.rounds))}
            for step in results.steps
        ],
        "virtual": results.virtual,
        "modes": results.modes,
        "targets": [dataclasses.asdict(one) | {"met": one.met()} for one in results.targets],
        "passed": results.passed(),
    }
