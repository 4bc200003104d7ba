"""Runs the built programs, and waits for what they say."""

import contextlib
import os
import re
import signal
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TICKWIRE_BIN", ROOT / "build/bin"))
# Only a failure waits this long, so it can be generous to a loaded machine.
DEADLINE_S = 60


def eventually(condition, what):
    deadline = time.monotonic() + DEADLINE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return result


class Program:
    """A process in a group of its own, whose output is read through pipes as it comes."""

    def __init__(self, name, *arguments, inside=(), env=None):
        path = BIN / name if str(name).startswith("tickwire-") else name
        self.process = subprocess.Popen(
            [*inside, str(path), *map(str, arguments)],
            stdin=subprocess.DEVNULL,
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

    @property
    def port(self):
        return int(self.says(r"listening on \S+:(\d+)")[1])

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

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
