"""Tests tickwire-sim's command line: seeds, replays, overrides of a scenario, and report files."""

import json
import shlex
import signal

import pytest

SHORT = ["--seconds", 3, "--clients", 2, "--behaviour", "crowd"]


@pytest.fixture
def sim(start):
    def sim(*arguments, code=0):
        run = start("tickwire-sim", *arguments)
        assert run.exit_code() == code
        return run

    return sim


def reports(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_same_seed_gives_the_same_bytes(sim):
    options = ["--link", "awful", "--seconds", 20, "--clients", 4, "--timeline", "--json", "-"]
    first = sim(*options, "--seed", 5).out

    assert sim(*options, "--seed", 5).out == first
    other = sim(*options, "--seed", 6).out
    assert json.loads(other)["world_hash"] != json.loads(first)["world_hash"]


def test_the_worst_of_many_seeds_is_named_and_its_command_replays_it(sim):
    check = "link.up.dropped < 1000"
    run = sim(*SHORT, "--link", "loss 20%", "--seed=7", "--seeds", 4, "--expect", check, "--json=-")
    each = reports(run.out)
    assert [report["seed"] for report in each] == [7, 8, 9, 10]

    worst = max(each, key=lambda report: report["link"]["up"]["dropped"])
    run.says(f"worst seed {worst['seed']}\n")
    command = shlex.split(run.says("replay: (.*)")[1])
    assert reports(sim(*command[1:], "--json", "-").out) == [worst]


def test_a_miss_exits_1_with_its_value_and_the_command_that_replays_it(sim):
    run = sim(*SHORT, "--expect", "joined>=3", code=1)

    assert "MISSED joined>=3: measured 2" in run.out
    assert run.out.endswith("--expect 'joined>=3' --seed 1\n")


@pytest.mark.parametrize(("may_miss", "code"), [(1, 1), (2, 0)])
def test_seeds_may_miss_limits_the_seeds_that_miss(sim, tmp_path, may_miss, code):
    scenario = tmp_path / "lucky.toml"
    scenario.write_text(
        f"seconds = 1\nseeds = 4\nseeds_may_miss = {may_miss}\n"
        "[[group]]\nname = 'a'\n[[expect]]\nthat = 'seed <= 2'\n"
    )
    sim(scenario, code=code).says("met on 2 of 4 seeds: seed <= 2: measured 1 to 4")


def test_flags_override_the_file(sim, tmp_path):
    scenario = tmp_path / "awful.toml"
    scenario.write_text("seeds = 3\n[[group]]\nname = 'a'\nclients = 5\nlink = 'awful'\n")

    (report,) = reports(sim(scenario, *SHORT, "--up", "lan", "--seed", 9, "--json", "-").out)
    assert (report["seed"], report["seconds"], report["clients"]) == (9, 3, 2)
    assert report["link"]["up"]["dropped"] == 0 < report["link"]["down"]["dropped"]


@pytest.mark.parametrize(
    ("flag", "key"),
    [("--up-trace", "commands.delay_ms.max"), ("--down-trace", "view.age_ms.max")],
)
def test_a_trace_slows_its_direction(sim, tmp_path, flag, key):
    trace = tmp_path / "gap.trace"
    trace.write_text("".join(f"{ms}\n" for ms in [*range(1500), 2000]))

    sim(*SHORT, flag, trace, "--expect", f"{key}>450")
    sim(*SHORT, "--expect", f"{key}<100")


def test_input_copies_can_be_switched_off(sim):
    options = ["--link", "bad", "--behaviour", "crowd", "--seconds", 10]

    sim(*options, "--expect", "commands.delay_ms.p99<200")
    sim(*options, "--no-input-copies", "--expect", "commands.delay_ms.p99>300")


def test_lag_compensation_can_be_switched_off(sim):
    options = ["--link", "bad", "--behaviour", "duel", "--seconds", 20]
    sim(*options, "--no-lag-compensation", "--expect", "shots.hit<0.6*shots.aimed")


def test_a_long_run_shows_progress_and_can_be_stopped_with_its_report(start):
    run = start("tickwire-sim", "--behaviour", "idle", "--seconds", 500000, "--json", "-")
    run.says(r"\d+% simulated")

    assert run.stop(signal.SIGINT) == 0
    assert 0 < json.loads(run.out)["seconds"] < 500000
    assert "stopped before the end" in run.err


def test_a_usage_error_does_not_overwrite_the_previous_report(sim, tmp_path):
    file = tmp_path / "report.json"
    sim(*SHORT, "--json", file)
    sim(*SHORT, "--json", file, "--expect", "jioned>0", code=2)

    assert json.loads(file.read_text())["passed"]


def test_a_report_that_cannot_be_written_is_an_error(start, tmp_path):
    start("tickwire-sim", "--json", tmp_path / "absent" / "a.json").refuses(2, "No such file")
    start("tickwire-sim", *SHORT, "--json", "/dev/full").refuses(1, "No space")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("size = 31", "from 32 to 1024"),
        ("mode = 'pvp'", "coop, sandbox, arena"),
        ("sise = 64", "size"),
    ],
)
def test_a_mistake_in_the_games_table_names_its_line(start, tmp_path, line, cause):
    scenario = tmp_path / "game.toml"
    scenario.write_text(f"[game]\n{line}\n[[group]]\nname = 'a'\n")
    run = start("tickwire-sim", scenario)

    run.refuses(2, cause)
    assert "game.toml:2: " in run.err


def test_events_that_a_shorter_run_leaves_out_are_counted(sim, tmp_path):
    events = "".join(f"[[event]]\nat = {at}\ndo = 'change_port'\n" for at in (0.5, 2, 8))
    (tmp_path / "s.toml").write_text(f"seconds = 9\n[[group]]\nname = 'a'\n{events}")

    assert "before 2 of the file's 3 events" in sim(tmp_path / "s.toml", "--seconds", 2).err
    assert sim(tmp_path / "s.toml", "--seconds", 8.5).err == ""
