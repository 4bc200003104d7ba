"""Plots the loss sweep and the timeline."""

import io
import math
import statistics

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, PercentFormatter

from loss_report.measurements import Sweep, Timeline
from loss_report.runs import Run, report_value
from loss_report.tables import (
    COMMAND_DELAY,
    CORRECTIONS,
    DOWN,
    STALLED,
    STARVED,
    UP,
    format_number,
    sweep_caption,
)

# From the Okabe-Ito palette, whose colours colour-blind readers can tell apart.
BLUE, RED, AMBER, GREY = "#0072b2", "#d55e00", "#e69f00", "#555555"
WITH_COPIES = {"color": BLUE, "marker": "o", "markersize": 4, "zorder": 3}
WITHOUT_COPIES = {"color": RED, "marker": "s", "markersize": 5, "linestyle": "--"}


SWEEP_PANELS = {
    COMMAND_DELAY.key: "Command delay, p99 (ms)",
    STARVED.key: "Ticks with no command (%)",
    UP.key: "Sent by each client (B/s)",
    CORRECTIONS.key: "Prediction corrections per run",
    STALLED.key: "Stalled frames (%)",
    DOWN.key: "Received by each client (B/s)",
}

TIMELINE_PANELS = (
    (
        "Delay (ms, log scale)",
        {COMMAND_DELAY.key: "command delay, p99", "view.age_ms.p50": "view age, p50"},
    ),
    ("Hitches (%)", {STARVED.key: "ticks with no command", STALLED.key: "stalled frames"}),
    ("Events", {CORRECTIONS.key: "corrections", "resumes": "resumes"}),
    ("B/s per client", {UP.key: "sent", DOWN.key: "received"}),
)


def style_axes(axes: Axes, logarithmic: bool) -> None:
    axes.grid(color="#e4e4e4")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    if logarithmic:
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.yaxis.set_minor_formatter(NullFormatter())
    else:
        # Start at zero, so that no difference looks larger than it is.
        axes.set_ylim(0, max(axes.dataLim.ymax * 1.1, 1))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))


def draw_against_loss(
    axes: Axes, runs: dict[int, Run], key: str, style: dict[str, object]
) -> float:
    """Draws the median of the seeds, in a band from best to worst. Returns the last median."""
    seeds = [run.values(key) or [math.nan] for run in runs.values()]
    medians = [statistics.median(values) for values in seeds]
    lows, highs = [min(values) for values in seeds], [max(values) for values in seeds]
    axes.fill_between(list(runs), lows, highs, color=style["color"], alpha=0.18, linewidth=0)
    axes.plot(list(runs), medians, clip_on=False, **style)
    return medians[-1]


def label_last_values(axes: Axes, loss: int, last_values: dict[str, float]) -> None:
    """Labels each line with its last value. If two labels would overlap, the higher moves up."""
    line_height = 0.075 * axes.get_ylim()[1]
    lowest = line_height / 2
    for colour, value in sorted(last_values.items(), key=lambda item: item[1]):
        height = max(value, lowest)
        axes.text(
            loss * 1.04, height, format_number(value), color=colour, verticalalignment="center"
        )
        lowest = height + line_height


def sweep_plot(sweep: Sweep, rows: int = 2) -> Figure:
    plot = Figure(figsize=(11, 1 + 2.9 * rows), layout="constrained")
    grid = plot.subplots(rows, 3, gridspec_kw={"wspace": 0.06, "hspace": 0.08})
    for axes, (key, title) in zip(grid.flat, SWEEP_PANELS.items(), strict=False):
        last_values = {
            BLUE: draw_against_loss(axes, sweep.with_copies, key, WITH_COPIES),
            RED: draw_against_loss(axes, sweep.without_copies, key, WITHOUT_COPIES),
        }
        axes.set_title(title, loc="left")
        axes.set(xlabel="Loss in each direction", xlim=(0, max(sweep.with_copies)))
        axes.xaxis.set_major_formatter(PercentFormatter(decimals=0))
        style_axes(axes, logarithmic=False)
        label_last_values(axes, max(sweep.with_copies), last_values)

    # The blank title reserves room for the legend.
    plot.suptitle(" ", fontsize=24)
    plot.legend(
        [Line2D([], [], **WITH_COPIES), Line2D([], [], **WITHOUT_COPIES)],
        ["with input copies (the default)", "reliable channel only"],
        loc="upper center",
        ncols=2,
        frameon=False,
        fontsize=11,
    )
    reading = "Each line is the median of the seeds, and its band spans the best to the worst."
    plot.supxlabel(f"Simulated: {sweep_caption(sweep)}\n{reading}", fontsize=9, color=GREY)
    return plot


def headline_plot(sweep: Sweep) -> Figure:
    return sweep_plot(sweep, rows=1)


def timeline_plot(timeline: Timeline) -> Figure:
    seconds = timeline.run.reports[0]["timeline"]
    edges = [0, *(second["second"] for second in seconds)]
    plot = Figure(figsize=(11, 7.5), layout="constrained")
    column = plot.subplots(len(TIMELINE_PANELS), sharex=True, height_ratios=(3, 2, 1.3, 2))

    for axes, (title, series) in zip(column, TIMELINE_PANELS, strict=True):
        for (key, label), colour in zip(series.items(), (BLUE, AMBER), strict=True):
            values = [report_value(second, key) for second in seconds]
            gapped = [math.nan if value is None else value for value in values]
            line = {"color": colour, "linewidth": 2.2 if colour == BLUE else 1.3}
            axes.stairs(gapped, edges, baseline=None, label=label, clip_on=False, zorder=3, **line)
        axes.set(ylabel=title, xlim=(0, edges[-1]))
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        style_axes(axes, logarithmic=axes is column[0])
        axes.xaxis.grid(False)

    starts = [start for start, _ in timeline.phases]
    for (start, name), end in zip(timeline.phases, [*starts[1:], edges[-1]], strict=True):
        top = column[0].get_xaxis_transform()
        column[0].text((start + end) / 2, 1.03, name, transform=top, horizontalalignment="center")
        for axes in column:
            axes.axvline(start, color=GREY, linewidth=0.6)
            if name == "blackout":
                axes.axvspan(start, end, color=GREY, alpha=0.15, linewidth=0)

    column[-1].set_xlabel("Seconds")
    return plot


def as_svg(plot: Figure) -> bytes:
    # With no date and a fixed salt, the same data gives the same bytes.
    out = io.BytesIO()
    with rc_context({"svg.hashsalt": "tickwire"}):
        plot.savefig(out, format="svg", metadata={"Date": None})
    return out.getvalue()


def as_png(plot: Figure) -> bytes:
    out = io.BytesIO()
    plot.savefig(out, format="png", dpi=120)
    return out.getvalue()
