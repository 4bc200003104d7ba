"""Spectating and replays in the real window."""

import os
import re
import subprocess

import pytest

from programs import DEADLINE_S, eventually, needs_window, no_display

pytestmark = needs_window

ATTIC = ["--bind", "127.0.0.1", "--port", 0, "--name", "Attic", "--mode", "sandbox", "--size", 32]
# The seek bar's row and ends, in the pixels of a test's window.
BAR_Y, BAR_LEFT, BAR_RIGHT = 329, 13, 467
# In a scoreboard of two players.
FIRST_ROW_Y = 188


@pytest.fixture
def xdotool(display):
    def run(*words):
        env = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"}
        command = ["xdotool", *map(str, words)]
        return subprocess.check_output(command, env=env, timeout=DEADLINE_S, encoding="utf-8")

    return run


@pytest.fixture
def title_matches(xdotool):
    def wait(pattern):
        def match():
            return re.search(pattern, xdotool("getwindowfocus", "getwindowname"))

        return eventually(match, f"the title {pattern!r}")

    return wait


@pytest.fixture
def point_at(xdotool):
    """Moves the pointer to a pixel of the window that has the focus."""
    return lambda x, y: xdotool("getwindowfocus", "mousemove", "--window", "%1", x, y)


@pytest.fixture
def replay(start, tmp_path):
    file = tmp_path / "walk.replay"
    options = ["--clients", 2, "--seconds", 100, "--size", 32, "--behaviour", "idle"]
    assert start("tickwire-sim", *options, "--record", file).exit_code() == 0
    return file


def test_a_spectator_gives_the_password_follows_each_player_and_flies(
    open_window, start, tmp_path, xdotool, point_at
):
    password = tmp_path / "password"
    password.write_text("sesame")
    server = start("tickwire-server", *ATTIC, "--max-spectators", 1, "--password-file", password)
    for name in ("Ada", "Bo"):
        bot = ["--name", name, "--behaviour", "idle", "--password-file", password]
        start("tickwire-bots", "--connect", server.address, *bot)
        server.says(f"{name} joined")

    window = open_window("--name", "Eve", "--connect", server.address, "--spectate")
    window.has_title("tickwire: password")
    window.enter("sesame")
    window.is_playing_on("Attic (watching Ada)")
    window.press("x")
    window.is_playing_on("Attic (watching Bo)")

    def click_first_row():
        point_at(240, FIRST_ROW_Y)
        xdotool("click", 1)
        return "watching Ada" in xdotool("getwindowfocus", "getwindowname")

    window.hold("Tab")
    eventually(click_first_row, "a click in the scoreboard")
    window.release("Tab")

    ada = window.position_of("Ada")
    window.press("w")
    window.is_playing_on("Attic (free camera)")
    assert window.position_of("The camera") != ada
    window.press("l")
    window.chat("/where")
    window.says("The camera is at .* in the Ashlands")
    assert window.program.stop() == 0
    assert window.program.err == ""


def test_a_server_without_spectators_says_so(open_window, start):
    server = start("tickwire-server", *ATTIC)
    window = open_window("--connect", server.address, "--spectate")
    window.says("spectators")
    window.is_in_the_menu()


def test_a_hosted_game_is_watched_from_the_lan_list_and_then_replayed_from_the_menu(
    open_window, start_isolated, config, title_matches
):
    with (config / "client.toml").open("a") as settings:
        settings.write("[host]\nmode = 'arena'\nspectators = true\nrecord = true\n")
    host = open_window("--name", "Ann", start=start_isolated)
    host.press("Tab", "Return")
    host.is_playing_on("Ann's game")

    friend = open_window("--name", "Bo", start=start_isolated)
    friend.press("Down", "Right", "Return")
    friend.has_title("tickwire: 1 found")
    friend.press("Up", "Right", "Return")
    friend.is_playing_on("Ann's game (watching Ann)")
    assert friend.program.stop() == 0
    assert host.program.stop() == 0

    window = open_window(start=start_isolated)
    window.press("Down", "Down", "Right", "Return")
    window.has_title("tickwire: replays")
    window.press("space")
    title_matches(r"Ann's game \(replay .*, watching Ann\)")
    assert window.program.out == ""


def test_a_replay_is_paused_skipped_dragged_and_sped_up(
    open_window, replay, xdotool, point_at, title_matches
):
    window = open_window("--replay", replay)
    title_matches("replay at 1\u00d7")
    window.press("space", "Home", "Right", "Right", "Right", "Left")
    title_matches("paused at 0:10, watching")
    window.press("comma")
    title_matches("paused at 0:09")

    window.press("End")
    length = int(title_matches(r"paused at 1:(\d+)")[1]) + 60

    def point_at_time(seconds):
        point_at(BAR_LEFT + round((BAR_RIGHT - BAR_LEFT) * seconds / (length + 0.5)), BAR_Y)

    point_at_time(45)
    xdotool("mousedown", 1)
    title_matches("paused at 0:4[45]")
    point_at_time(25)
    title_matches("paused at 0:2[45]")
    xdotool("mouseup", 1)

    window.press("Down", "Down", "space")
    title_matches("replay at 1/4\u00d7")
    assert window.program.stop() == 0


def test_a_cut_replay_plays_and_says_so_and_a_foreign_file_is_refused(
    open_window, start, replay, title_matches
):
    replay.write_bytes(replay.read_bytes()[: replay.stat().st_size // 2])
    window = open_window("--replay", replay)
    window.says(r"cut short.*ends at 0:\d\d")
    title_matches("replay at 1\u00d7")

    foreign = replay.with_name("notes.txt")
    foreign.write_text("Not a replay at all. " * 20)
    window.press("Escape", "Down", "Down", "Return")
    window.has_title("tickwire: replays")
    window.press("Tab")
    window.enter(f'"{foreign}"')
    window.says("notes.txt.*not a .*replay")

    start("tickwire-client", "--replay", foreign, env=no_display()).refuses(2, "notes.txt")


@pytest.mark.parametrize("options", [["--spectate"], ["--replay", "a", "--connect", "127.0.0.1"]])
def test_options_that_do_not_fit_together_are_refused(start, options):
    start("tickwire-client", *options, env=no_display()).refuses(2, "--connect")
