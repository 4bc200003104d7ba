"""Puts the report's tables in order, and states its result."""

from loss_report.ball_table import ball_tables, shortfalls
from loss_report.measurements import Measurements
from loss_report.tables import Table, profile_table, real_table, sweep_table


def all_tables(measurements: Measurements) -> list[Table]:
    return [
        profile_table(measurements.profiles),
        sweep_table(measurements.sweep),
        *ball_tables(measurements.ball),
        *([real_table(measurements.real_runs)] if measurements.real_runs else []),
    ]


def result_lines(measurements: Measurements) -> list[str]:
    lines = []
    for name, run in measurements.failed_runs():
        lines.append(f"MISSED on {name}. To reproduce: {run.command}")
        lines += [f"  {problem}" for problem in run.problems()]
    notes = [
        f"{name} missed a target in {run.too_short_s} s, which is too short to judge, so it was "
        f"run again for {run.reports[0]['seconds']:g} s."
        for name, run in measurements.profiles.items()
        if run.too_short_s
    ]
    short = shortfalls(measurements.ball)
    passed = "Every scenario's checks held." if short else "Every target was met."
    return notes + short + (lines or [passed])
