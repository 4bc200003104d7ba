"""The measurements's tables, and how they read in a terminal."""

import textwrap
from dataclasses import dataclass

from loss_report.measurements import BEHAVIOUR, SWEEP_DELAY, Measurements, RealAndSimulated, Sweep
from loss_report.runs import Run

TEXT_WIDTH = 100


@dataclass(frozen=True)
class Column:
    key: str
    # Its lines stand one above the other.
    heading: str
    meaning: str


COMMAND_DELAY = Column(
    "commands.delay_ms.p99", "command\np99 ms", "from a command being made to being applied"
)
STARVED = Column(
    "commands.starved_percent",
    "starved\n%",
    "server ticks on which a player had no command; others see a hitch",
)
VIEW_AGE = Column("view.age_ms.p50", "view age\np50 ms", "how far the picture is behind the server")
STALLED = Column(
    "view.stalled_percent",
    "stalled\n%",
    "frames of a moving entity with no newer sample to blend towards",
)
CHAT_DELAY = Column("chat.delay_ms.p99", "chat\np99 ms", "from a line being said to being heard")
CORRECTIONS = Column(
    "prediction.corrections", "correc-\ntions", "snapshots that differed from the prediction"
)
SNAPSHOTS = Column("snapshots.per_client_s", "snapshots\nper s", "received by each client")
UP = Column(
    "bytes_per_client_s.up", "up\nB/s", "UDP payload that each client sends, resends included"
)
DOWN = Column("bytes_per_client_s.down", "down\nB/s", "UDP payload that reaches each client")
LATE = Column("bots.late_ms.p99", "bots late\np99 ms", "how late this machine woke the real bots")

COLUMNS = (COMMAND_DELAY, STARVED, VIEW_AGE, STALLED, CHAT_DELAY, CORRECTIONS, SNAPSHOTS, UP, DOWN)


@dataclass(frozen=True)
class Cell:
    text: str
    # A target, or the figure to compare with.
    note: str = ""
    missed: bool = False


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    headings: list[str]
    rows: list[list[Cell]]


def format_number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}" if value >= 1 else f"{value:.2g}"


def cell_with_target(run: Run, column: Column) -> Cell:
    verdicts = run.verdicts(column.key)
    target = format_number(min(verdict["bound"] for verdict in verdicts)) if verdicts else ""
    missed = not all(verdict["held"] for verdict in verdicts)
    return Cell(format_number(run.worst(column.key)), target, missed)


def comparison_cell(first: Run, second: Run, column: Column) -> Cell:
    return Cell(format_number(first.worst(column.key)), format_number(second.worst(column.key)))


def outcome(run: Run) -> str:
    return "ok" if run.passed else "FAILED"


def worst_note(run: Run) -> str:
    return " Each figure is the worst seed's." if len(run.reports) > 1 else ""


def profile_table(profiles: dict[str, Run]) -> Table:
    columns = (COMMAND_DELAY, STARVED, VIEW_AGE, STALLED, CHAT_DELAY, CORRECTIONS, UP)
    descriptions = " or ".join(dict.fromkeys(run.description() for run in profiles.values()))
    return Table(
        "Profiles",
        f"{descriptions}.{worst_note(profiles['lan'])} In brackets: the scenario's target.",
        ["profile", *(column.heading for column in columns), "run"],
        [
            [
                Cell(name),
                *(cell_with_target(run, column) for column in columns),
                Cell(outcome(run), missed=not run.passed),
            ]
            for name, run in profiles.items()
        ],
    )


def sweep_caption(sweep: Sweep) -> str:
    description = next(iter(sweep.with_copies.values())).description()
    return f'{description}, behaviour {BEHAVIOUR}, "{SWEEP_DELAY}" plus the loss, each way.'


def sweep_table(sweep: Sweep) -> Table:
    columns = (COMMAND_DELAY, STARVED, STALLED, CORRECTIONS, UP, DOWN)
    rows = []
    for loss, run in sweep.with_copies.items():
        without = sweep.without_copies[loss]
        figures = [comparison_cell(run, without, column) for column in columns]
        rows.append(
            [Cell(f"{loss}%"), *figures, Cell(outcome(run), outcome(without), not run.passed)]
        )
    caption = sweep_caption(sweep) + worst_note(sweep.with_copies[0])
    return Table(
        "Loss from 0 to 40%",
        f"{caption} In brackets: without input copies.",
        ["loss", *(column.heading for column in columns), "run"],
        rows,
    )


def real_table(real_runs: dict[str, RealAndSimulated]) -> Table:
    columns = (SNAPSHOTS, STALLED, CHAT_DELAY, CORRECTIONS, UP, DOWN)
    description = next(iter(real_runs.values())).simulated.description()
    return Table(
        "Real processes",
        f"{description}, behaviour {BEHAVIOUR}: tickwire-bots, tickwire-link and tickwire-server on "
        "loopback. In brackets: the same run simulated, which loses different datagrams.",
        ["profile", *(column.heading for column in (*columns, LATE)), "run"],
        [
            [
                Cell(name),
                *(comparison_cell(pair.real, pair.simulated, column) for column in columns),
                Cell(format_number(pair.real.worst(LATE.key))),
                Cell(outcome(pair.real), missed=not pair.real.passed),
            ]
            for name, pair in real_runs.items()
        ],
    )


def all_tables(measurements: Measurements) -> list[Table]:
    real = [real_table(measurements.real_runs)] if measurements.real_runs else []
    return [profile_table(measurements.profiles), sweep_table(measurements.sweep), *real]


def column_as_text(heading: str, cells: tuple[Cell, ...]) -> list[str]:
    """Two lines of heading, then figures and brackets, each aligned among their own kind."""
    figures = [("!" if cell.missed else "") + cell.text for cell in cells]
    brackets = [f" ({cell.note})" if cell.note else "" for cell in cells]
    bracket_width = max(map(len, brackets))

    lines = ["", *heading.split("\n")][-2:]
    lines += [a + b.ljust(bracket_width) for a, b in zip(figures, brackets, strict=True)]
    return [line.rjust(max(map(len, lines))) for line in lines]


def as_text(table: Table) -> str:
    columns = map(column_as_text, table.headings, zip(*table.rows, strict=True))
    lines = ["  ".join(parts).rstrip() for parts in zip(*columns, strict=True)]
    return "\n".join(
        [*textwrap.wrap(f"{table.title}: {table.caption}", TEXT_WIDTH), "", *lines, ""]
    )


def result_lines(measurements: Measurements) -> list[str]:
    lines = []
    for name, run in measurements.failed_runs():
        lines.append(f"MISSED on {name}. To see it again: {run.command}")
        lines += [f"  {problem}" for problem in run.problems()]
    return lines or ["Every target was met."]
