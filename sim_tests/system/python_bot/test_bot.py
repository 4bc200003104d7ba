"""Runs the Python bot against the real server. See scripts/test-python-bot."""

import functools
import json
import math
import signal
from pathlib import Path

import pytest

from hosting import Host
from programs import ROOT, eventually

both_protocols = pytest.mark.parametrize("protocol", [1, 2])


def position(player):
    return player["x"], player["z"]


def start_link(start, host, link):
    options = ("--listen", "127.0.0.1:0", "--to", host.server.address, "--link", link)
    return start("tickwire-link", *options).port


@pytest.mark.parametrize(("link", "protocol"), [(None, 1), ("bad", 2)])
def test_the_bot_walks_to_a_far_player_and_chats(start, python_bot, tmp_path, link, protocol):
    host = Host(start, "--mode", "sandbox", "--seed", 1, "--save", tmp_path / "world.db")
    options = ("--connect", host.server.address, "--name", "Ann", "--behaviour", "walk")
    walker = start("tickwire-bots", *options)
    spawn = position(eventually(lambda: host.players().get("Ann"), "Ann to join"))
    eventually(lambda: math.dist(spawn, position(host.players()["Ann"])) > 10, "Ann to walk off")
    walker.stop()
    eventually(lambda: not host.players(), "Ann to leave")
    host.joined("Ann")
    ann = position(host.players()["Ann"])

    port = start_link(start, host, link) if link else host.server.port
    bot = python_bot(port, "--say", "Grüß dich", "--protocol", protocol)
    distances = []

    def follow():
        if python := host.players().get("Python"):
            distances.append(math.dist(position(python), ann))
        return bot.process.poll() is not None

    eventually(follow, "the bot to finish")
    assert bot.exit_code() == 0
    assert distances[0] > 5 and min(distances) < 2
    seen = complex(bot.says(r"reached 'Ann' at (\S+),")[1])
    assert (seen.real, seen.imag) == pytest.approx(ann, abs=0.02)
    assert "world: 'Python' 'Grüß dich'" in bot.out
    host.says("Python: Grüß dich")


@both_protocols
def test_the_bot_proves_a_password_and_a_key(start, python_bot, tmp_path, protocol):
    right, wrong = tmp_path / "right", tmp_path / "wrong"
    right.write_text("öffne dich\n")
    wrong.write_text("open barley\n")
    options = ("--name", "Our island", "--password-file", right, "--save", tmp_path / "world.db")
    host = Host(start, "--mode", "sandbox", *options)
    host.joined("Ann", "--password-file", right)

    join = functools.partial(python_bot, host.server.port, "--protocol", protocol)
    join().refuses(1, "needsPassword")
    join("--password-file", wrong).refuses(1, "wrongPassword")

    guest = join("--password-file", right)
    assert guest.exit_code() == 0
    assert "found 'Our island': 1 of 64 players" in guest.out
    assert "as a guest" in guest.out

    known = join("--password-file", right, "--with-key")
    assert known.exit_code() == 0
    assert "as a guest" not in known.out


@both_protocols
def test_the_bot_resumes_from_another_port_as_the_same_player(
    start, python_bot, relay_to, tmp_path, protocol
):
    (tmp_path / "password").write_text("open sesame")
    password = ("--password-file", tmp_path / "password")
    host = Host(start, "--mode", "sandbox", *password)
    relay = relay_to(host.server)
    bot = python_bot(relay.port, "--protocol", protocol, "--with-key", *password)
    bot.says("Python joined")

    relay.rewrite = lambda datagram: []
    host.joined("Ann", *password)
    if protocol == 2:
        eventually(lambda: relay.handshakes() == 2, "a new handshake")
    relay.change_ports()
    relay.rewrite = lambda datagram: [datagram]

    assert (bot.exit_code(), bot.err) == (0, "")
    assert bot.out.count("Python joined") == bot.out.count("Ann joined") == 1
    host.says("Python: Hello from Python")
    assert host.server.out.count("joined") == 2


@both_protocols
def test_a_packet_that_stock_enet_cuts_into_fragments_arrives(start, python_bot, protocol):
    host = Host(start, "--mode", "sandbox")
    host.joined("Ann")
    bot = python_bot(host.server.port, "--say", "x" * 5000, "--protocol", protocol)
    bot.says("a line is at most 200 bytes")


def test_the_bots_view_of_a_crowd_matches_the_server_under_loss(start, python, monkeypatch):
    host = Host(start, "--mode", "sandbox", "--size", 32, "--max-players", 200)
    options = ("tickwire-bots", "--connect", host.server.address, "--behaviour", "crowd")
    crowd = start(*options, "--count", 130)
    leavers = start(*options, "--count", 10, "--name", "Leaver")

    monkeypatch.setenv("PYTHONPATH", str(ROOT / "proto/python"))
    script = Path(__file__).with_name("watch.py")
    watcher = python(script, start_link(start, host, "delay 20ms 15ms loss 10%"))

    def seen():
        assert watcher.process.poll() is None
        return json.loads(watcher.out.splitlines()[-1])

    watcher.says("positions")
    eventually(lambda: len(seen()["positions"]) == 140, "everyone to be in view")
    leavers.stop()
    eventually(
        lambda: min(seen()[k] for k in ("deltas", "deferrals", "removals")) >= 10,
        "ten deltas, deferrals and removals",
    )
    crowd.process.send_signal(signal.SIGSTOP)

    def agrees():
        truth = {p["id"]: position(p) for name, p in host.players().items() if name != "Watcher"}
        rebuilt = {key: (x, z) for key, x, z in seen()["positions"]}
        return len(truth) == 130 and rebuilt == {
            key: pytest.approx(each, abs=0.02) for key, each in truth.items()
        }

    eventually(agrees, "the rebuilt positions to match the server's")
