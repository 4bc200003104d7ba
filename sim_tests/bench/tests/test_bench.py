"""Tests the benchmark on made-up values, and with tiny real runs. No test checks speed."""

import dataclasses
import json
import re
import subprocess

import pytest

from bench.metrics import Metrics
from bench.real_run import ServerRun, Traffic, find_faults, land_size
from bench.reference_run import ReferenceRun
from bench.replays import cost_target, file_targets
from bench.sweep import Round, Step
from bench.targets import (
    SCENARIOS,
    TIMED_SIM,
    cost_targets,
    encryption_target,
    load_targets,
    report_targets,
    same_reports_target,
    shots_target,
)
from loss_report.launch import BIN, ROOT

GOOD = ServerRun(300, 0.5, 4, 3, 5, [50], Traffic(60, 30, 3000, 9000), 30, 0, 280, 70, 0, [])


def make_round(tickwire, baseline, faults=(), baseline_faults=()):
    return Round(
        dataclasses.replace(GOOD, cpu_us_per_client_s=tickwire, faults=list(faults)),
        ReferenceRun(100, []),
        ReferenceRun(baseline, list(baseline_faults)),
    )


def second(snapshots=30, commands=600, late_ms=1):
    return {
        "snapshots": {"per_client_s": snapshots},
        "commands": {"sent": commands},
        "bytes_per_client_s": {"up": 3000},
        "bots": {"late_ms": {"p99": late_ms}},
    }


def test_the_ratio_is_the_median_of_the_per_round_ratios():
    step = Step(1000, [make_round(300, 400), make_round(600, 1000), make_round(450, 500)])
    assert step.ratio("baseline") == 0.75
    assert all(target.met() for target in cost_targets(step))


@pytest.mark.parametrize("bad", [make_round(1, 400, ["slow"]), make_round(1, 400, [], ["slow"])])
def test_an_invalid_run_is_never_counted_as_cheap(bad):
    step = Step(1000, [make_round(300, 400), bad])
    assert step.ratio("baseline") is None
    assert not cost_targets(step)[0].met()


def test_no_value_of_an_invalid_run_meets_its_target():
    targets = cost_targets(Step(1000, [make_round(1, 400, ["slow"])]))
    assert {target.verdict() for target in targets} == {"INVALID"}


@pytest.mark.parametrize(
    ("one", "dropped", "cause"),
    [
        (second(), 0, None),
        (second(snapshots=28), 0, "28.0 snapshots"),
        (second(commands=500), 0, "bots fell behind"),
        (second(late_ms=40), 0, "bots fell behind"),
        (second(), 30, "dropped 30 ticks"),
    ],
)
def test_a_run_with_less_work_done_is_invalid(one, dropped, cause):
    faults = find_faults({"clients": 10, "failures": []}, [one] * 5, dropped, GOOD.traffic)
    assert [cause in fault for fault in faults] == ([True] if cause else [])


def test_commands_that_were_sent_but_never_arrived_make_a_run_invalid():
    thinned = dataclasses.replace(GOOD.traffic, bytes_up_per_s=2700)
    [fault] = find_faults({"clients": 10, "failures": []}, [second()] * 5, 0, thinned)
    assert "got 90% of the input" in fault


def test_input_in_fewer_datagrams_than_snapshots_makes_a_run_invalid():
    batched = dataclasses.replace(GOOD.traffic, datagrams_up_per_s=20)
    [fault] = find_faults({"clients": 10, "failures": []}, [second()] * 5, 0, batched)
    assert "got 20.0 datagrams" in fault


def test_the_cost_of_encryption_is_a_ratio_of_valid_runs():
    def rounds(*costs, faults=()):
        encrypted = [dataclasses.replace(GOOD, cpu_us_per_client_s=cost) for cost in costs]
        return [{1: dataclasses.replace(GOOD, faults=list(faults)), 2: run} for run in encrypted]

    assert encryption_target(250, rounds(300, 330, 900)).verdict() == "met"
    assert encryption_target(250, rounds(300, 360, 360)).verdict() == "MISSED"
    assert encryption_target(250, rounds(300, faults=["slow"])).verdict() == "INVALID"


def test_the_cost_of_encryption_needs_the_same_rate_of_input():
    fewer = dataclasses.replace(GOOD, traffic=Traffic(30, 30, 1500, 9000))
    assert encryption_target(600, [{1: GOOD, 2: fewer}]).verdict() == "INVALID"


def test_light_bots_that_cost_the_server_less_miss_their_target():
    def verdicts(**light):
        rounds = [{False: GOOD, True: dataclasses.replace(GOOD, **light)}]
        return [target.verdict() for target in load_targets(250, rounds)]

    assert verdicts(cpu_us_per_client_s=290) == ["met", "met", "met"]
    assert verdicts(cpu_us_per_client_s=270) == ["MISSED", "met", "met"]
    assert verdicts(traffic=Traffic(60, 30, 3000, 8000)) == ["met", "met", "MISSED"]
    assert verdicts(faults=["slow"]) == ["INVALID"] * 3


def test_the_cost_of_recording_is_a_ratio_of_valid_runs():
    def verdict(**recording):
        return cost_target([{False: GOOD, True: dataclasses.replace(GOOD, **recording)}]).verdict()

    assert verdict(cpu_us_per_client_s=327) == "met"
    assert verdict(cpu_us_per_client_s=333) == "MISSED"
    assert verdict(faults=["slow"]) == "INVALID"


def test_a_short_replay_is_small_and_its_seeks_are_timed():
    size, opening, seek = file_targets(8, "play", 128, seconds=30)
    assert size.met()
    assert opening.value > 0
    assert seek.value > 0


def test_a_failed_simulation_misses_its_target():
    for passed in (True, False):
        [target] = report_targets("", {"passed": passed, "ratio": 1}, ("", "ratio", "<=", 1.3))
        assert target.met() == passed


@pytest.mark.parametrize(
    ("aimed", "hit", "verdict"), [(100, 95, "met"), (100, 94, "MISSED"), (0, 0, "INVALID")]
)
def test_shots_are_confirmed_as_a_share_of_those_aimed(aimed, hit, verdict):
    report = {"passed": True, "shots": {"aimed": aimed, "hit": hit}}
    assert shots_target("", report).verdict() == verdict


@pytest.mark.parametrize(("joined", "verdict"), [(2, "met"), (3, "INVALID")])
def test_identical_reports_meet_their_target_only_if_the_runs_passed(tmp_path, joined, verdict):
    scenario = tmp_path / "small.toml"
    scenario.write_text(
        'format = 1\nseconds = 1\n[[group]]\nname = "all"\nclients = 2\n'
        f'[[expect]]\nthat = "joined == {joined}"\n'
    )
    assert same_reports_target("", scenario).verdict() == verdict


def test_two_threads_are_compared_with_one_on_the_same_input(tmp_path):
    text = (SCENARIOS / "walk-501.toml").read_text().replace("clients = 501", "clients = 110")
    text = re.sub(r"seconds = \d+", "seconds = 2", text.partition("[[expect]]")[0])
    (tmp_path / "small.toml").write_text(text)
    flags = ["--last", "1", "--threads", "2", "--speed-up"]
    out = subprocess.check_output([BIN / TIMED_SIM, tmp_path / "small.toml", *flags])

    threads = json.loads(out)["threads"]
    assert 0 < threads["serial_percent"] < 100 * threads["ratio"]


def test_tick_percentiles_cover_only_the_measured_span_and_are_never_too_low():
    def scraped(fast, all_ticks):
        bounds = {"0.001": fast, "0.004": all_ticks, "+Inf": all_ticks}
        lines = [f'tickwire_tick_seconds_bucket{{le="{le}"}} {n}\n' for le, n in bounds.items()]
        return Metrics.parse("# TYPE tickwire_tick_seconds histogram\n" + "".join(lines))

    span = scraped(10_098, 10_100).since(scraped(10_000, 10_000))
    assert (span.tick_ms(50), span.tick_ms(99)) == (1, 4)


def test_land_size_keeps_the_player_density_constant():
    assert [land_size(clients) for clients in (250, 1000, 4000)] == [96, 192, 384]


def test_a_small_crowd_is_updated_in_every_snapshot(tmp_path):
    scenario = tmp_path / "small.toml"
    text = (SCENARIOS / "crowd-1000.toml").read_text()
    scenario.write_text(text.replace("clients = 1000", "clients = 64"))
    out = subprocess.check_output([BIN / TIMED_SIM, scenario, "--against", scenario, "--watched"])

    # timed-sim has already checked that each replay sent as many bytes as the original run.
    assert json.loads(out)["alone"]["ratio"] > 0
    freshness = json.loads(out)["freshness"]
    assert freshness["nearest_updates_per_s"] == pytest.approx(30, abs=1)
    assert freshness["longest_wait_ms"] == pytest.approx(33, abs=18)


def test_a_change_of_address_grows_the_heap_only_without_encryption(tmp_path):
    def growth_mb(protocol):
        text = (SCENARIOS / "move-4000.toml").read_text().replace("size = 384", "size = 48")
        text = text.replace("clients = 4000", f"clients = 40\nprotocol = {protocol}")
        (tmp_path / "small.toml").write_text(text.partition("[[expect]]")[0])
        command = [BIN / TIMED_SIM, tmp_path / "small.toml", "--heap", "--last", "3.1"]
        heap = json.loads(subprocess.check_output(command))["heap"]
        return heap["largest_mb"] - heap["before_mb"]

    # In protocol 1 the server keeps each unacknowledged snapshot until the client has resumed.
    assert growth_mb(2) < growth_mb(1) / 2


def test_a_real_run_measures_all_three_servers(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    files = ["--json", tmp_path / "bench.json", "--png", tmp_path / "bench.png"]
    small = ["cost", "--clients", "4", "--rounds", "1", "--seconds", "1", "--warm-up", "1"]
    out = subprocess.check_output([ROOT / "scripts/bench", *small, *files], text=True)

    [only] = json.loads((tmp_path / "bench.json").read_text())["steps"][0]["rounds"]
    assert all(run["cpu_us_per_client_s"] > 0 for run in only.values())
    assert only["tickwire"]["moving_entities"] > 0
    assert "to ENet" in out
    assert (tmp_path / "bench.png").read_bytes().startswith(b"\x89PNG")
    assert not (tmp_path / "config/tickwire").exists()


@pytest.mark.parametrize("arguments", [["speed"], ["--clients", "4001"], ["--json", "/no/x"]])
def test_bad_usage_names_the_cause(arguments):
    done = subprocess.run([ROOT / "scripts/bench", *arguments], capture_output=True, text=True)
    assert done.returncode == 2
    assert arguments[-1].removesuffix("/x") in done.stderr
