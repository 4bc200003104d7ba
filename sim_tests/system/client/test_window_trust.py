"""Servers' keys, protocol 1 and rejoining, through the real window."""

from programs import eventually, needs_window

pytestmark = needs_window

ADDRESS = "127.0.0.1:7777"
ATTIC = ["--bind", "127.0.0.1", "--name", "Attic", "--mode", "sandbox", "--size", 32]


def test_a_released_server_is_joined_only_after_both_questions(
    open_window, start_isolated, released, config, tmp_path
):
    (tmp_path / "password").write_text("sesame\n")
    password = ("--password-file", tmp_path / "password")
    server = start_isolated(released / "tickwire-server", *ATTIC, *password)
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
