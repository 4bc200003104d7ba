"""The programs in a Windows console, which Wine provides when it is started on a terminal."""

import os
import pty
import re
import select

import pytest

from programs import eventually


class Terminal:
    def __init__(self, start, windows, name, *options):
        self._master, slave = pty.openpty()
        script = 'exec setsid --ctty --wait wine "$@" >&0 2>&0'
        command = [windows.path_of(name), *options]
        self.program = start("sh", "-c", script, "sh", *command, env=windows.env, stdin=slave)
        self._slave = slave
        self._shown = b""

    def shows(self, text):
        def is_shown():
            while select.select([self._master], [], [], 0)[0]:
                self._shown += os.read(self._master, 65536)
            # Wine moves the cursor for a space, and breaks long lines.
            plain = re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\s", "", self._shown.decode(errors="replace"))
            return text.replace(" ", "") in plain

        eventually(is_shown, repr(text))

    def type(self, text):
        os.write(self._master, text.encode())

    def close(self):
        os.close(self._master)
        os.close(self._slave)


@pytest.fixture
def terminal(start_isolated, windows, tmp_path):
    options = ["--bind", "127.0.0.1", "--name", "Zoë's Ω", "--save", tmp_path / "save"]
    terminal = Terminal(start_isolated, windows, "tickwire-server", *options)
    terminal.shows("listening on")
    yield terminal
    terminal.close()


def test_the_console_prints_and_reads_utf_8(terminal, start_isolated):
    terminal.shows("Zoë's Ω: coop")
    bot = start_isolated("tickwire-bots", "--connect", "127.0.0.1", "--name", "Ωμέγα")
    terminal.shows("Ωμέγα joined")

    terminal.type("kick Ωμέγα: à bientôt\r")
    assert bot.exit_code() == 1
    assert "à bientôt" in bot.err


@pytest.mark.parametrize(("option", "reply"), [("--help", "--connect"), ("--bogus", "client: ")])
def test_the_window_answers_in_the_shell_that_started_it(start_isolated, windows, option, reply):
    client = f"Z:{windows.path_of('tickwire-client')}".replace("/", "\\")
    terminal = Terminal(start_isolated, windows, "cmd", "/c", client, option)
    terminal.shows(reply)
    terminal.close()


def test_ctrl_c_tells_the_players_and_saves(terminal, start_isolated):
    bot = start_isolated("tickwire-bots", "--connect", "127.0.0.1")
    terminal.shows("joined")

    terminal.type("\x03")
    bot.says("the host stopped the server")
    terminal.shows("saved to")
    assert terminal.program.exit_code() == 0
