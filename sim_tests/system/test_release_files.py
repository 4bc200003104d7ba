"""Today's programs open the files of the release."""

import contextlib
import json
import re
import sqlite3
import subprocess
import tomllib

from hosting import Host
from release import extract


def rows(save):
    with contextlib.closing(sqlite3.connect(save)) as database:
        database.row_factory = sqlite3.Row
        return {
            table: [dict(row) for row in database.execute(f"SELECT * FROM {table} ORDER BY 1, 2")]
            for table in ("world", "ground", "players", "bans")
        }


def test_a_save_that_the_released_server_wrote_loses_nothing(start, released, tmp_path):
    save = tmp_path / "world.db"
    options = ("--bind", "127.0.0.1", "--port", 0, "--mode", "sandbox", "--size", 32)
    old = start(released / "tickwire-server", *options, "--save", save, stdin=subprocess.PIPE)
    digger = ("--connect", old.address, "--behaviour", "dig", "--name", "Mole", "--seconds", 1)
    assert start(released / "tickwire-bots", *digger).exit_code() == 0
    old.answers("ban 192.0.2.1: rude", "banned")
    assert old.stop() == 0
    before = rows(save)
    assert all(before.values())

    new = Host(start, "--save", save)
    new.answers("save", "saved to")
    assert new.server.stop() == 0

    after = rows(save)
    for table, old_rows in before.items():
        assert [{key: row[key] for key in old_rows[0]} for row in after[table]] == old_rows


def test_the_released_config_works_with_every_key_set(start, tmp_path):
    extract(tmp_path, "server/tickwire.toml")
    config = tmp_path / "server/tickwire.toml"
    config.write_text(re.sub(r"(?m)^#(?=\S)", "", config.read_text()).replace("tickwire", "Attic"))
    assert len(tomllib.loads(config.read_text())) == 10
    (config.parent / "password").write_text("open sesame\n")

    host = Host(start, "--config", config)
    assert host.status()["name"] == "Attic"
    host.bot("Ann").refuses(1, "the server needs a password")
    assert (config.parent / "world.db").exists()


def test_every_released_scenario_starts_with_all_its_groups(start, tmp_path):
    extract(tmp_path, "sim_tests/scenarios")
    files = sorted(tmp_path.glob("sim_tests/scenarios/*.toml"))
    assert files

    for file in files:
        # The run is too short to meet the scenario's checks.
        sim = start("tickwire-sim", file, "--seconds", 1, "--seeds", 1, "--json", "-")
        assert sim.exit_code() in (0, 1), sim.err
        groups = tomllib.loads(file.read_text())["group"]
        assert set(json.loads(sim.out)["groups"]) == {group["name"] for group in groups}
