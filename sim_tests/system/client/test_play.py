"""Tests scripts/play in a network namespace, since its server listens on all addresses."""

import os
import re
import signal
import time

import pytest

from programs import BIN, ROOT, eventually, needs_window, no_display


@pytest.fixture
def play(start_isolated, tmp_path):
    def play(*options, **variables):
        env = {
            **no_display(),
            "TICKWIRE_BIN": str(BIN),
            "XDG_CONFIG_HOME": str(tmp_path),
            **variables,
        }
        return start_isolated(ROOT / "scripts/play", *options, env=env)

    return play


def test_with_no_display_it_says_so_and_runs_the_server_and_bots(play):
    game = play("--seconds", 3)
    assert game.exit_code() == 0
    assert game.group() == []

    assert "There is no display" in game.out
    assert "listening on 0.0.0.0:7777" in game.out
    assert sorted(re.findall(r"Bot-\d (joined|left)", game.out)) == ["joined"] * 3 + ["left"] * 3
    assert game.err == ""


def test_with_no_display_the_bots_play_through_the_link(play):
    game = play("--link", "loss 100%")
    assert game.exit_code() == 1
    assert "no answer" in game.err
    assert game.group() == []


def test_the_link_can_be_a_scenario_file(play, tmp_path):
    file = tmp_path / "my lag.toml"
    file.write_text('[[group]]\nname = "a"\nlink = "delay 60ms"\n')
    game = play("--link", file)
    game.says("(?s)up:   delay 60ms.*( joined.*){3}")
    game.says(r"up +\d+/s .* queued")
    assert game.stop() == 0
    assert game.group() == []
    assert float(game.says(r"rtt_ms p50 (\d+)")[1]) >= 119

    missing = play("--link", tmp_path / "absent.toml")
    assert missing.exit_code() == 2
    assert "absent.toml" in missing.err
    assert missing.group() == []


def test_ctrl_c_in_a_terminal_is_a_clean_stop(play):
    game = play()
    game.says("(?s)( joined.*){3}")

    # A terminal signals the whole process group, and the bots may be the last to handle the signal.
    (bots,) = [pid for pid, name in game.members().items() if name == "tickwire-bots"]
    os.kill(bots, signal.SIGSTOP)
    os.killpg(game.process.pid, signal.SIGINT)
    time.sleep(0.3)
    os.kill(bots, signal.SIGCONT)

    assert game.exit_code() == 0
    assert game.err == ""
    assert game.group() == []


@pytest.mark.parametrize(
    "stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda stop: stop.name
)
def test_however_it_is_stopped_it_leaves_no_process(play, stop):
    game = play("--port", 0, "--bots", 1)
    game.says(" joined")
    assert {"tickwire-server", "tickwire-bots"} <= set(game.group())

    assert game.stop(stop) == (-stop if stop == signal.SIGKILL else 0)
    eventually(lambda: game.group() == [], "its processes to end")


@needs_window
def test_with_a_display_the_window_joins_the_bots(play, display):
    game = play("--name", "Ann", "--bots", 2, DISPLAY=display)
    game.says("Ann joined")
    game.says("(?s)( joined.*){3}")

    assert game.stop() == 0
    assert "Ann left" in game.out
    assert game.group() == []


@needs_window
def test_connect_starts_only_the_window(play, start_isolated, display):
    server = start_isolated("tickwire-server")
    game = play("--connect", server.address, "--name", "Ann", DISPLAY=display)
    server.says("Ann joined")
    assert [name for name in game.group() if name.startswith("tickwire")] == ["tickwire-client"]

    assert game.stop() == 0
    server.says("Ann left")


@needs_window
def test_seconds_closes_the_window_too(play, display):
    game = play("--seconds", 1, "--bots", 0, DISPLAY=display)
    assert game.exit_code() == 0
    assert game.group() == []


def test_a_port_in_use_ends_it_with_the_servers_error(play, start_isolated):
    start_isolated("tickwire-server").says("listening on")
    game = play()
    game.refuses(1, "port 7777 is in use")
    assert game.group() == []


@pytest.mark.parametrize(
    ("options", "code", "cause"),
    [
        (["--connect", "127.0.0.1"], 1, "no display"),
        (["--connect", "127.0.0.1", "--port", "1"], 2, "starts no server"),
        (["--connect", "127.0.0.1", "--bots", "1"], 2, "starts no bots"),
        (["--link", "terrible"], 2, "unknown word 'terrible'"),
        (["--seconds", "soon"], 2, "not 'soon'"),
        (["--seconds"], 2, "needs a value"),
        (["--port=70000"], 2, "from 0 to 65535"),
        (["--fast"], 2, "unknown option '--fast'"),
    ],
)
def test_bad_options_are_refused(play, options, code, cause):
    play(*options).refuses(code, cause)
