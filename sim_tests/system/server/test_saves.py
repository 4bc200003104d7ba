"""--save, on real servers that are stopped, killed and run out of disk."""

import contextlib
import functools
import os
import random
import shutil
import signal
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hosting import Host
from programs import eventually

KILLS = int(os.environ.get("TICKWIRE_KILLS", 5))
PARALLEL_SERVERS = 5
MAX_RUN_S = 7
# Kills later than this wait for a save first. Otherwise a server that never saved would pass.
SAVED_BY_S = 4
DIGGERS = 4
TABLES = ("world", "ground", "players", "bans")


def read(save):
    """Reads every table from a copy, so that the next server still has to recover any journal."""
    with tempfile.TemporaryDirectory() as folder:
        for file in save.parent.glob(save.name + "*"):
            shutil.copy(file, folder)
        with contextlib.closing(sqlite3.connect(Path(folder, save.name))) as database:
            database.row_factory = sqlite3.Row
            assert database.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
            return {
                table: [dict(row) for row in database.execute(f"SELECT * FROM {table}")]
                for table in TABLES
            }


def worked_tiles(saved):
    return {
        (patch["land"], patch["x"], patch["z"], tile)
        for patch in saved["ground"]
        for tile, worked in enumerate(patch["worked"])
        if worked == "1"
    }


def sandbox(start, save, *options):
    return Host(start, "--mode", "sandbox", "--save", save, *options)


def diggers(start, host, seed=1):
    bots = start(
        *("tickwire-bots", "--connect", host.server.address, "--behaviour", "dig"),
        *("--name", "mole", "--count", DIGGERS, "--seed", seed),
    )
    for number in range(1, DIGGERS + 1):
        host.says(f"mole-{number} joined")
    return bots


def record_timestamp(host):
    """Stores the time in the game as a ban's reason, so that a save's age can be measured."""
    now = time.monotonic()
    host.answers(f"ban 192.0.2.1: {now}", "banned")
    return now


def read_committed(save):
    """The newest timestamp and the worked tiles that a running server has committed."""
    with contextlib.closing(sqlite3.connect(f"file:{save}?mode=ro", 60, uri=True)) as database:
        database.row_factory = sqlite3.Row
        saved = {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in TABLES}
    return newest_timestamp(saved), worked_tiles(saved)


def newest_timestamp(saved):
    return max((float(ban["reason"]) for ban in saved["bans"]), default=0)


def wait_for_a_save(save, began, worked):
    def newer():
        stamped, dug = read_committed(save)
        return (stamped, dug) if stamped > began and dug > worked else None

    return eventually(newer, "an automatic save")


def kill_repeatedly(start, save, kill_times):
    ages, worked = [], set()
    for number, kill_time in enumerate(kill_times):
        host = sandbox(start, save)
        bots = diggers(start, host, seed=number)
        began = time.monotonic()
        while (left := began + kill_time - record_timestamp(host)) > 0.05:
            time.sleep(0.05)
        time.sleep(max(left, 0))
        stamped = 0
        if kill_time > SAVED_BY_S:
            stamped, worked = wait_for_a_save(save, began, worked)
        killed = time.monotonic()
        host.server.stop(signal.SIGKILL)
        bots.kill_group()

        saved = read(save)
        saved_at = max(began, newest_timestamp(saved))
        ages.append(killed - saved_at)
        assert saved_at >= stamped
        assert worked_tiles(saved) >= worked
        if saved_at > began:
            assert len(saved["players"]) == DIGGERS
        worked = worked_tiles(saved)

    assert sandbox(start, save).server.stop() == 0
    return ages


def test_a_killed_server_leaves_a_valid_save_with_all_committed_data(start, tmp_path):
    rng = random.Random(1)
    kill_times = [(kill + rng.random()) * MAX_RUN_S / KILLS for kill in range(KILLS)]
    rng.shuffle(kill_times)

    def ages_of(server):
        save = tmp_path / f"{server}.db"
        return kill_repeatedly(start, save, kill_times[server::PARALLEL_SERVERS])

    with ThreadPoolExecutor(PARALLEL_SERVERS) as pool:
        ages = [age for some in pool.map(ages_of, range(PARALLEL_SERVERS)) for age in some]

    print(f"{len(ages)} kills; the oldest save was {max(ages):.2f} s old")


def test_after_a_clean_stop_nothing_is_lost(start, tmp_path):
    save = tmp_path / "world.db"
    host = sandbox(start, save)
    host.joined("Ada")
    place = host.players()["Ada"]
    last = record_timestamp(host)
    assert host.server.stop() == 0
    assert read(save)["bans"][0]["reason"] == str(last)

    again = sandbox(start, save)
    again.joined("Other")
    again.joined("Ada")
    assert [again.players()["Ada"][axis] for axis in "xz"] == [place["x"], place["z"]]

    other_user = start(
        *("tickwire-bots", "--connect", again.server.address, "--name", "ada"),
        env={"XDG_CONFIG_HOME": str(tmp_path / "other_user")},
    )
    other_user.says("belongs to another player")
    assert other_user.exit_code() == 1


def test_a_save_that_cannot_be_used_is_one_line_and_exit_code_2(start, tmp_path):
    save, notes = tmp_path / "world.db", tmp_path / "notes.txt"
    notes.write_text("buy milk\n")
    sandbox(start, save)

    for file, cause in ((save, "in use by another server"), (notes, "not a tickwire save")):
        second = start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--save", file)
        second.refuses(2, f"{file}: it is {cause}")
    assert notes.read_text() == "buy milk\n"


def test_a_full_disk_is_reported_and_retried_while_play_goes_on(start, small_disk):
    disk, inside = small_disk
    host = sandbox(functools.partial(start, inside=inside), disk / "world.db")
    mounted_disk = Path(f"/proc/{host.server.process.pid}/root{disk}")
    host.answers("save", "saved to")
    with pytest.raises(OSError, match="No space"):
        (mounted_disk / "filler").write_bytes(bytes(2**20))

    diggers(start, host)
    host.answers("save", "cannot save to .*: the disk is full")
    last = record_timestamp(host)
    (mounted_disk / "filler").unlink()
    host.says("works again")
    host.answers("save", "saved to")

    # A ban's reason is stored as plain text, so this works even while the file is being written.
    assert str(last).encode() in (mounted_disk / "world.db").read_bytes()
    assert " left" not in host.server.out
