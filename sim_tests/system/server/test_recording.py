"""tickwire-server --record: what the file holds after a stop, a crash and a full disk."""

import functools
import signal
from pathlib import Path

import pytest

from hosting import Host
from programs import eventually

TICK_RATE = 60


@pytest.fixture
def read(start):
    """The report on a replay, or an empty one if it cannot be played."""

    def read(file):
        run = start("tickwire-sim", "--replay", file, "--json", "-")
        return run.report if run.exit_code() == 0 else {}

    return read


def recording(start, file, *options):
    return Host(start, "--mode", "sandbox", "--record", file, *options)


def start_walkers(start, host, count):
    options = ["--count", count, "--behaviour", "walk"]
    start("tickwire-bots", "--connect", host.server.address, *options)


def check_that_play_goes_on(host):
    visitor = host.bot("Late", "--seconds", 1, "--expect", "snapshots.per_client_s>20")
    assert visitor.exit_code() == 0


def test_a_replay_has_world_chat_but_no_whisper_or_party_name(start, read, tmp_path):
    file = tmp_path / "game.replay"
    host = recording(start, file)
    host.joined("Ada", "--say", "/party join " + "q" * 16)
    host.joined("Bo", "--say", "/w Ada " + "w" * 64)
    host.joined("Cy", "--say", "x" * 64)
    host.says("Cy: xxx")
    assert host.server.stop() == 0

    assert read(file).items() >= {"players": 3, "complete": True}.items()
    # Packing may split a text, but only at every eighth byte.
    assert b"x" * 8 in file.read_bytes()
    assert b"w" * 8 not in file.read_bytes()
    assert b"q" * 8 not in file.read_bytes()


def test_kill_9_costs_only_the_last_seconds_and_a_restart_keeps_the_file(start, read, tmp_path):
    file = tmp_path / "game.replay"
    host = recording(start, file)
    start_walkers(start, host, 1)
    eventually(lambda: read(file).get("players") == 1, "the player to be in the file")
    eventually(lambda: host.status()["tick"] > 5 * TICK_RATE, "five seconds of play")
    played_s = host.status()["tick"] / TICK_RATE
    host.server.stop(signal.SIGKILL)

    crashed = read(file)
    assert crashed["seconds"] > played_s - 3
    assert not crashed["complete"]

    restarted = recording(start, file)
    eventually(lambda: restarted.status()["tick"] > 10, "the game to begin")
    assert restarted.server.stop() == 0
    assert read(tmp_path / "game.1.replay") == crashed
    assert read(file).items() >= {"players": 0, "complete": True}.items()


def test_a_full_disk_ends_the_recording_while_play_goes_on(start, read, small_disk):
    disk, inside = small_disk
    host = recording(functools.partial(start, inside=inside), disk / "game.replay")
    mounted_disk = Path(f"/proc/{host.server.process.pid}/root{disk}")
    file = mounted_disk / "game.replay"
    start_walkers(start, host, 16)
    eventually(lambda: read(file).get("players") == 16, "the players to be in the file")
    recorded_s = read(file)["seconds"]
    with pytest.raises(OSError, match="No space"):
        (mounted_disk / "filler").write_bytes(bytes(2**20))

    host.says("the recording has stopped: .*No space left on device")
    check_that_play_goes_on(host)
    assert read(file)["seconds"] >= recorded_s
    assert not read(file)["complete"]


def test_a_server_starts_even_if_it_can_write_nothing(start, tmp_path):
    limited = functools.partial(start, inside=["prlimit", "--fsize=100"])
    host = recording(limited, tmp_path / "game.replay")

    host.says("the recording has stopped: .*File too large")
    check_that_play_goes_on(host)


def test_a_server_that_cannot_start_leaves_the_replay_alone(start, read, tmp_path):
    file = tmp_path / "game.replay"
    host = recording(start, file)
    eventually(lambda: read(file), "the first frame")

    options = ["--bind", "127.0.0.1", "--port", host.server.port, "--record", file]
    start("tickwire-server", *options).refuses(1, "in use")
    assert list(tmp_path.glob("*.replay")) == [file]


def test_a_file_that_is_not_a_replay_is_not_overwritten(start, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("buy milk\n")

    server = start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--record", notes)
    server.refuses(2, "that file exists, and is not a replay")
    assert notes.read_text() == "buy milk\n"
