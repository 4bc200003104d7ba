"""Tests that Windows and Linux programs can play in the same game."""

import json
import sqlite3
import subprocess

import pytest

from lan import check_plays, found, serve
from programs import BIN, ROOT

LIST_SERVERS = ROOT / "build/windows/tests/list-servers.exe"


@pytest.fixture
def systems(start_isolated, windows):
    return {"linux": start_isolated, "windows": windows.start}


@pytest.fixture(params=["linux-windows", "windows-linux"])
def pair(request, systems):
    """The `start` functions of Linux and Windows, in each order."""
    return [systems[name] for name in request.param.split("-")]


def stop(server):
    server.answers("stop", "stopped after")
    assert server.exit_code() == 0


@pytest.mark.parametrize("address", ["127.0.0.1", "[::1]"])
def test_each_plays_on_the_others_server_with_a_password_under_loss(pair, tmp_path, address):
    host, guest = pair
    password = tmp_path / "mot de passe ü 密码.txt"
    password.write_bytes("\ufeffsésame\r\n".encode())
    server = serve(host, "--bind", address, "--password-file", password)
    # The link runs on the guest's system, so that both builds of tickwire-link get tested.
    link = guest("tickwire-link", "--listen", "127.0.0.1:0", "--to", address, "--link", "awful")

    options = ["--count", 4, "--seconds", 6, "--behaviour", "walk", "--json", "-"]
    options += ["--name", "Zoë", "--say", "Ωμέγα 你好", "--expect", "prediction.corrections == 0"]
    bots = guest("tickwire-bots", "--connect", link.address, "--password-file", password, *options)
    assert bots.exit_code() == 0, bots.err
    assert bots.report["joined"] == 4
    server.says(r"Zoë\S*: Ωμέγα 你好")

    guest("tickwire-bots", "--connect", address).refuses(1, "the server needs a password")


def test_a_save_and_a_key_move_to_the_other_system(pair, tmp_path, appdata, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(appdata))
    save = tmp_path / "Sauvegardé 存档.db"
    options = ["--bind", "127.0.0.1", "--save", save]
    dig = ["--connect", "127.0.0.1", "--name", "Zoë", "--behaviour", "dig", "--seconds", 2]

    def ground():
        with sqlite3.connect(save) as database:
            return database.execute("SELECT * FROM ground").fetchall()

    grounds = []
    for start in pair:
        server = start("tickwire-server", "--size", 32, *options, stdin=subprocess.PIPE)
        server.says("listening")
        if grounds:
            server.says("Sauvegardé 存档.db: players 1")
            server.answers("save", "saved to")
            assert ground() == grounds[0]
        start("tickwire-server", "--port", 0, *options).refuses(2, "in use by another server")

        # The name belongs to the key that the first system made.
        assert start("tickwire-bots", *dig).exit_code() == 0
        stop(server)
        grounds.append(ground())
    assert grounds[0] != grounds[1]
    assert (appdata / "tickwire/key").read_text().startswith("tickwire-key 1 ")


def test_windows_finds_and_joins_servers_on_its_networks(start_isolated, add_host, boot_windows):
    serve(add_host("10.1.0.2/24", player=["10.1.0.1/24"]), "--name", "Attic")
    serve(add_host("10.2.7.2/16", "fd02::2/64", player=["10.2.0.1/16", "fd02::1/64"]))
    windows = boot_windows(start_isolated)

    assert found(windows.start, LIST_SERVERS) == [
        ["Attic", "10.1.0.2:7777", "0/64", "open"],
        ["tickwire", "10.2.7.2:7777", "0/64", "open"],
    ]
    check_plays(windows.start, "10.1.0.2", "[fd02::2]")


@pytest.mark.parametrize("bind", ["all", "0.0.0.0"])
def test_a_windows_server_is_found_and_joined(start_isolated, add_host, boot_windows, bind):
    host = add_host(
        "10.1.0.2/24", "10.1.0.3/24", "fd01::2/64", player=["10.1.0.1/24", "fd01::1/64"]
    )
    server = serve(boot_windows(host).start, "--name", "Zoë's", "--bind", bind)
    server.says("friends can connect to 10.1.0.2:7777 or 10.1.0.3:7777")
    server.says("If Windows Firewall asks")

    assert found(start_isolated) == [["Zoë's", "10.1.0.2:7777", "0/64", "open"]]
    # Do not try the second address, because Wine ignores the source address that a reply asks for.
    check_plays(start_isolated, "10.1.0.2", *(["[fd01::2]"] if bind == "all" else []))


def test_a_windows_server_answers_http(start_isolated, windows):
    server = serve(windows.start, "--bind", "127.0.0.1", "--http", "all:9777")
    start_isolated("tickwire-bots", "--connect", "127.0.0.1", "--name", "Zoë")
    server.says("Zoë joined")

    def get(url):
        script = "import sys, urllib.request as u; print(u.urlopen(sys.argv[1]).read().decode())"
        client = start_isolated("python3", "-c", script, url, env={"LC_ALL": "C.UTF-8"})
        assert client.exit_code() == 0, client.err
        return client.out

    assert json.loads(get("http://127.0.0.1:9777/status"))["players"][0]["name"] == "Zoë"
    assert "tickwire_sent_bytes_total " in get("http://[::1]:9777/metrics")
    assert get("http://127.0.0.1:9777/healthz").startswith("ok")

    windows.start("tickwire-server").refuses(1, "port 7777 is in use")
    second = windows.start("tickwire-server", "--port", 0, "--http", "all:9777")
    second.refuses(1, "TCP port 9777 is in use")


def test_windows_tanks_play_on_linux_for_a_minute_with_no_correction(start_isolated, windows):
    server = start_isolated(BIN.parent / "examples/tanks-server", "127.0.0.1:0")
    tanks = windows.start(
        ROOT / "build/windows/examples/tanks-bots.exe", server.address, "bad", 6, 60
    )
    assert tanks.exit_code(180) == 0
    assert "held   prediction.corrections == 0" in tanks.out
