"""Runs the built programs, and waits for their output."""

import contextlib
import json
import os
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TICKWIRE_BIN", ROOT / "build/bin"))
# Only a failing test waits this long, so the timeout can allow for a loaded machine.
DEADLINE_S = 60

needs_window = pytest.mark.skipif(
    os.environ.get("TICKWIRE_CLIENT") == "0", reason="this build has no window"
)


def no_display():
    return {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}


def eventually(condition, what):
    deadline = time.monotonic() + DEADLINE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


def proc_stat(pid):
    """The process name, and the fields of /proc/PID/stat that follow it."""
    name, fields = re.fullmatch(
        r"(?s)\d+ \((.*)\) (.*)", Path(f"/proc/{pid}/stat").read_text()
    ).groups()
    return name, fields.split()


class Program:
    """A process in its own process group, whose output is collected while it runs."""

    def __init__(self, name, *arguments, inside=(), env=None, stdin=subprocess.DEVNULL):
        path = BIN / name if str(name).startswith("tickwire-") else name
        self.process = subprocess.Popen(
            [*inside, str(path), *map(str, arguments)],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=env,
            start_new_session=True,
        )
        self.out = self.err = ""
        self._readers = [
            threading.Thread(target=self._read, args=pair, daemon=True)
            for pair in (("out", self.process.stdout), ("err", self.process.stderr))
        ]
        for reader in self._readers:
            reader.start()

    def _read(self, name, pipe):
        with pipe:
            for line in pipe:
                setattr(self, name, getattr(self, name) + line)

    def says(self, pattern):
        def match():
            ended = not any(reader.is_alive() for reader in self._readers)
            found = re.search(pattern, self.out + self.err)
            assert found or not ended, f"it ended without {pattern!r}:\n{self.out}{self.err}"
            return found

        return eventually(match, repr(pattern))

    def answers(self, command, pattern):
        """Sends a console command, and waits for the pattern in the output that follows."""
        mark = len(self.out)
        print(command, file=self.process.stdin, flush=True)
        return eventually(lambda: re.search(pattern, self.out[mark:]), repr(pattern))

    @property
    def port(self):
        return int(self.says(r"listening on \S+:(\d+)")[1])

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def report(self):
        self.exit_code()
        return json.loads(self.out)

    def cpu_seconds(self):
        _, fields = proc_stat(self.process.pid)
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def cpu_seconds_at_exit(self):
        eventually(lambda: proc_stat(self.process.pid)[1][0] == "Z", "the process to exit")
        return self.cpu_seconds()

    def group(self):
        return list(self.members().values())

    def members(self):
        """The names, by pid, of this process and its descendants that are still alive."""
        names = {}
        for pid in filter(str.isdecimal, os.listdir("/proc")):
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                name, (state, _, _, session, *_) = proc_stat(pid)
                if int(session) == self.process.pid and state != "Z":
                    names[int(pid)] = name
        return names

    def exit_code(self, deadline_s=DEADLINE_S):
        code = self.process.wait(deadline_s)
        for reader in self._readers:
            reader.join(DEADLINE_S)
        return code

    def stop(self, signal_number=signal.SIGTERM):
        self.process.send_signal(signal_number)
        return self.exit_code()

    def refuses(self, code, cause):
        assert self.exit_code() == code, self.out + self.err
        assert len(self.err.splitlines()) == 1, self.err
        assert cause in self.err

    def kill_group(self):
        if self.process.poll() is None or any(reader.is_alive() for reader in self._readers):
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.exit_code()
        if self.process.stdin:
            with contextlib.suppress(BrokenPipeError):
                self.process.stdin.close()
