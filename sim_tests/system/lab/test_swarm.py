"""Tests tickwire-sim --swarm, which generates a random scenario from each seed."""

import json

import pytest


def test_each_seed_generates_a_different_run(start):
    run = start("tickwire-sim", "--swarm", "--seeds", 6, "--json", "-")
    assert run.exit_code() == 0

    reports = [json.loads(line) for line in run.out.splitlines()]
    assert [report["seed"] for report in reports] == [1, 2, 3, 4, 5, 6]
    assert len({report["commands"]["sent"] for report in reports}) == 6
    assert all(report["converged"] and report["commands"]["applied"] > 0 for report in reports)


def test_one_seed_prints_a_scenario_that_replays_it(start, tmp_path):
    generated = start("tickwire-sim", "--swarm", "--seed", 4, "--json", "-")
    assert generated.exit_code() == 0
    (tmp_path / "generated.toml").write_text(generated.err[: generated.err.index("\n]\n") + 3])

    replayed = start("tickwire-sim", tmp_path / "generated.toml", "--json", "-")
    assert replayed.exit_code() == 0
    assert replayed.out == generated.out


def test_a_check_that_only_some_seeds_have_is_counted_over_those_seeds(start):
    run = start("tickwire-sim", "--swarm", "--seeds", 12)
    assert run.exit_code() == 0
    run.says("met on 12 of 12 seeds: pickups.doubled == 0")
    run.says(r"met on ([1-9]|1[01]) of \1 seeds: interrupted_percent < 75 from 87 s")


def test_an_extra_check_applies_to_every_seed(start):
    run = start("tickwire-sim", "--swarm", "--seeds", 2, "--expect", "joined == 0")
    assert run.exit_code() == 1
    run.says("met on 0 of 2 seeds: joined == 0")
    run.says(r"replay: .* --swarm .*--seed \d")


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--link", "bad"], "leave out --link"), (["--seed", 2**63], "--seed goes up to")],
)
def test_options_that_conflict_with_swarm_are_refused(start, options, cause):
    start("tickwire-sim", "--swarm", *options).refuses(2, cause)
