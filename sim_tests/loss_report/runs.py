"""Parses the JSON reports of tickwire-sim and tickwire-bots."""

import json
import re
from dataclasses import dataclass
from typing import Any

REPORT_FORMAT = 1
Json = dict[str, Any]


class MeasurementError(Exception):
    """Something could not be measured. The text is for the user."""

    def __init__(self, text: str, exit_code: int = 1) -> None:
        super().__init__(text)
        self.exit_code = exit_code


def report_value(report: Json, key: str) -> float | None:
    """The value at a dotted key, or None if nothing was measured. An unknown key is an error."""
    value: Any = report
    for part in key.split("."):
        if not isinstance(value, dict) or part not in value:
            raise MeasurementError(f"the report has no key '{key}'")
        value = value[part]
    return None if value is None else float(value)


def format_exact(value: object) -> str:
    return "nothing" if value is None else json.dumps(value).removesuffix(".0")


@dataclass(frozen=True)
class Run:
    """One command, with a report for each of its seeds."""

    command: str
    reports: list[Json]
    passed: bool
    # If this run repeats one that missed a target but was too short to judge: that run's seconds.
    too_short_s: int | None = None

    @staticmethod
    def read(command: str, exit_code: int, out: str, err: str) -> "Run":
        try:
            reports = [json.loads(line) for line in out.splitlines()]
        except ValueError as error:
            raise MeasurementError(f"{command} wrote something that is not JSON: {error}") from None

        if exit_code not in (0, 1) or not reports:
            cause = err.strip() or f"it ended with code {exit_code}"
            raise MeasurementError(f"{command} failed: {cause}", 2 if exit_code == 2 else 1)
        if any(report.get("format") != REPORT_FORMAT for report in reports):
            raise MeasurementError(
                f"{command} wrote a report that is not of format {REPORT_FORMAT}"
            )
        return Run(command, reports, passed=exit_code == 0)

    def values(self, key: str) -> list[float]:
        return [
            value for report in self.reports if (value := report_value(report, key)) is not None
        ]

    def worst(self, key: str) -> float | None:
        return max(self.values(key), default=None)

    def verdicts(self, key: str) -> list[Json]:
        """The results of the upper bounds on `key` that cover the whole run and all clients."""
        limit = re.compile(rf"{re.escape(key)}\s*(<=?|==)\s*[\d.]+")
        return [
            verdict
            for report in self.reports
            for verdict in report["expectations"]
            if limit.fullmatch(verdict["check"])
        ]

    def problems(self) -> list[str]:
        lines = []
        for report in self.reports:
            missed = [
                f"{verdict['check']}, but measured {format_exact(verdict['value'])} "
                f"against {format_exact(verdict['bound'])}"
                for verdict in report["expectations"]
                if not verdict["held"]
            ]
            lines += [
                f"seed {report['seed']}: {problem}" for problem in missed + report["failures"]
            ]
        return lines

    def description(self) -> str:
        first, last = self.reports[0], self.reports[-1]
        seeds = f"seed {first['seed']}"
        if first is not last:
            seeds = f"each of seeds {first['seed']} to {last['seed']}"
        return f"{first['clients']} clients, {first['seconds']:g} s on {seeds}"
