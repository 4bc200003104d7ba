"""Runs a program on chosen cores, and measures its CPU time and memory."""

import contextlib
import ctypes
import os
import re
import signal
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

import psutil

from loss_report import launch
from loss_report.runs import MeasurementError

STOP_TIMEOUT_S = 30

# The server has one core to itself, and the load has the rest.
CORES = sorted(os.sched_getaffinity(0))
SERVER_CORES = CORES[-1:]
LOAD_CORES = CORES[:-1] or CORES


@dataclass(frozen=True)
class Process:
    program: str
    child: "subprocess.Popen[bytes]"
    out: Path
    err: Path

    def output(self) -> str:
        return self.out.read_text(errors="replace")

    def errors(self) -> str:
        return self.err.read_text(errors="replace")

    def check_running(self) -> None:
        if self.child.poll() is not None:
            raise MeasurementError(f"{self.program} ended early: {self.errors().strip()}")

    def address(self, announcement: str = "listening on") -> str:
        deadline = time.monotonic() + launch.START_TIMEOUT_S
        while not (found := re.search(rf"{announcement} (\S+:\d+)\s", self.output())):
            self.check_running()
            if time.monotonic() > deadline:
                raise MeasurementError(f"{self.program} never printed '{announcement}'")
            time.sleep(0.02)
        return found[1]

    def cpu_seconds(self) -> float:
        """All threads, kernel included. Not from psutil, whose resolution is only 10 ms."""
        self.check_running()
        clock = ctypes.c_int()
        if error := ctypes.CDLL(None).clock_getcpuclockid(self.child.pid, ctypes.byref(clock)):
            raise OSError(error, os.strerror(error))
        return time.clock_gettime(clock.value)

    def resident_mb(self) -> float:
        return float(psutil.Process(self.child.pid).memory_info().rss) / 1e6

    def stop(self) -> int:
        self.child.send_signal(signal.SIGINT)
        try:
            return self.child.wait(STOP_TIMEOUT_S)
        except subprocess.TimeoutExpired:
            raise MeasurementError(
                f"{self.program} did not stop within {STOP_TIMEOUT_S} s"
            ) from None


@contextlib.contextmanager
def running(cores: list[int], program: str, *arguments: object) -> Iterator[Process]:
    pinned = ["taskset", "--cpu-list", ",".join(map(str, cores))]
    with (
        NamedTemporaryFile() as out,
        NamedTemporaryFile() as err,
        subprocess.Popen(
            pinned + launch.child_command(program, *arguments),
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
        ) as child,
    ):
        try:
            yield Process(Path(program).name, child, Path(out.name), Path(err.name))
        finally:
            child.kill()


class CpuMeter:
    """Measures the share of a core that each process uses, from construction on."""

    def __init__(self, *processes: Process) -> None:
        self.began = time.monotonic()
        self.used = [(process, process.cpu_seconds()) for process in processes]

    def seconds(self) -> float:
        return time.monotonic() - self.began

    def shares(self) -> list[float]:
        return [(process.cpu_seconds() - before) / self.seconds() for process, before in self.used]
