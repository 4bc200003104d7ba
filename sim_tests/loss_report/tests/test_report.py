"""Tests the tables, plots and page of the loss report, on made-up reports."""

import json
import math
import re

import pytest

from loss_report import ball_table, page, plots, summary, tables
from loss_report.measurements import (
    BallRuns,
    Measurements,
    RealAndSimulated,
    Sweep,
    Timeline,
    read_phases,
)
from loss_report.runs import MeasurementError, Run, report_value

DELAY = "commands.delay_ms.p99"


def report(seed=1, delay=20.0, target=None, failures=()):
    checks = [] if target is None else [(f"{DELAY} <= {target}", delay <= target, target)]
    return {
        **{"format": 1, "seed": seed, "clients": 8, "seconds": 600, "resumes": 0},
        "commands": {"delay_ms": {"p99": delay}, "starved_percent": 0.0004},
        "view": {"age_ms": {"p50": 50}, "stalled_percent": 0.25},
        "chat": {"delay_ms": {"p99": None}},
        "prediction": {"corrections": 0},
        "snapshots": {"per_client_s": 30},
        "bytes_per_client_s": {"up": 3000.4, "down": 5000},
        "bots": {"late_ms": {"p99": 1}},
        "expectations": [
            {"check": check, "held": held, "value": delay, "bound": bound}
            for check, held, bound in checks
        ],
        "failures": list(failures),
    }


def run(*reports, passed=True):
    return Run("tickwire-sim x", list(reports) or [report()], passed)


def ball_run(denied=0, error=0.1, passed=True):
    ball = {"touches": 200, "denied": denied, "denied_alone": 0, "server_touches": 200}
    ball |= {"unpredicted": 0, "contested": 0, "contested_denied": 0, "response_ms": {"p99": 30}}
    ball |= {"error_tiles": {"p50": error, "p99": 3}, "jump_tiles": {"p99": 0.5, "max": 2}}
    return run({**report(), "ball": ball}, passed=passed)


def measurements(profile=None, with_copies=None, without_copies=None, real=None, ball=None):
    seconds = [{**report(delay=d), "second": s} for s, d in enumerate([20, None, 30], start=1)]
    return Measurements(
        profiles={"lan": profile or run()},
        sweep=Sweep({0: run(), 40: with_copies or run()}, {0: run(), 40: without_copies or run()}),
        ball={"bad": BallRuns(ball or ball_run(), ball_run(error=2, passed=False))},
        timeline=Timeline(run({**report(), "timeline": seconds}), [(0, "lan"), (1, "blackout")]),
        real_runs={"lan": RealAndSimulated(run(), real)} if real else {},
    )


def test_a_profile_shows_its_worst_seed_beside_the_scenarios_target():
    seeds = run(report(1, 30, target=40), report(2, 41.5, target=40), passed=False)
    text = tables.as_text(tables.profile_table({"lan": seeds}))

    assert "600 s on each of seeds 1 to 2" in text
    assert (
        " ".join(text.splitlines()[-1].split()) == "lan !41.5 (40) 0.0004 50 0.25 - 0 3000 !FAILED"
    )


def test_a_miss_names_its_seed_its_value_and_the_command():
    seeds = run(report(1, 30, target=40), report(2, 41.5, 40, ["no convergence"]), passed=False)
    assert summary.result_lines(measurements(profile=seeds)) == [
        "MISSED on lan. To reproduce: tickwire-sim x",
        f"  seed 2: {DELAY} <= 40, but measured 41.5 against 40",
        "  seed 2: no convergence",
    ]


@pytest.mark.parametrize("part", ["profile", "with_copies", "real"])
def test_a_failed_run_is_a_miss(part):
    assert len(measurements(**{part: run(passed=False)}).failed_runs()) == 1


def test_a_failure_without_copies_is_shown_but_does_not_count_as_a_miss():
    weak = measurements(without_copies=run(passed=False))
    assert weak.failed_runs() == []
    assert "ok (FAILED)" in tables.as_text(tables.sweep_table(weak.sweep))


def test_ball_mode_is_shown_above_the_same_run_without_shared_prediction():
    table = ball_table.ball_tables(measurements(ball=ball_run(denied=7, error=0.5)).ball)[0]
    predicted, without = (
        " ".join(line.split()) for line in tables.as_text(table).splitlines()[-2:]
    )

    assert predicted == "bad 30 (34) !3.5 (3) 0 (5) !0.5 (0.4) 5000 (10000) ok"
    assert without == "without 30 0 0 2 5000"


def test_a_ball_target_that_is_missed_is_named_even_if_the_scenario_passes():
    assert summary.result_lines(measurements()) == ["Every target was met."]
    assert summary.result_lines(measurements(ball=ball_run(denied=7))) == [
        "Ball mode on bad falls short: touches denied % is 3.5, and the target is 3.",
        "Every scenario's checks held.",
    ]
    assert len(measurements(ball=ball_run(passed=False)).failed_runs()) == 1


def test_a_key_that_the_report_lacks_is_an_error_and_not_a_gap():
    assert report_value(report(), "chat.delay_ms.p99") is None
    with pytest.raises(MeasurementError, match=r"no key 'chat\.delay\.p99'"):
        report_value(report(), "chat.delay.p99")


@pytest.mark.parametrize(
    ("code", "out", "cause"),
    [
        (2, "", "failed: its complaint"),
        (1, "", "failed: its complaint"),
        (-11, json.dumps(report()), "failed"),
        (0, "{", "not JSON"),
        (0, '{"format": 2}', "not of format 1"),
    ],
)
def test_a_program_that_fails_or_writes_a_bad_report_is_an_error(code, out, cause):
    with pytest.raises(MeasurementError, match=cause):
        Run.read("tickwire-sim", code, out, "its complaint\n")


def test_the_sweep_plots_the_median_within_a_band_of_all_seeds():
    seeds = run(*(report(seed, delay) for seed, delay in enumerate([100, 900, 200])))
    axes = plots.sweep_plot(measurements(with_copies=seeds).sweep).axes[0]

    assert axes.lines[0].get_xydata().tolist() == [[0, 20], [40, 200]]
    assert {y for x, y in axes.collections[0].get_paths()[0].vertices if x == 40} == {100, 900}


def test_a_second_with_nothing_to_measure_is_a_gap_and_not_a_zero():
    first, gap, last = (
        plots.timeline_plot(measurements().timeline).axes[0].patches[0].get_data().values
    )
    assert (first, last) == (20, 30)
    assert math.isnan(gap)


def test_the_link_before_a_blackout_continues_after_it():
    text = """
        group = [{link = "lan"}]
        event = [{at = 5, do = "link", link = "bad"}, {at = 9, do = "blackout", seconds = 2}]
    """
    assert read_phases(text) == [(0, "lan"), (5, "bad"), (9, "blackout"), (11, "bad")]


def test_the_page_is_self_contained_and_escapes_html():
    refused = run(report(failures=["refused: <script>alert(1)</script>"]), passed=False)
    html = page.render_page(measurements(real=refused))

    assert re.findall(r'(?:src|href)="(.{14})', html) == ["data:image/svg"] * 2
    assert "<script>" not in html
    assert "refused: &lt;script&gt;" in html
