"""tickwire-client on a virtual display, as a player uses it."""

import math
import re
import signal
import time
import tomllib
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from programs import eventually, needs_window

pytestmark = needs_window

SILENT_PORT = 9


def serve(start, *options):
    options += ("--name", "Attic", "--mode", "sandbox", "--size", 48)
    return start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, *options)


@pytest.fixture
def isolated(start_isolated, open_window):
    """Runs in a network namespace, since a lost keystroke could turn an address into a real one."""
    return SimpleNamespace(
        serve=partial(serve, start_isolated), window=partial(open_window, start=start_isolated)
    )


@pytest.fixture
def server(start):
    return serve(start)


@pytest.fixture
def ann(open_window, server):
    window = open_window("--name", "Ann", "--connect", server.address)
    window.is_playing_on("Attic")
    return window


def walk(window, key):
    window.hold(key)
    time.sleep(0.7)
    window.release(key)


def walk_away(window, key, name, origin):
    """Returns the new position. Retries, since a slow frame may hold both press and release."""

    def walked_to():
        walk(window, key)
        reached = window.resting_position_of(name)
        return math.dist(reached, origin) > 1 and reached

    return eventually(walked_to, f"{name} to walk")


def test_a_player_types_an_address_walks_chats_without_walking_and_leaves(isolated, config):
    server = isolated.serve()
    window = isolated.window()
    window.enter("Ann")
    window.enter(server.address)
    window.is_playing_on("Attic")
    server.says("Ann joined")

    walked_to = walk_away(window, "w", "Ann", window.resting_position_of("Ann"))

    window.chat("wwww ddd p %s ## {}")
    server.says(r"Ann: wwww ddd p %s ## \{\}\n")
    assert window.position_of("Ann") == walked_to
    assert server.out.count(" joined") == 1

    window.press("Escape", "Down", "Down", "Return")
    server.says("Ann left")
    window.is_in_the_menu()

    stored = tomllib.loads((config / "client.toml").read_text())
    assert (stored["name"], stored["recent"]) == ("Ann", [server.address])
    assert window.program.stop() == 0
    assert window.program.err == ""


def test_the_menu_remembers_the_name_and_the_address(ann, open_window, server):
    assert ann.program.stop() == 0
    server.says("Ann left")

    open_window().press("Return")
    server.says("(?s)Ann left.*Ann joined")


def test_a_key_that_is_changed_in_the_settings_works_after_a_restart(open_window, server):
    window = open_window("--name", "Ann", "--connect", server.address)
    window.is_playing_on("Attic")
    # Open Settings, then its Keys tab, and bind the first player's "Forward" to Z.
    window.press("Escape", "Down", "Return", "Up", "Right", "space", "Down", "space", "z", "Escape")
    window.press("Escape")
    window.position_of("Ann")
    assert window.program.stop() == 0
    server.says("Ann left")

    window = open_window("--connect", server.address)
    window.is_playing_on("Attic")
    spawn = window.resting_position_of("Ann")
    walk(window, "w")
    assert window.position_of("Ann") == spawn
    walk_away(window, "z", "Ann", spawn)


def test_no_answer_returns_to_the_menu_with_the_port_and_the_likely_causes(isolated):
    server = isolated.serve()
    window = isolated.window("--name", "Ann")
    window.enter(f"127.0.0.1:{SILENT_PORT}")
    window.says(f"no answer.*address.*firewall.*UDP port {SILENT_PORT}.*guest Wi-Fi")
    window.is_in_the_menu()

    window.enter(server.address)
    window.is_playing_on("Attic")


def test_connecting_can_be_cancelled(isolated):
    # Connect from the menu, because the first frame may take longer than the connection timeout.
    window = isolated.window("--name", "Ann")
    window.enter(f"127.0.0.1:{SILENT_PORT}")
    window.has_title("tickwire: connecting")
    window.press("Escape")
    window.is_in_the_menu()
    assert window.program.stop() == 0
    assert window.program.out == ""


def test_a_mistyped_address_and_a_refusal_return_to_the_menu_with_the_reason(
    isolated, start_isolated
):
    server = isolated.serve("--max-players", 1)
    start_isolated("tickwire-bots", "--connect", server.address, "--behaviour", "idle")
    server.says(" joined")

    window = isolated.window("--name", "Ann")
    window.enter("127.0.0.1:77777")
    window.says("65535")
    window.enter(server.address)
    window.says("the server is full")
    window.is_in_the_menu()


def test_a_shutdown_returns_to_the_menu_with_the_reason(ann, server):
    assert server.stop() == 0
    ann.says("the host stopped the server")
    ann.is_in_the_menu()


def test_a_silent_link_shows_as_interrupted_until_it_is_back(ann, server):
    server.process.send_signal(signal.SIGSTOP)
    ann.has_title("tickwire: Attic (connection interrupted)")
    ann.chat("anyone there?")

    server.process.send_signal(signal.SIGCONT)
    ann.is_playing_on("Attic")
    server.says("Ann: anyone there")
    assert server.out.count(" joined") == 1


def test_a_second_player_joins_walks_speaks_and_leaves_at_the_same_keyboard(ann, server):
    ann.press("p")
    partner = server.says(r"(?s)Ann joined.*(Ann\W*2\W?) joined")[1]
    before = ann.resting_position_of("Ann"), ann.resting_position_of(partner)

    walk_away(ann, "Up", partner, before[1])
    assert ann.position_of("Ann") == before[0]

    ann.press("Return", "Tab")
    ann.enter("me too")
    server.says(f"{partner}: me too")

    ann.press("p")
    server.says(f"{partner} left")
    assert "Ann left" not in server.out


def test_the_capture_key_saves_the_link_as_a_scenario_that_the_simulator_runs(
    open_window, server, start
):
    window = open_window("--name", "Ann", "--connect", server.address, "--link", "delay 100ms")
    window.is_playing_on("Attic")
    window.chat("my secret")
    server.says("Ann: my secret")
    time.sleep(3)

    window.press("F4")
    scenario = Path(window.says(r"tickwire-sim (.*\.toml)")[1])
    assert window.program.stop() == 0
    assert not re.search(r"Ann|my secret|Attic|127\.0", scenario.read_text())

    replay = start("tickwire-sim", scenario, "--json", "-")
    assert replay.report["passed"]
    # Only a lower bound: a busy machine adds delay and outages. The lab's tests check accuracy.
    assert replay.report["groups"]["captured"]["commands"]["delay_ms"]["p50"] >= 100


def test_a_host_is_told_the_address_and_warned_before_ending_the_game(open_window, start_isolated):
    window = open_window("--name", "Ann", start=start_isolated)
    window.press("Tab", "Return")
    window.is_playing_on("Ann's game")
    address = window.says(r"only this machine can join at (\S+)")[1]

    guest = open_window("--name", "Bo", "--connect", address, start=start_isolated)
    guest.is_playing_on("Ann's game")

    # Choose Leave, and then Stay in the confirmation.
    window.focus()
    window.press("Escape", "Down", "Down", "Return", "Return")
    window.position_of("Ann")
    assert guest.program.out == ""

    window.press("Escape", "Down", "Down", "Return", "Right", "Return")
    guest.says("the host has left")
    window.is_in_the_menu()
