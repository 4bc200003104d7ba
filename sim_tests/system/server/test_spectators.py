"""Spectators, recording and the server's own bots, as a host meets them."""

import pytest

from hosting import Host
from programs import eventually

LOOPBACK = ("--bind", "127.0.0.1", "--port", 0)


def spectate(start, host, *options):
    return start("tickwire-bots", "--connect", host.server.address, "--spectate", *options)


def test_spectators_are_logged_listed_and_counted_but_are_not_players(start):
    host = Host(start, "--size", 32, "--max-players", 1, "--max-spectators", 1)
    host.says("spectators: up to 1, with no delay")
    host.joined("Ada")
    sam = spectate(start, host, "--name", "Sam", "--json", "-")
    host.says(r"\[spectator\] Sam joined from 127.0.0.1:\d+")

    host.answers("players", r"1 player\n.*Ada.*\n.*1 spectator\n.*\[s1\] Sam \(.*127.0.0.1, key ")
    host.answers("status", r"1 of 1 players(.*\n)+.*1 of 1 spectators")
    assert host.wait_for_metrics(lambda metrics: metrics["spectators"] == 1)["max_spectators"] == 1
    assert host.status()["spectators"] == 1
    assert list(host.players()) == ["Ada"]
    spectate(start, host).refuses(1, "its spectator limit is 1")

    assert sam.stop() == 0
    host.says(r"\[spectator\] Sam left")
    assert sam.report["joined"] == 1


def test_spectators_are_refused_by_default(start):
    spectate(start, Host(start, "--size", 32)).refuses(1, "it allows no spectators")


def test_the_password_and_bans_apply_to_spectators(start, tmp_path):
    password = tmp_path / "password"
    password.write_text("sesame\n")
    host = Host(start, "--size", 32, "--max-spectators", 2, "--password-file", password)
    spectate(start, host).refuses(1, "password")

    eve = spectate(start, host, "--name", "Eve", "--password-file", password)
    host.says("Eve joined")
    host.answers("ban Eve: spying", "1 kicked")
    eve.refuses(1, "spying")
    spectate(start, host, "--password-file", password).refuses(1, "spying")


def test_released_bots_play_on_a_server_that_records_and_is_watched(start, released, tmp_path):
    replay = tmp_path / "game.replay"
    host = Host(start, "--size", 32, "--bots", 1, "--max-spectators", 2, "--record", replay)
    host.says("recording to .*game.replay")
    watchers = spectate(start, host, "--count", 2, "--json", "-")
    eventually(lambda: host.status()["spectators"] == 2, "the spectators")

    play = ("--connect", host.server.address, "--seconds", 2, "--say", "hi", "--json", "-")
    old = start(released / "tickwire-bots", *play, "--name", "Old", "--behaviour", "idle")
    new = start("tickwire-bots", *play, "--name", "New", "--behaviour", "idle")
    for bots in (old, new):
        assert bots.exit_code() == 0
        assert bots.report["chat"]["delivered"] > 0

    assert watchers.stop() == 0
    assert watchers.report["watched"] == {"players": 2 * 3, "chat_lines": 2 * 2}
    assert watchers.report["snapshots"]["per_client_s"] > 0
    assert host.metrics()["recording"] == 1
    assert host.server.stop() == 0
    assert replay.stat().st_size > 0


def test_a_delay_keeps_spectators_behind_the_game(start):
    host = Host(start, "--size", 32, "--max-spectators", 1, "--spectator-delay", 300)
    host.says("spectators: up to 1, with a 300 s delay")
    watcher = spectate(start, host, "--json", "-")
    host.says(r"\[spectator\] Bot joined")

    assert host.bot("Ada", "--say", "hi", "--seconds", 1).exit_code() == 0
    watcher.stop()
    assert watcher.report["watched"] == {"players": 0, "chat_lines": 0}


def test_a_failed_recording_is_logged_once_and_play_goes_on(start, tmp_path):
    limit_files = ("sh", "-c", 'ulimit -f 4 && exec "$@"', "sh")
    host = Host(
        lambda *arguments, **options: start(*arguments, inside=limit_files, **options),
        *("--size", 32, "--bots", 8, "--record", tmp_path / "game.replay"),
    )
    host.says("the recording has stopped: ")
    host.wait_for_metrics(lambda metrics: metrics["recording"] == 0)

    assert host.bot("Ada", "--seconds", 0.5).exit_code() == 0
    assert host.server.out.count("the recording has stopped") == 1
    host.answers("status", "the recording has stopped")
    assert host.server.stop() == 0


def test_the_servers_bots_are_marked_and_have_no_link(start):
    host = Host(start, "--size", 32, "--bots", 2, "--require-encryption")
    host.says("Bot-2 joined as a bot")

    host.answers("players", r"Bot-1 \(.* points?; bot\)")
    metrics = host.wait_for_metrics(lambda metrics: metrics["bots"] == 2)
    assert metrics["unencrypted_players"] == 0
    assert "round_trip_seconds median" not in metrics
    assert host.players()["Bot-1"]["bot"]
    assert host.server.stop() == 0


def test_the_config_has_the_keys_and_reload_says_that_they_need_a_restart(start, tmp_path):
    config = tmp_path / "server.toml"
    config.write_text('max_spectators = 2\nspectator-delay = 5\nrecord = "a.replay"\nbots = 1\n')
    host = Host(start, "--size", 32, "--config", config)
    host.says("spectators: up to 2, with a 5 s delay")
    assert (tmp_path / "a.replay").exists()

    config.write_text('record = "b.replay"\n')
    host.answers("reload", "starts again: bots, max-spectators, record, spectator-delay")
    assert not (tmp_path / "b.replay").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--max-spectators", -1), "from 0 to 3999"),
        (("--max-spectators", 3999), "may add up to at most 4000"),
        (("--spectator-delay", 301), "from 0 to 300"),
        (("--bots", 65), "65 bots do not fit in max-players"),
        (("--record", ""), "expected a file name"),
        (("--record", "missing/game.replay"), "missing/game.replay"),
        (("--record", "world.db", "--save", "./world.db"), "the replay would damage"),
        (("--record", "out", "--log-file", "out"), "the replay would damage"),
    ],
)
def test_a_bad_server_option_is_refused(start, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    start("tickwire-server", *LOOPBACK, *options).refuses(2, cause)


@pytest.mark.parametrize("options", [("--say", "hi"), ("--behaviour", "walk"), ("--protocol", 1)])
def test_spectating_bots_refuse_options_for_players(start, server, options):
    bots = start("tickwire-bots", "--connect", server.address, "--spectate", *options)
    bots.refuses(2, options[0])
