"""Tests scripts/loss-sim on short runs."""

import os
import re

import pytest

from programs import BIN, ROOT, eventually

PROFILES = ["lan", "wifi", "bad", "awful", "bursty"]


@pytest.fixture
def loss_sim(start, tmp_path):
    def loss_sim(*options, programs=BIN):
        env = {**os.environ, "TICKWIRE_BIN": str(programs)}
        return start(ROOT / "scripts/loss-sim", "--html", tmp_path / "page.html", *options, env=env)

    return loss_sim


def test_it_prints_every_table_and_writes_the_page_and_the_plot(loss_sim, tmp_path):
    run = loss_sim("--real", "--seconds", 4, "--seeds", 1, "--png", tmp_path / "loss.png")
    assert run.exit_code() == 0
    assert run.group() == []

    rows = re.findall(r"(?m)^ *([a-z]+|\d+%) +!?\d", run.out.split("MISSED")[0])
    ball = ["wifi", "without", "bad", "without", "awful", "without"]
    assert rows == [*PROFILES, *(f"{loss}%" for loss in range(0, 41, 5)), *ball, *ball, *PROFILES]
    page = (tmp_path / "page.html").read_text()
    assert page.count("<img") == 2
    assert "Real processes" in page
    assert (tmp_path / "loss.png").read_bytes().startswith(b"\x89PNG")


def write_worse_simulator(folder, when):
    """The simulator sends no input copies if its arguments match the shell pattern `when`."""
    script = folder / "tickwire-sim"
    script.write_text(
        f'#!/bin/sh\ncase "$*" in {when}) set -- "$@" --no-input-copies; esac\n'
        f'exec "{BIN}/tickwire-sim" "$@"\n'
    )
    script.chmod(0o755)


def test_check_fails_when_the_netcode_is_worse_than_its_targets(loss_sim, tmp_path):
    # Only one profile is made worse, since each miss is run again at its full length.
    write_worse_simulator(tmp_path, when="*/awful.toml*")

    run = loss_sim("--check", "--seconds", 5, "--seeds", 1, programs=tmp_path)
    assert run.exit_code() == 1
    run.says(r"MISSED on awful.*\n(  .*\n)*  seed 1: commands.delay_ms.p99 <= \d+, but measured")
    assert "MISSED on awful" in (tmp_path / "page.html").read_text()


def test_a_miss_in_a_short_run_is_judged_at_the_full_length(loss_sim, tmp_path):
    write_worse_simulator(tmp_path, when="*/bad.toml*--seconds*")

    run = loss_sim("--check", "--seconds", 5, "--seeds", 1, programs=tmp_path)
    assert run.exit_code() == 0
    assert "bad missed a target in 5 s, which is too short to judge" in run.out
    assert "MISSED" not in run.out


@pytest.fixture
def scenario(tmp_path):
    def scenario(name, link):
        (tmp_path / name).write_text(
            f'seconds = 4\n[[group]]\nname = "a"\nbehaviour = "idle"\nlink = "{link}"\n'
            '[[expect]]\nthat = "rtt_ms.p50 < 100"\n'
        )
        return tmp_path / name

    return scenario


def test_it_runs_a_scenario_of_the_users_own(loss_sim, scenario, tmp_path):
    assert loss_sim(scenario("mine.toml", "wifi"), "--check").exit_code() == 0
    assert "<h1>mine.toml</h1>" in (tmp_path / "page.html").read_text()

    assert loss_sim(scenario("slow.toml", "bad")).exit_code() == 0
    assert loss_sim("--check", tmp_path / "slow.toml").exit_code() == 1
    assert "MISSED" in (tmp_path / "page.html").read_text()

    assert "too short" not in loss_sim(tmp_path / "slow.toml").says("(?s).*The report")[0]
    loss_sim(tmp_path / "slow.toml", "--seconds", 2).says("2 s is too short to judge")
    assert loss_sim(tmp_path / "mine.toml", "--html", "/dev/full").exit_code() == 1
    loss_sim(tmp_path / "mine.toml", "--html", tmp_path / "mine.toml").refuses(2, "overwrite")

    broken = loss_sim(scenario("broken.toml", "loss lots"))
    assert broken.exit_code() == 2
    assert "broken.toml:5: " in broken.err


def test_it_compares_two_scenarios(loss_sim, scenario, tmp_path):
    run = loss_sim(scenario("old.toml", "bad"), scenario("new.toml", "wifi"))
    assert run.exit_code() == 0
    run.says(r"(?s)old.json \(10 runs\).*\nrtt_ms.p50 [^\n]* LOWER\n")
    assert "<h1>Comparison</h1>" in (tmp_path / "page.html").read_text()


def test_stopping_it_stops_its_runs(loss_sim):
    run = loss_sim("--seconds", 86_400)
    eventually(lambda: "tickwire-sim" in run.group(), "a simulation")
    run.stop()
    eventually(lambda: run.group() == [], "its processes to end")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seconds", "0"], "from 1 to 86400"),
        (["--seeds", "many"], "not 'many'"),
        (["--chek"], "--chek"),
        (["a.toml", "--real"], "built-in study"),
        (["a.toml", "b.toml", "c.toml"], "two files"),
        (["--png", "/absent/loss.png"], "no folder '/absent'"),
    ],
)
def test_bad_options_are_refused_before_any_work(loss_sim, options, cause):
    loss_sim(*options).refuses(2, cause)
