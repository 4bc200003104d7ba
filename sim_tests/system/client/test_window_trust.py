"""Servers' keys, protocol 1 and rejoining, through the real window."""

import signal

from programs import eventually, needs_window

pytestmark = needs_window

ADDRESS = "127.0.0.1:7777"
SERVER = ["--bind", "127.0.0.1", "--mode", "sandbox", "--size", 32]


def test_the_window_rejoins_after_a_crash_and_asks_before_it_trusts_a_new_key(
    open_window, start_isolated, config, tmp_path
):
    # Each run has its own name, so that the title shows which one the window has joined.
    def serve(name, key):
        options = ("--key-file", tmp_path / key, "--password-file", tmp_path / "password")
        server = start_isolated("tickwire-server", *SERVER, "--name", name, *options)
        return server, server.says(r"fingerprint ([\da-f-]+)")[1]

    (tmp_path / "password").write_text("sesame\n")
    server, old_key = serve("First", "old")
    options = ("--name", "Ann", "--connect", ADDRESS, "--password-file", tmp_path / "password")
    window = open_window(*options, start=start_isolated)
    window.is_playing_on("First")
    window.press("p")
    window.position_of("Ann-2")
    assert f"{ADDRESS} {old_key}\n" in (config / "known-servers").read_text()

    server.stop(signal.SIGKILL)
    server, _ = serve("Second", "old")
    server.says("(?s)Ann joined.*Ann-2 joined")
    window.is_playing_on("Second")
    window.position_of("Ann-2")
    assert "no longer has your player" not in window.program.out

    assert server.stop() == 0
    server, new_key = serve("Third", "new")
    window.has_title("tickwire: different key")
    window.says(f"{new_key}, and not {old_key}")
    window.press("Right", "Return")
    window.has_title("tickwire: password")
    assert "joined" not in server.out
    assert old_key in (config / "known-servers").read_text()

    window.press("Return")
    server.says("(?s)Ann joined.*Ann-2 joined")
    window.is_playing_on("Third")
    assert old_key not in (config / "known-servers").read_text()


def test_a_released_server_is_joined_only_after_both_questions(
    open_window, start_isolated, released, config, tmp_path
):
    (tmp_path / "password").write_text("sesame\n")
    password = ("--password-file", tmp_path / "password")
    server = start_isolated(released / "tickwire-server", *SERVER, *password)
    server.says("listening")
    (config / "known-servers").write_text(f"{ADDRESS} {'a' * 32}\n")

    options = ("--name", "Ann", "--connect", ADDRESS, *password)
    strict = open_window(*options, "--require-encryption", start=start_isolated)
    strict.says("does not support encryption")
    strict.is_in_the_menu()
    assert strict.program.stop() == 0

    window = open_window(*options, start=start_isolated)
    window.has_title("tickwire: no encryption")
    window.press("Right", "Return")
    window.says("wants the password, but does not support encryption")
    eventually(lambda: ADDRESS not in (config / "known-servers").read_text(), "the key to go")
    assert "joined" not in server.out

    window.has_title("tickwire: no encryption")
    window.press("Right", "Return")
    window.says("This connection is not private")
    server.says("Ann joined")
