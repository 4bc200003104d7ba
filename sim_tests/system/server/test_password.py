"""The bots' password and key."""

import pytest


@pytest.fixture
def locked(start, tmp_path):
    (tmp_path / "server").write_text("open sesame\n")
    options = ("--bind", "127.0.0.1", "--port", 0, "--password-file", tmp_path / "server")
    return start("tickwire-server", *options)


def bots(start, server, *options):
    return start("tickwire-bots", "--connect", server.address, "--seconds", 0.5, *options)


def test_bots_join_with_a_password_file_saved_on_windows(start, locked, tmp_path):
    (tmp_path / "bots").write_bytes(b"\xef\xbb\xbfopen sesame\r\n")
    run = bots(start, locked, "--count", 20, "--password-file", tmp_path / "bots", "--json", "-")

    assert (run.exit_code(), run.report["joined"]) == (0, 20)


def test_bots_without_the_password_are_told_why_they_are_refused(start, locked, tmp_path):
    bots(start, locked).refuses(1, "the server needs a password")

    (tmp_path / "bots").write_text("open barley\n")
    bots(start, locked, "--password-file", tmp_path / "bots").refuses(1, "the password is wrong")
    bots(start, locked, "--password-file", tmp_path / "lost").refuses(2, "lost: No such file")

    assert locked.stop() == 0
    assert "joined" not in locked.out
    assert "sesame" not in locked.out + locked.err


def test_bots_make_and_keep_a_key_only_when_given_a_name(start, server, tmp_path):
    key = tmp_path / "config/tickwire/key"
    assert bots(start, server).exit_code() == 0
    assert not key.exists()

    assert bots(start, server, "--name", "Ann").exit_code() == 0
    assert key.read_text().startswith("tickwire-key 1 ")

    key.write_text("scribbles")
    guest = bots(start, server, "--name", "Ann")
    assert guest.exit_code() == 0
    assert f"playing as a guest: cannot use the key file {key}" in guest.err
    assert key.read_text() == "scribbles"
