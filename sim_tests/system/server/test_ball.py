"""Ball mode on a real server: its bots, its status page, and its save."""

from hosting import Host
from programs import eventually


def test_a_client_warms_up_on_the_pitch_and_the_save_keeps_the_mode(start, tmp_path):
    save = tmp_path / "world.db"
    host = Host(start, "--size", 32, "--mode", "ball", "--score-limit", 3, "--save", save)
    host.says(r"ball \(score-limit 3, time-limit 300\)")

    start("tickwire-bots", "--connect", host.server.address, "--count", 2)
    host.says("Match 1 has begun. First to 3 goals!")
    eventually(lambda: host.status()["match"]["phase"] == "playing", "the match to start")
    players = host.status()["players"]
    assert sorted(player["team"] for player in players) == ["blue", "red"]
    assert {(player["land"], player["goals"]) for player in players} == {("pitch", 0)}
    assert host.server.stop() == 0

    host = Host(start, "--save", save)
    assert host.status()["mode"] == "ball"
    host.answers("restart coop", "restarted in coop")
