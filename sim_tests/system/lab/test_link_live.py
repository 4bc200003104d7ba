"""Tests what tickwire-link does while it runs: scenarios, console commands and its status line."""

import subprocess
import time

import pytest

from udp import connect, echo

GROUPS = '[[group]]\nname = "mine"\nlink = "{}"\n[[group]]\nname = "other"\nlink = "loss 100%"\n'


@pytest.fixture
def scenario(tmp_path):
    def scenario(link, *events, seconds=600):
        text = f"seconds = {seconds}\n" + GROUPS.format(link)
        text += "".join("[[event]]\n" + event.replace("; ", "\n") + "\n" for event in events)
        (tmp_path / "lag.toml").write_text(text)
        return tmp_path / "lag.toml"

    return scenario


def test_a_scenario_starts_at_the_first_datagram_with_its_first_group(proxy, game, scenario):
    file = scenario(
        "delay 1ms",
        'at = 0; do = "hold"; seconds = 0.4; direction = "up"',
        'at = 0; do = "blackout"; seconds = 500; group = "other"',
        'at = 0; do = "freeze"; seconds = 1',
    )
    link = proxy("--scenario", file)
    link.says("other events left out: 1")
    time.sleep(0.5)

    client = connect(link)
    sent = time.monotonic()
    client.send(b"ping")
    echo(game)
    assert time.monotonic() - sent >= 0.399
    assert client.recv(9) == b"ping"


def test_events_repeat_change_the_link_and_end(proxy, game, scenario):
    file = scenario(
        "lan",
        'at = 0.1; every = 0.1; until = 0.35; do = "hold"; seconds = 0.01',
        'at = 0.4; do = "link"; up = "duplicate 100%"',
        seconds=0.5,
    )
    link = proxy("--scenario", file)
    client = connect(link)
    client.send(b"first")
    link.says("link up: duplicate 100%\n(.*\n)*.*the scenario has ended")
    assert link.out.count("hold for 0.01 s") == 3

    connect(link).send(b"late")
    assert [game.recv(9) for _ in range(3)] == [b"first", b"late", b"late"]


def test_an_event_for_one_client_takes_the_first_to_arrive(proxy, game, scenario):
    link = proxy(
        "--scenario", scenario("lan", 'at = 0; do = "blackout"; seconds = 500; clients = 1')
    )
    first = connect(link)
    first.send(b"first")
    link.says("new client")
    connect(link).send(b"second")
    assert game.recv(9) == b"second"


def test_a_blackout_from_the_console_has_a_direction_and_can_be_ended(proxy, game):
    link = proxy(stdin=subprocess.PIPE)
    client = connect(link)
    link.answers("Blackout down 500\r", "blackout down for 500 s")
    client.send(b"lost")
    echo(game)
    link.says(r"up +1/s .* 0.0% lost .*\n?.*down +1/s +0.0 kbit/s 100.0% lost")

    link.answers("blackout 0", "blackout for 0 s")
    client.send(b"kept")
    echo(game)
    assert client.recv(9) == b"kept"


def test_a_hold_from_the_console_shows_in_the_queue(proxy, game):
    link = proxy(stdin=subprocess.PIPE)
    link.answers("hold 500s up", "hold up for 500 s")
    client = connect(link)
    for message in (b"a", b"b", b"c"):
        client.send(message)
    link.says(r"3 queued \| down .* 0 queued")

    link.answers("hold 0", "hold for 0 s")
    assert [game.recv(1) for _ in range(3)] == [b"a", b"b", b"c"]


def test_a_bad_command_is_named_and_the_link_stays(proxy, game):
    link = proxy("--link", "loss 100%", "--quiet", stdin=subprocess.PIPE)
    link.answers("sudo tc qdisc change dev lo root netem duplicate 100%", "link: duplicate 100%")
    for line, cause in [
        ("loss 100% slot 1ms", "'slot' is not supported"),
        ("up loss lots", "not 'lots'"),
        ("link", "link expects a link"),
        ("blackout", "not nothing"),
        ("blackout -1", "not '-1'"),
        ("blackout 500 sideways", "not 'sideways'"),
        ("blakout 500", "did you mean 'blackout'"),
        ("\x1b[2J", r"'\\x1b\[2j'"),
        ("loss 100% " * 200, "at most 1000 bytes"),
    ]:
        link.answers(line, f"error: .*{cause}.* unchanged")

    connect(link).send(b"x")
    assert [game.recv(1), game.recv(1)] == [b"x", b"x"]


def test_it_explains_a_link_that_does_not_do_what_it_says(proxy):
    link = proxy("--link", "loss 25% 50%", stdin=subprocess.PIPE)
    link.says("note: 'loss 25% 50%' has an effective rate of 6.9%")
    link.answers("corrupt 1%", "note: 'corrupt' reaches a UDP program as loss")


def test_a_bad_scenario_is_named(proxy, scenario):
    file = scenario("lan", 'at = 1; do = "hold"; seconds = 1; direction = "left"')
    proxy("--scenario", file).refuses(2, "lag.toml:12: expected 'direction' to be one of up,")
