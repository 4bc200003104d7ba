"""The report's table for ball mode: each link with and without shared prediction."""

from collections.abc import Callable
from dataclasses import dataclass

from loss_report.measurements import BallRuns
from loss_report.runs import Json, Run, report_value
from loss_report.tables import Cell, Table, format_number, outcome, worst_note

Reader = Callable[[Json], float | None]


def key(name: str) -> Reader:
    return lambda report: report_value(report, name)


def percent(part: str, whole: str) -> Reader:
    def read(report: Json) -> float | None:
        total = report_value(report, whole)
        return 100 * (report_value(report, part) or 0) / total if total else None

    return read


@dataclass(frozen=True)
class BallColumn:
    heading: str
    read: Reader
    # The upper limits on wifi, bad and awful.
    targets: tuple[float, float, float] | None = None
    # If set, the targets are fractions of the value without shared prediction.
    relative: bool = False

    def worst(self, run: Run) -> float | None:
        values = (self.read(report) for report in run.reports)
        return max((value for value in values if value is not None), default=None)

    def target(self, link: str, runs: BallRuns) -> float | None:
        if self.targets is None:
            return None
        limit = dict(zip(("wifi", "bad", "awful"), self.targets, strict=True))[link]
        return limit * (self.worst(runs.interpolated) or 0) if self.relative else limit

    def cell(self, link: str, runs: BallRuns) -> Cell:
        value, target = self.worst(runs.predicted), self.target(link, runs)
        if target is None:
            return Cell(format_number(value))
        missed = value is not None and value > target
        return Cell(format_number(value), format_number(target), missed)


COLUMNS = (
    BallColumn("response\np99 ms", key("ball.response_ms.p99"), (34, 34, 34)),
    BallColumn("touches\ndenied\n%", percent("ball.denied", "ball.touches"), (1, 3, 8)),
    BallColumn(
        "touches not\npredicted\n%", percent("ball.unpredicted", "ball.server_touches"), (2, 5, 10)
    ),
    BallColumn("error\np50\ntiles", key("ball.error_tiles.p50"), (0.2, 0.2, 0.3), relative=True),
    BallColumn("download\nB/s", key("bytes_per_client_s.down"), (10_000, 10_000, 12_000)),
)
FURTHER_COLUMNS = (
    BallColumn("denied\nalone\n%", percent("ball.denied_alone", "ball.touches")),
    BallColumn("contested\ndenied\n%", percent("ball.contested_denied", "ball.contested")),
    BallColumn("error\np99\ntiles", key("ball.error_tiles.p99")),
    BallColumn("jump\np99\ntiles", key("ball.jump_tiles.p99")),
    BallColumn("jump\nmax\ntiles", key("ball.jump_tiles.max")),
    BallColumn("player's\ncorrections", key("prediction.corrections")),
)


def rows(ball: dict[str, BallRuns], columns: tuple[BallColumn, ...]) -> list[list[Cell]]:
    result = []
    for link, runs in ball.items():
        without = [Cell(format_number(column.worst(runs.interpolated))) for column in columns]
        result.append([Cell(link), *(column.cell(link, runs) for column in columns)])
        result.append([Cell("without"), *without])
    return result


def ball_tables(ball: dict[str, BallRuns]) -> list[Table]:
    first = next(iter(ball.values())).predicted
    main_rows = rows(ball, COLUMNS)
    for row, runs in zip(main_rows[::2], ball.values(), strict=True):
        row.append(Cell(outcome(runs.predicted), missed=not runs.predicted.passed))
    for row in main_rows[1::2]:
        row.append(Cell(""))

    return [
        Table(
            "Ball mode",
            f"{first.description()}.{worst_note(first)} Below each link is the same run without "
            "shared prediction. In brackets: the target. The result is that of the scenario's own "
            "checks. The response leaves out the touches that were not predicted.",
            ["link", *(column.heading for column in COLUMNS), "result"],
            main_rows,
        ),
        Table(
            "Ball mode, continued",
            "Figures that have no target. docs/shared-physics.md defines them all.",
            ["link", *(column.heading for column in FURTHER_COLUMNS)],
            rows(ball, FURTHER_COLUMNS),
        ),
    ]


def shortfalls(ball: dict[str, BallRuns]) -> list[str]:
    """The targets that were missed, whether or not a scenario checks them."""
    return [
        f"Ball mode on {link} falls short: {' '.join(column.heading.split())} is {cell.text}, "
        f"and the target is {cell.note}."
        for link, runs in ball.items()
        for column in COLUMNS
        if (cell := column.cell(link, runs)).missed
    ]
