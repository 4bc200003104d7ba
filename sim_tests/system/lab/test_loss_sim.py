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
    assert rows == [*PROFILES, *(f"{loss}%" for loss in range(0, 41, 5)), *PROFILES]
    page = (tmp_path / "page.html").read_text()
    assert page.count("<img") == 2
    assert "Real processes" in page
    assert (tmp_path / "loss.png").read_bytes().startswith(b"\x89PNG")


def test_check_fails_when_the_netcode_is_worse_than_its_targets(loss_sim, tmp_path):
    worse = tmp_path / "tickwire-sim"
    worse.write_text(f'#!/bin/sh\nexec "{BIN}/tickwire-sim" --no-input-copies "$@"\n')
    worse.chmod(0o755)

    run = loss_sim("--check", "--seconds", 5, "--seeds", 1, programs=tmp_path)
    assert run.exit_code() == 1
    run.says(r"MISSED on awful.*\n(  .*\n)*  seed 1: commands.delay_ms.p99 <= \d+, but measured")
    assert "MISSED on awful" in (tmp_path / "page.html").read_text()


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
        (["--png", "/absent/loss.png"], "no folder '/absent'"),
    ],
)
def test_bad_options_are_refused_before_any_work(loss_sim, options, cause):
    loss_sim(*options).refuses(2, cause)
