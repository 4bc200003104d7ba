"""The arena on a real server: its settings, its status page, and its save."""

import pytest

from hosting import Host
from programs import eventually

SMALL = ("--size", 32)


def test_bots_play_a_team_match_that_the_status_page_follows(start, tmp_path):
    config = tmp_path / "arena.toml"
    config.write_text('mode = "Arena"\nteams = 2\nscore_limit = 1\ntime-limit = 90\n')
    host = Host(start, *SMALL, "--config", config)
    host.says(r"arena \(teams 2, score-limit 1, time-limit 90\)")
    assert host.status()["match"]["phase"] == "warm-up"

    start("tickwire-bots", "--connect", host.server.address, "--count", 4)
    winner = host.says(r"(Red|Blue) wins match 1, (\d+) to")

    eventually(lambda: host.status()["match"]["phase"] == "results", "the results")
    status = host.status()
    team = [player for player in status["players"] if player["team"] == winner[1].lower()]
    assert status["mode"] == "arena"
    assert len(team) == 2
    assert status["match"]["teams"][winner[1].lower()] == int(winner[2])
    assert sum(player["kills"] for player in team) == int(winner[2])


def test_restart_changes_the_settings_and_the_save_keeps_them(start, tmp_path):
    host = Host(start, *SMALL, "--save", tmp_path / "world.db")
    host.answers("restart ARENA teams 2 time-limit 0", r"teams 2, score-limit 20, time-limit 0")
    host.answers("restart score-limit 5 teams 3", "expected 0 or 2 teams, not '3'")
    host.answers("restart teams", "expected 0 or 2 teams")
    host.answers("restart", r"restarted in arena \(teams 2, score-limit 20, time-limit 0")
    assert host.server.stop() == 0

    host = Host(start, "--save", tmp_path / "world.db", "--score-limit", 9)
    host.says(r"arena \(teams 2, score-limit 9, time-limit 0\)")
    assert host.status()["mode"] == "arena"


@pytest.mark.parametrize("program", ["tickwire-server", "tickwire-sim"])
@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--teams", 1, "0 or 2"),
        ("--score-limit", -1, "from 0 to 10000"),
        ("--time-limit", "5m", "from 0 to 36000"),
    ],
)
def test_a_bad_setting_is_refused(start, program, flag, value, cause):
    run = start(program, "--mode", "arena", flag, value)
    run.refuses(2, cause)
    assert flag in run.err
