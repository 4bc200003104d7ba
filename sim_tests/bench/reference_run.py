"""The floor and the baseline, each given the traffic of one of tickwire's runs."""

import statistics
import time
from dataclasses import dataclass

from bench.process import LOAD_CORES, SERVER_CORES, Process, Stopwatch, running
from bench.real_run import LEAST_SHARE, SNAPSHOT_RATE, TICK_RATE, ServerRun, Window

PROGRAM = "../bench/yardstick"
# A command's number, its view time and a word of input.
INPUT_BYTES = 16


@dataclass(frozen=True)
class YardstickRun:
    cpu_us_per_client_s: float
    faults: list[str]


def taken_per_second(process: Process, seconds: int) -> float:
    counts = [int(line) for line in process.output().splitlines() if line.isdecimal()]
    return statistics.mean(counts[-seconds:] or [0])


def run_yardstick(
    kind: str, clients: int, up_bytes: float, down_bytes: float, rate: float, window: Window
) -> YardstickRun:
    work = (clients, round(up_bytes), round(down_bytes), rate)
    with running(SERVER_CORES, PROGRAM, f"serve-{kind}", 0, *work) as server:
        port = server.address().rpartition(":")[2]
        with running(LOAD_CORES, PROGRAM, f"load-{kind}", port, *work) as load:
            time.sleep(window.warm_up_s)
            stopwatch = Stopwatch(server, load)
            time.sleep(window.measured_s)
            share, _ = stopwatch.shares()
            up = taken_per_second(server, window.measured_s) / clients
            down = taken_per_second(load, window.measured_s) / clients

    faults = []
    if up < TICK_RATE * LEAST_SHARE or down < rate * LEAST_SHARE:
        faults.append(f"the {kind} moved only {up:.1f} packets/s up and {down:.1f} down")
    return YardstickRun(share * 1e6 / clients, faults)


def run_floor(clients: int, like: ServerRun, window: Window) -> YardstickRun:
    traffic = like.traffic
    up_bytes = traffic.bytes_up_per_s / traffic.datagrams_up_per_s
    down_bytes = traffic.bytes_down_per_s / traffic.datagrams_down_per_s
    rate = traffic.datagrams_down_per_s
    return run_yardstick("floor", clients, up_bytes, down_bytes, rate, window)


def run_baseline(clients: int, like: ServerRun, window: Window) -> YardstickRun:
    snapshot_bytes = like.snapshot_bytes
    return run_yardstick("baseline", clients, INPUT_BYTES, snapshot_bytes, SNAPSHOT_RATE, window)
