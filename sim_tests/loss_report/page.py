"""Renders the measurements as one self-contained HTML page."""

import base64
from html import escape

from matplotlib.figure import Figure

from loss_report import plots, summary, tables
from loss_report.measurements import Measurements

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin: 2.5rem 0 0.3rem; }
img { width: 100%; margin-top: 1rem; }
pre, .wide { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid #ddd; text-align: right;
         white-space: nowrap; vertical-align: bottom; }
th:first-child, td:first-child, .terms td { text-align: left; }
small { color: #666; }
.missed { background: #fde7dc; color: #932f00; }
.met { background: #e0f4ec; color: #00583f; }
pre.missed, pre.met { padding: 0.7rem; white-space: pre-wrap; }
"""


def cell_html(cell: tables.Cell) -> str:
    note = f" <small>({escape(cell.note)})</small>" if cell.note else ""
    if cell.missed:
        return f'<td class="missed"><b>{escape(cell.text)}</b>{note}</td>'
    return f"<td>{escape(cell.text)}{note}</td>"


def table_html(table: tables.Table) -> str:
    headings = "".join(f"<th>{escape(text)}</th>" for text in table.headings)
    head = headings.replace("\n", "<br>")
    body = "\n".join(f"<tr>{''.join(map(cell_html, row))}</tr>" for row in table.rows)
    return (
        f"<h2>{escape(table.title)}</h2><p>{escape(table.caption)}</p>"
        f'<div class="wide"><table><tr>{head}</tr>\n{body}</table></div>'
    )


def image_html(plot: Figure, description: str) -> str:
    data = base64.b64encode(plots.as_svg(plot)).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'


def glossary_html() -> str:
    rows = "\n".join(
        f"<tr><td>{escape(column.heading)}</td><td><code>{column.key}</code></td>"
        f"<td>{escape(column.meaning)}</td></tr>"
        for column in (*tables.COLUMNS, tables.LATE)
    )
    return f'<h2>Metrics</h2><div class="wide"><table class="terms">{rows}</table></div>'


def commands_html(measurements: Measurements) -> str:
    runs = [
        *measurements.profiles.values(),
        *measurements.sweep.with_copies.values(),
        *measurements.sweep.without_copies.values(),
        *(
            run
            for runs in measurements.ball.values()
            for run in (runs.predicted, runs.interpolated)
        ),
        measurements.timeline.run,
        *(pair.simulated for pair in measurements.real_runs.values()),
    ]
    commands = escape("\n".join(run.command for run in runs))
    return (
        "<h2>The simulated runs</h2><p>To reproduce the results, run these commands from the "
        f"project's root.</p><pre>{commands}</pre>"
    )


def render_page(measurements: Measurements) -> str:
    profiles, sweep, *others = map(table_html, summary.all_tables(measurements))
    verdict = escape("\n".join(summary.result_lines(measurements)))
    timeline = escape(measurements.timeline.run.description())
    parts = [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>tickwire under packet loss</title><style>{STYLE}</style></head><body>",
        "<h1>tickwire under packet loss</h1>",
        "<p>Simulated runs use the real server, clients and ENet, in virtual time. A run is ok if "
        "every client joined and stayed, every view converged, and its targets were met.</p>",
        f'<pre class="{"missed" if measurements.failed_runs() else "met"}">{verdict}</pre>',
        profiles,
        sweep,
        image_html(
            plots.sweep_plot(measurements.sweep), "Delay, stalls, corrections and bytes by loss"
        ),
        f"<h2>One run, second by second</h2><p>{timeline}, on a link "
        "that changes. A gap is a second with nothing to measure.</p>",
        image_html(plots.timeline_plot(measurements.timeline), "The same metrics over time"),
        *others,
        glossary_html(),
        commands_html(measurements),
        "</body></html>\n",
    ]
    return "\n".join(parts)
