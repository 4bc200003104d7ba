"""The server's key, --require-encryption, and how protocol 1 players are marked."""

import os

import pytest

from hosting import Host

LOOPBACK = ("tickwire-server", "--bind", "127.0.0.1", "--port", 0)


def fingerprint(server):
    return server.says(r"fingerprint (\S+)\n")[1]


def test_the_key_is_kept_in_the_config_folder_or_in_the_named_file(start, tmp_path):
    default = fingerprint(start(*LOOPBACK))
    named = fingerprint(start(*LOOPBACK, "--key-file", tmp_path / "new/key"))

    assert default != named
    assert fingerprint(start(*LOOPBACK)) == default
    assert fingerprint(start(*LOOPBACK, "--key-file", tmp_path / "new/key")) == named
    assert (tmp_path / "config/tickwire/server-key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("folder", ["", "/dev/null"])
def test_a_server_that_cannot_store_a_key_runs_on_a_temporary_one(start, folder):
    env = os.environ | {"HOME": "/dev/null", "XDG_CONFIG_HOME": folder}
    server = start(*LOOPBACK, env=env)
    server.says("warning: the key is temporary.*--key-file")

    options = ("--server-key", fingerprint(server), "--seconds", 0.2)
    assert start("tickwire-bots", "--connect", server.address, *options).exit_code() == 0
    assert fingerprint(start(*LOOPBACK, env=env)) != fingerprint(server)


def test_a_key_file_that_cannot_be_used_stops_the_server_and_is_left_alone(start, tmp_path):
    file = tmp_path / "config/tickwire/server-key"
    file.parent.mkdir(parents=True)
    file.write_text("tickwire-key 1 00")

    start(*LOOPBACK).refuses(2, f"{file}: it is damaged")
    start(*LOOPBACK, "--key-file", file).refuses(2, "it is damaged")
    start(*LOOPBACK, "--key-file", file / "below").refuses(2, "cannot use the key file")
    assert file.read_text() == "tickwire-key 1 00"


def test_protocol_1_players_are_marked(start):
    host = Host(start)
    host.joined("Old", "--protocol", 1)
    host.joined("New")

    host.says(r"Old joined from \S+ \(protocol 1, not encrypted\)\n")
    host.says(r"New joined from \S+\n")
    host.answers("players", r"Old \(.*; protocol 1, not encrypted\)\n.*New \(.*key \w{8}\)\n")
    assert [player["encrypted"] for player in host.players().values()] == [False, True]
    assert host.metrics()["unencrypted_players"] == 1


@pytest.mark.parametrize(
    ("setting", "flags", "code"),
    [("true", [], 1), ("false", [], 0), ("false", ["--require-encryption"], 1)],
)
def test_require_encryption_refuses_protocol_1(start, tmp_path, setting, flags, code):
    (tmp_path / "server.toml").write_text(f"require-encryption = {setting}\n")
    host = Host(start, "--config", tmp_path / "server.toml", *flags)

    assert host.bot("Old", "--protocol", 1, "--seconds", 0.2).exit_code() == code
    host.joined("New")
