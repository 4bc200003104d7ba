"""Builds the report's tables, and formats them for a terminal."""

import textwrap
from dataclasses import dataclass
from functools import partial

from loss_report.measurements import BEHAVIOUR, SWEEP_DELAY, RealAndSimulated, Sweep
from loss_report.runs import Run

TEXT_WIDTH = 100


@dataclass(frozen=True)
class Column:
    key: str
    # May have several lines.
    heading: str
    meaning: str


COMMAND_DELAY = Column(
    "commands.delay_ms.p99",
    "command\ndelay\np99 ms",
    "time from the client making a command to the server applying it",
)
STARVED = Column(
    "commands.starved_percent",
    "ticks with\nno command\n%",
    "server ticks on which a player had no command; other players see a hitch",
)
VIEW_AGE = Column(
    "view.age_ms.p50", "view age\np50 ms", "how far the client's view is behind the server"
)
STALLED = Column(
    "view.stalled_percent",
    "stalled\nframes\n%",
    "frames in which a moving entity had no newer snapshot to interpolate towards",
)
CHAT_DELAY = Column(
    "chat.delay_ms.p99", "chat\ndelay\np99 ms", "time from sending a chat line to receiving it"
)
CORRECTIONS = Column(
    "prediction.corrections",
    "prediction\ncorrections",
    "snapshots that differed from the prediction",
)
SNAPSHOTS = Column("snapshots.per_client_s", "snapshots\nper s", "received by each client")
UP = Column(
    "bytes_per_client_s.up", "upload\nB/s", "UDP payload that each client sends, resends included"
)
DOWN = Column("bytes_per_client_s.down", "download\nB/s", "UDP payload that reaches each client")
LATE = Column(
    "bots.late_ms.p99",
    "bot\nlateness\np99 ms",
    "how late the real bots ran; high on a busy machine",
)

COLUMNS = (COMMAND_DELAY, STARVED, VIEW_AGE, STALLED, CHAT_DELAY, CORRECTIONS, SNAPSHOTS, UP, DOWN)


@dataclass(frozen=True)
class Cell:
    text: str
    # Shown in brackets: a target, or a value to compare with.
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
    return " Each value is from the worst seed." if len(run.reports) > 1 else ""


def profile_table(profiles: dict[str, Run]) -> Table:
    columns = (COMMAND_DELAY, STARVED, VIEW_AGE, STALLED, CHAT_DELAY, CORRECTIONS, UP)
    descriptions = " or ".join(dict.fromkeys(run.description() for run in profiles.values()))
    return Table(
        "Profiles",
        f"{descriptions}.{worst_note(profiles['lan'])} In brackets: the scenario's target.",
        ["profile", *(column.heading for column in columns), "result"],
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
        values = [comparison_cell(run, without, column) for column in columns]
        rows.append(
            [Cell(f"{loss}%"), *values, Cell(outcome(run), outcome(without), not run.passed)]
        )
    caption = sweep_caption(sweep) + worst_note(sweep.with_copies[0])
    return Table(
        "Loss from 0 to 40%",
        f"{caption} In brackets: without input copies.",
        ["loss", *(column.heading for column in columns), "result"],
        rows,
    )


def real_table(real_runs: dict[str, RealAndSimulated]) -> Table:
    columns = (SNAPSHOTS, STALLED, CHAT_DELAY, CORRECTIONS, UP, DOWN)
    description = next(iter(real_runs.values())).simulated.description()
    return Table(
        "Real processes",
        f"{description}, behaviour {BEHAVIOUR}: tickwire-bots, tickwire-link and tickwire-server "
        "on loopback. In brackets: the same run simulated, which loses different datagrams.",
        ["profile", *(column.heading for column in (*columns, LATE)), "result"],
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


def column_as_text(heading: str, cells: tuple[Cell, ...], heading_lines: int) -> list[str]:
    """The heading, then one line for each cell. Values and brackets are aligned separately."""
    values = [("!" if cell.missed else "") + cell.text for cell in cells]
    brackets = [f" ({cell.note})" if cell.note else "" for cell in cells]
    bracket_width = max(map(len, brackets))

    lines = ([""] * heading_lines + heading.split("\n"))[-heading_lines:]
    lines += [a + b.ljust(bracket_width) for a, b in zip(values, brackets, strict=True)]
    return [line.rjust(max(map(len, lines))) for line in lines]


def as_text(table: Table) -> str:
    heading_lines = max(heading.count("\n") + 1 for heading in table.headings)
    cells = zip(*table.rows, strict=True)
    columns = map(partial(column_as_text, heading_lines=heading_lines), table.headings, cells)
    lines = ["  ".join(parts).rstrip() for parts in zip(*columns, strict=True)]
    return "\n".join(
        [*textwrap.wrap(f"{table.title}: {table.caption}", TEXT_WIDTH), "", *lines, ""]
    )
