"""The study's plots."""

import io
import math
import statistics
from dataclasses import dataclass

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, PercentFormatter

from loss_report.runs import Run, figure
from loss_report.study import Sweep, Timeline
from loss_report.tables import (
    COMMAND_DELAY,
    CORRECTIONS,
    DOWN,
    STALLED,
    STARVED,
    UP,
    spell,
    sweep_method,
)

# From the Okabe-Ito palette, which stays apart for colour-blind readers.
BLUE, RED, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#555555"
WITH_COPIES = {"color": BLUE, "marker": "o", "markersize": 4, "zorder": 3}
WITHOUT_COPIES = {"color": RED, "marker": "s", "markersize": 5, "linestyle": "--"}


@dataclass(frozen=True)
class Panel:
    key: str
    title: str
    logarithmic: bool = False


SWEEP_PANELS = (
    Panel(COMMAND_DELAY.key, "Command delay, p99 (ms)", logarithmic=True),
    Panel(STARVED.key, "Ticks with no command (%)"),
    Panel(UP.key, "Upstream per client (B/s)"),
    Panel(CORRECTIONS.key, "Corrections in a run"),
    Panel(STALLED.key, "Stalled frames (%)"),
    Panel(DOWN.key, "Downstream per client (B/s)"),
)

TIMELINE_PANELS = (
    ("Delay (ms)", {COMMAND_DELAY.key: "command, p99", "view.age_ms.p50": "view age, p50"}),
    ("Hitches (%)", {STARVED.key: "ticks with no command", STALLED.key: "stalled frames"}),
    ("Events", {CORRECTIONS.key: "corrections", "resumes": "resumes"}),
    ("B/s per client", {UP.key: "up", DOWN.key: "down"}),
)


def finish(axes: Axes, logarithmic: bool) -> None:
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    if logarithmic:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.yaxis.set_minor_formatter(NullFormatter())
    else:
        # From zero, so that no difference looks larger than it is.
        axes.set_ylim(0, max(axes.dataLim.ymax * 1.1, 1))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))


def draw_against_loss(axes: Axes, runs: dict[int, Run], key: str, style: dict[str, object]) -> None:
    """The median of the seeds, in a band from the best to the worst."""
    seeds = [run.values(key) or [math.nan] for run in runs.values()]
    medians = [statistics.median(values) for values in seeds]
    lows, highs = [min(values) for values in seeds], [max(values) for values in seeds]
    axes.fill_between(list(runs), lows, highs, color=style["color"], alpha=0.18, linewidth=0)
    axes.plot(list(runs), medians, clip_on=False, **style)

    above = style is WITHOUT_COPIES
    axes.annotate(
        spell(medians[-1]),
        (max(runs), medians[-1]),
        xytext=(7, 2 if above else -2),
        textcoords="offset points",
        verticalalignment="bottom" if above else "top",
        color=style["color"],
    )


def sweep_plot(sweep: Sweep, rows: int = 2) -> Figure:
    plot = Figure(figsize=(11, 1 + 2.9 * rows), layout="constrained")
    for axes, panel in zip(plot.subplots(rows, 3).flat, SWEEP_PANELS, strict=False):
        draw_against_loss(axes, sweep.with_copies, panel.key, WITH_COPIES)
        draw_against_loss(axes, sweep.without_copies, panel.key, WITHOUT_COPIES)
        axes.set_title(panel.title + (", log scale" if panel.logarithmic else ""), loc="left")
        axes.set_xlabel("Loss in each direction")
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
        finish(axes, panel.logarithmic)

    # The blank title keeps room for the legend.
    plot.suptitle(" ", fontsize=18)
    plot.legend(
        [Line2D([], [], **WITH_COPIES), Line2D([], [], **WITHOUT_COPIES)],
        ["with input copies (the default)", "reliable channel alone"],
        loc="upper center",
        ncols=2,
        frameon=False,
        fontsize=11,
    )
    method = (
        f"Simulated: {sweep_method(sweep)}\nLines join the seeds' medians; bands span them all."
    )
    plot.supxlabel(method, fontsize=9, color=GREY)
    return plot


def headline_plot(sweep: Sweep) -> Figure:
    return sweep_plot(sweep, rows=1)


def timeline_plot(timeline: Timeline) -> Figure:
    seconds = timeline.run.reports[0]["timeline"]
    edges = [0, *(second["second"] for second in seconds)]
    plot = Figure(figsize=(11, 7.5), layout="constrained")
    column = plot.subplots(len(TIMELINE_PANELS), sharex=True, height_ratios=(3, 2, 1.3, 2))

    for axes, (title, series) in zip(column, TIMELINE_PANELS, strict=True):
        for (key, label), colour in zip(series.items(), (BLUE, GREEN), strict=True):
            values = [figure(second, key) for second in seconds]
            gapped = [math.nan if value is None else value for value in values]
            axes.stairs(gapped, edges, baseline=None, label=label, color=colour, linewidth=1.4)
        axes.set(ylabel=title, xlim=(0, edges[-1]))
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        finish(axes, logarithmic=axes is column[0])

    starts = [start for start, _ in timeline.phases]
    for (start, name), end in zip(timeline.phases, [*starts[1:], edges[-1]], strict=True):
        top = column[0].get_xaxis_transform()
        column[0].text((start + end) / 2, 1.03, name, transform=top, horizontalalignment="center")
        for axes in column:
            axes.axvline(start, color=GREY, linewidth=0.6, linestyle=":")
            if name == "blackout":
                axes.axvspan(start, end, color=GREY, alpha=0.15, linewidth=0)

    column[-1].set_xlabel("Seconds")
    return plot


def as_svg(plot: Figure) -> bytes:
    # With no date and a fixed salt, the same figures give the same bytes.
    out = io.BytesIO()
    with rc_context({"svg.hashsalt": "tickwire"}):
        plot.savefig(out, format="svg", metadata={"Date": None})
    return out.getvalue()


def as_png(plot: Figure) -> bytes:
    out = io.BytesIO()
    plot.savefig(out, format="png", dpi=120)
    return out.getvalue()
