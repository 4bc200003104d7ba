"""The Windows build of tickwire-client, driven with a keyboard."""

from lan import serve
from programs import eventually


def test_the_client_finds_a_linux_server_joins_and_chats(
    open_window, windows, start_isolated, appdata
):
    server = serve(start_isolated, "--name", "Attic")
    window = open_window("--name", "Zoë", start=windows.start)
    window.press("Down", "Right", "Return")
    window.has_title("tickwire: 1 found")
    window.press("Up", "Return")
    window.is_playing_on("Attic")

    window.chat("hello from Windows")
    server.says("Zoë: hello from Windows")
    assert (appdata / "tickwire/key").exists()
    assert "Zoë" in (appdata / "tickwire/client.toml").read_text()

    window.press("F4")
    eventually(lambda: list(appdata.glob("tickwire-link-*.toml")), "the capture")


def test_the_client_hosts_from_the_menu_with_a_password(
    open_window, windows, start_isolated, tmp_path
):
    window = open_window("--name", "Ann", start=windows.start)
    window.press("Tab", "Tab")
    window.enter("open sesame")
    window.is_playing_on("Ann's game")

    (tmp_path / "password").write_text("open sesame")
    guest = ["tickwire-bots", "--connect", "[::1]", "--seconds", 1]
    assert start_isolated(*guest, "--password-file", tmp_path / "password").exit_code() == 0
    start_isolated(*guest).refuses(1, "the server needs a password")
