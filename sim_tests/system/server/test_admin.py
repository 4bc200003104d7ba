"""tickwire-admin, and the server's --admin."""

import os

import pytest

from hosting import Host


@pytest.fixture
def own_home(tmp_path):
    """An environment with a key other than the one that the test's bots use."""
    return os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "admin")}


@pytest.fixture
def key(start, own_home):
    run = start("tickwire-admin", "--print-key", env=own_home)
    assert run.exit_code() == 0
    return run.says(r"\A([0-9a-f]{64})\n\Z")[1]


def test_an_admin_runs_commands_on_a_full_server_and_each_is_logged(start, own_home, key):
    host = Host(start, "--admin", "0" * 64, "--admin", f" {key.upper()}\r", "--max-players", 1)
    ann = host.joined("Ann")
    number = host.players()["Ann"]["id"]

    listing = host.admin("players", env=own_home)
    assert listing.exit_code() == 0
    listing.says(rf"\A1 player\n  \[{number}\] Ann \(.*\)\n\Z")

    host.admin("kick", "Bo", env=own_home).refuses(1, "nobody here is called Bo")
    host.admin("dance", env=own_home).refuses(1, "unknown command")
    host.admin("players").refuses(1, "you are not an admin")
    assert host.admin("--", "say", "--help", "-5", env=own_home).exit_code() == 0
    host.says(r"\[server\] --help -5\n")

    assert host.admin("kick", f"[{number}]", env=own_home).exit_code() == 0
    assert ann.exit_code() == 1
    host.says(rf"\[admin\] key {key[:8]}, 127.0.0.1: kick \[{number}\]\n.* kicked Ann\n")

    assert host.admin("stop", "bedtime", env=own_home).exit_code() == 0
    assert host.server.exit_code() == 0
    assert host.server.out.count(" joined") == 1


def test_the_password_and_the_fingerprint_are_checked(start, own_home, key, tmp_path):
    (tmp_path / "password").write_text("open sesame")
    password = ("--password-file", tmp_path / "password")
    host = Host(start, "--admin", key, *password)
    fingerprint = host.says(r"fingerprint (\S+)\n")[1]
    another = Host(start, "--key-file", tmp_path / "another").says(r"fingerprint (\S+)\n")[1]

    host.admin("stop", env=own_home).refuses(1, "--password-file")
    host.admin(*password, "--server-key", another, "stop", env=own_home).refuses(1, fingerprint)
    status = host.admin(*password, "--server-key", fingerprint, "status", env=own_home)
    assert status.exit_code() == 0
    assert fingerprint in status.out


def test_an_admin_named_at_the_console_is_saved(start, tmp_path):
    first = Host(start, "--save", tmp_path / "world.db")
    first.joined("Ann")
    first.answers("admin Ann", r"Ann \(key \w{8}\) is an admin, and the save keeps that")
    first.admin("save").says(r"\Asaved\n")
    first.server.kill_group()

    second = Host(start, "--save", tmp_path / "world.db")
    second.admin("unadmin", "Ann").says("no longer an admin")
    second.admin("status").refuses(1, "not an admin")


def test_a_released_server_is_refused_and_gets_no_player(start, released):
    server = start(released / "tickwire-server", "--bind", "127.0.0.1", "--port", 0)
    start("tickwire-admin", "--connect", server.address, "status").refuses(1, "protocol 1")
    assert server.stop() == 0
    assert "joined" not in server.out


def test_a_secret_key_given_as_an_admin_is_refused_and_not_shown(start, key, tmp_path):
    secret = (tmp_path / "admin/tickwire/key").read_text()
    server = start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--admin", secret)
    server.refuses(2, "--print-key")
    assert secret.split()[2] not in server.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [([], "expected a command"), (["--print-key", "stop"], "no command"), (["x" * 1001], "1000")],
)
def test_bad_usage_is_refused(start, server, words, cause):
    start("tickwire-admin", "--connect", server.address, *words).refuses(2, cause)
