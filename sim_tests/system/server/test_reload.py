"""The console's reload, and --log-file."""

import signal
import subprocess

import pytest

from hosting import Host
from lan import found
from programs import BIN, eventually

LOOPBACK = ("tickwire-server", "--bind", "127.0.0.1", "--port", 0)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "server.toml").write_text('name = "Attic"\nmax-players = 1\n')
    return tmp_path / "server.toml"


def test_reload_applies_the_config_and_keeps_the_players(start, file, tmp_path):
    host = Host(start, "--config", file)
    ann = host.joined("Ann", "--json", "-")
    key = start("tickwire-admin", "--print-key").says(r"(\w+)\n")[1]
    (tmp_path / "password").write_text("open sesame")
    password = ("--password-file", tmp_path / "password")

    file.write_text(
        f'name = "Cellar"\nmax-players = 2\npassword-file = "password"\nadmin = ["{key}"]\n'
        'motd = """\n--- Hello ---\n[be, kind]"""\nsize = 64\n'
    )
    host.answers(
        "reload", "changed name, password, max-players, admin, motd; not applied.*: size\n"
    )
    eventually(lambda: host.status()["name"] == "Cellar", "the new name")
    host.bot("Bo").refuses(1, "password")
    host.joined("Cy", *password)

    file.write_text('name = "Cellar"\nport = 1\n')
    host.admin(*password, "reload").says(r"password \(there is none now\).*by flags: port")
    host.admin("status").refuses(1, "not an admin")
    assert ann.stop() == 0
    assert (ann.report["disconnects"], ann.report["resumes"]) == (0, 0)


def test_a_bad_config_changes_nothing_and_says_why(start, file):
    host = Host(start, "--config", file)
    for line, cause in {
        "max-players = 0": "server.toml:2: max-players takes",
        'admin = "Ann"': "server.toml:2: admin: expected the 64 digits",
        'password-file = "absent"': "absent",
        'password-file = "/dev/stdin"': "not a regular file",
        'motd = "1\\n2\\n3\\n4\\n5\\n6"': "at most 5 lines",
    }.items():
        file.write_text(f'name = "Cellar"\n{line}\n')
        host.answers("reload", f"not reloaded, and nothing changed: .*{cause}")

    assert host.status()["name"] == "Attic"
    host.answers("status", "0 of 1 players")


def test_the_lan_list_follows_reload_and_restart(start_isolated, file):
    options = ("--bind", "127.0.0.1", "--config", file)
    server = start_isolated("tickwire-server", *options, stdin=subprocess.PIPE)
    assert found(start_isolated, columns=5) == [["Attic", server.address, "0/1", "open", "coop"]]

    file.write_text('name = "Cellar"\n')
    server.answers("restart arena", "restarted in arena")
    server.answers("reload", "reloaded")
    assert found(start_isolated, columns=5) == [["Cellar", server.address, "0/64", "open", "arena"]]


def test_a_password_from_a_pipe_survives_a_reload(start, file):
    command = (
        'exec "$0" --bind 127.0.0.1 --port 0 --config "$1" --password-file <(echo x) <<<reload'
    )
    start("bash", "-c", command, BIN / "tickwire-server", file).says("reloaded; nothing changed")


def test_the_log_file_is_appended_to_and_reopened_on_sigusr1(start, tmp_path):
    log, rotated = tmp_path / "server.log", tmp_path / "server.log.1"
    log.write_text("yesterday\n")
    host = Host(start, "--log-file", log)

    log.rename(rotated)
    log.mkdir()
    host.server.process.send_signal(signal.SIGUSR1)
    host.says("still writing to the old one")
    host.answers("say before", "before")

    log.rmdir()
    host.server.process.send_signal(signal.SIGUSR1)
    host.says("reopened")
    assert host.server.stop(signal.SIGHUP) == 0

    assert rotated.read_text().startswith("yesterday\n")
    assert rotated.read_text().endswith("[server] before\n")
    assert "stopping: got SIGHUP" in log.read_text()


def test_sigusr1_does_not_stop_a_server_that_has_no_log_file(server):
    server.says("listening")
    server.process.send_signal(signal.SIGUSR1)
    server.says("no --log-file")
    assert server.stop() == 0
    server.says("stopping: got SIGTERM")


def test_a_failure_to_start_is_in_the_log_file(start, tmp_path):
    start(*LOOPBACK, "--log-file", tmp_path / "log", "--save", tmp_path).refuses(2, "save")
    assert "error: cannot use the save" in (tmp_path / "log").read_text()


def test_an_unusable_log_file_is_refused(start, tmp_path):
    start(*LOOPBACK, "--log-file", tmp_path).refuses(2, "cannot open the log file")
    both = ("--log-file", tmp_path / "world.db", "--save", f"{tmp_path}/./world.db")
    start(*LOOPBACK, *both).refuses(2, "the log would damage")
