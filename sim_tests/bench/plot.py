"""Plots CPU per client and tick time against the number of clients. Invalid runs are left out."""

from matplotlib.figure import Figure

from bench.real_run import TICK_MS
from bench.sweep import Step
from loss_report.plots import style_axes

LINES = {
    "baseline": ("plain ENet, no game", "#d55e00"),
    "tickwire": ("tickwire-server, game included", "#0072b2"),
    "floor": ("raw UDP (recvmmsg and sendmmsg)", "#777777"),
}


def cost_plot(steps: list[Step]) -> Figure:
    plot = Figure(figsize=(9, 3.6), layout="constrained")
    cost, tick = plot.subplots(1, 2)

    for server, (label, colour) in LINES.items():
        valid = [step for step in steps if step.cost(server) is not None]
        clients = [step.clients for step in valid]
        cost.plot(clients, [step.cost(server) for step in valid], "o-", color=colour, label=label)
    cost.set_title("CPU per client, µs per second", loc="left")

    valid = [step for step in steps if step.cost("tickwire") is not None]
    clients = [step.clients for step in valid]
    colour = LINES["tickwire"][1]
    p50 = [step.median(lambda run: run.tick_p50_ms) for step in valid]
    p99 = [step.median(lambda run: run.tick_p99_ms) for step in valid]
    tick.plot(clients, p99, "o--", color=colour, label="p99")
    tick.plot(clients, p50, "o-", color=colour, label="p50")
    tick.axhline(TICK_MS, color="#777777", linestyle=":", label="tick interval")
    tick.set_title("tickwire's time per tick, ms", loc="left")

    for axes in (cost, tick):
        style_axes(axes, logarithmic=False)
        axes.set_xlim(left=0)
        axes.set_xlabel("clients")
        # Leaves room for the legend.
        axes.set_ylim(top=1.25 * axes.get_ylim()[1])
        axes.legend(frameon=False, fontsize="small")
    return plot
