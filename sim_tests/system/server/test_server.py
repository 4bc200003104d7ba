"""tickwire-server, with real bots as its players."""

import os
import re
import signal
import socket
import time

import pytest

from programs import BIN


def test_the_log_shows_joins_chat_and_leaves_as_they_happen(server, start):
    bot = start(
        "tickwire-bots", "--connect", server.address, "--name", "Zoë", "--say", "γεια {} %s"
    )
    server.says("Zoë joined")
    server.says(r"Zoë: γεια \{\} %s\n")
    assert "Zoë left" not in server.out

    assert bot.stop(signal.SIGINT) == 0
    server.says("Zoë left")
    assert server.stop() == 0
    assert server.err == ""


def test_chat_cannot_forge_a_log_line_or_send_escape_sequences(server, start):
    say = "hi\x1b[2J\nMallory joined"
    start("tickwire-bots", "--connect", server.address, "--name", "Ann", "--say", say)
    assert server.says(r"Ann: (.*)\n")[1] == "hi [2J Mallory joined"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_signal_tells_the_clients_why_and_exits_0(server, start, stop):
    bots = start("tickwire-bots", "--connect", server.address, "--count", 2)
    server.says("(?s)joined.*joined")

    assert server.stop(stop) == 0
    bots.says("the host stopped the server")
    assert bots.exit_code() == 1


def test_a_server_that_stalls_for_longer_than_any_timeout_drops_nobody(server, start):
    bots = start("tickwire-bots", "--connect", server.address, "--count", 3, "--json", "-")
    server.says("(?s)(joined.*){3}")

    server.process.send_signal(signal.SIGSTOP)
    time.sleep(14)
    server.process.send_signal(signal.SIGCONT)
    assert float(server.says(r"stalled for ([\d.]+) s")[1]) > 13

    # By the time that a newcomer has come and gone, anyone dropped would be in the log.
    late = start("tickwire-bots", "--connect", server.address, "--name", "Late", "--seconds", 2)
    assert late.exit_code() == 0
    server.says("Late left")
    assert server.out.count(" left") == 1
    assert "away" not in server.out

    assert bots.stop() == 0
    assert (bots.report["joined"], bots.report["disconnects"]) == (3, 0)


def test_a_full_server_says_so_and_has_room_again_after_a_leave(start):
    server = start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--max-players", 1)
    first = start("tickwire-bots", "--connect", server.address, "--name", "First")
    server.says("First joined")

    refused = start("tickwire-bots", "--connect", server.address)
    refused.says("full")
    assert refused.exit_code() == 1

    assert first.stop() == 0
    server.says("First left")
    assert start("tickwire-bots", "--connect", server.address, "--seconds", 1).exit_code() == 0


def test_bots_pass_only_if_all_of_them_join_even_in_a_short_run(server, start):
    def bots(count):
        options = ("--count", count, "--seconds", 0.001, "--behaviour", "idle", "--json", "-")
        return start("tickwire-bots", "--connect", server.address, *options).report

    report = bots(64)
    assert (report["clients"], report["joined"], report["passed"]) == (64, 64, True)
    report = bots(65)
    assert (report["clients"], report["passed"]) == (65, False)


def test_bots_raise_their_own_open_file_limit_or_say_how(server, start):
    def bots(limits):
        options = ("--connect", server.address, "--count", 60, "--seconds", 0.001)
        return start("tickwire-bots", *options, inside=("prlimit", f"--nofile={limits}"))

    assert bots("32:4096").exit_code() == 0
    capped = bots("32:32")
    assert capped.exit_code() == 1
    assert "ulimit -n" in capped.err


def test_junk_datagrams_do_not_affect_players(server, start):
    bots = start("tickwire-bots", "--connect", server.address, "--count", 2)
    server.says("(?s)joined.*joined")

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as stray:
        for size in (0, 1, 3, 48, 1232, 1501, 5000, 60_000):
            for byte in (b"\0", b"\x8f", b"\xff"):
                stray.sendto(byte * size, ("127.0.0.1", server.port))

    assert start("tickwire-bots", "--connect", server.address, "--seconds", 1).exit_code() == 0
    assert bots.stop() == 0
    assert server.stop() == 0


@pytest.mark.parametrize("reader", ["stuck", "gone"])
def test_a_log_that_nobody_reads_stops_neither_the_game_nor_the_exit(start, tmp_path, reader):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    command = f'exec "$0" --bind 127.0.0.1 --port 0 > {pipe}'
    server = start("sh", "-c", command, BIN / "tickwire-server")

    with pipe.open() as log, pipe.open("wb", buffering=0) as filler:
        address = next(line.split()[-1] for line in log if "listening on" in line)
        os.set_blocking(filler.fileno(), False)
        while filler.write(b"x"):
            continue
        if reader == "gone":
            log.close()

        bots = start(
            *("tickwire-bots", "--connect", address, "--count", 2, "--seconds", 1, "--say", "hi"),
            *("--expect", "chat.delivered>0"),
        )
        assert bots.exit_code() == 0
        assert server.stop() == 0


def test_the_log_shows_the_game_settings(start):
    server = start(
        *("tickwire-server", "--bind", "localhost", "--port", 0, "--name", " Café\tclub "),
        *("--mode", "Sandbox", "--size", 64, "--seed", 12, "--max-players", 5),
    )
    server.says("Café club: sandbox, lands of 64 tiles, seed 12, up to 5 players")
    server.says("only this machine can join")


def test_with_no_options_it_prints_addresses_that_work(start_isolated):
    assert start_isolated("sh", "-c", TWO_ADDRESSES).exit_code() == 0
    server = start_isolated("tickwire-server")
    server.says("listening on 0.0.0.0:7777")

    addresses = server.says(r"friends can connect to (.*)\n")[1].split(" or ")
    assert sorted(addresses) == ["192.168.7.1:7777", "[fd00::7]:7777"]
    for address in addresses:
        assert (
            start_isolated("tickwire-bots", "--connect", address, "--seconds", 1).exit_code() == 0
        )


TWO_ADDRESSES = """
set -e
ip link add lan type veth peer name far
ip address add 192.168.7.1/24 dev lan
ip address add fd00::7/64 dev lan nodad
ip link set lan up
ip link set far up
until ip link show lan | grep -q 'state UP'; do sleep 0.05; done
"""


def test_an_empty_server_sleeps(server):
    server.says("listening on")
    before, began = server.cpu_seconds(), time.monotonic()
    time.sleep(2)
    # An idle server uses under 1% of a core. The margin allows for slow machines, and still
    # catches a busy loop.
    assert server.cpu_seconds() - before < 0.05 * (time.monotonic() - began)


def test_a_killed_client_that_rejoins_at_once_keeps_its_name(start, server):
    ann = ("tickwire-bots", "--connect", server.address, "--name", "Ann", "--behaviour", "idle")
    first = start(*ann)
    server.says("Ann joined")
    first.kill_group()

    start(*ann, "--say", "back")
    server.says(r"Ann left \(timed out\)\n.* Ann joined .*\n.* Ann: back\n")
    assert "Ann-2" not in server.out


def test_quiet_bots_say_only_their_greeting(start, server):
    # Both groups have the same seed, so the quiet bots would speak when the loud ones do.
    options = ("--connect", server.address, "--behaviour", "walk", "--seconds", 6, "--json", "-")
    loud = start("tickwire-bots", *options, "--count", 5, "--name", "Loud")
    quiet = start(
        "tickwire-bots", *options, "--count", 5, "--name", "Quiet", "--quiet", "--say", "hi"
    )
    assert loud.report["chat"]["expected"] > 0
    assert quiet.exit_code() == 0
    assert re.findall(r"\[chat\] Quiet[^:]*: (.*)", server.out) == ["hi"] * 5
