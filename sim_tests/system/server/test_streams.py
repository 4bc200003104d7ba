"""The server, when its standard streams or its limits are not the usual ones."""

import contextlib
import os
import socket
import stat

from programs import BIN, eventually

LOCAL = ["--bind", "127.0.0.1", "--port", 0]


def test_a_named_pipe_as_the_console_takes_one_writer_after_another(start, tmp_path):
    console = tmp_path / "console"
    os.mkfifo(console)
    server = start("sh", "-c", 'exec "$@" <"$0"', console, BIN / "tickwire-server", *LOCAL)

    for line in ("say one\n", "say two", "say three\n"):
        console.write_text(line)
        server.says(rf"\[server\] {line.split()[1]}\n")


def test_a_damaged_query_prints_nothing(start, server):
    # The discovery query declares a second segment, which is truncated.
    query = b"\xff\xfft?\x11\x01\x1a\x01\x01\xff\x03" + b"\x01" * 7 + b"\0"
    query += (b"\xff" + b"\x01" * 8 + b"\0") * 25 + b"\0\x09"
    with socket.socket(type=socket.SOCK_DGRAM) as sender:
        sender.sendto(query, ("127.0.0.1", server.port))
    # Once a bot has joined, the server must have read the earlier query.
    bot = start("tickwire-bots", "--connect", server.address, "--seconds", 0.1)
    assert bot.exit_code() == 0

    assert server.stop() == 0
    assert server.err == ""


def test_a_stop_that_fails_does_not_wait_for_a_blocked_pipe(start, tmp_path):
    errors, save = tmp_path / "errors", tmp_path / "world.db"
    os.mkfifo(errors)
    pipe = os.open(errors, os.O_RDWR | os.O_NONBLOCK)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(pipe, b"x")

    command = [BIN / "tickwire-server", *LOCAL, "--save", save]
    server = start("sh", "-c", 'exec "$@" 2>"$0"', errors, *command)
    server.says("listening")
    assert stat.S_IMODE(save.stat().st_mode) == 0o600
    save.unlink()

    assert server.stop() == 1
    os.close(pipe)
    eventually(lambda: list(tmp_path.glob("world.db.rescued-*")), "the copy")


def test_a_large_server_starts_under_a_limit_on_address_space(start):
    options = [*LOCAL, "--max-players", 200, "--http", "127.0.0.1:0"]
    for mebibytes in range(1060, 1140, 3):
        limit = f"--as={mebibytes << 20}"
        server = start("prlimit", limit, BIN / "tickwire-server", *options)
        server.says("http on")
        assert server.stop() == 0
