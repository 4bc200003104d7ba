"""Measures the reference servers, raw UDP and plain ENet, on the traffic of a tickwire run."""

import statistics
import time
from dataclasses import dataclass

from bench.process import LOAD_CORES, SERVER_CORES, CpuMeter, Process, running
from bench.real_run import MIN_DELIVERED_SHARE, SNAPSHOT_RATE, TICK_RATE, ServerRun, Window

PROGRAM = "../bench/bench-reference"
# A command's number, its view time and a word of input.
INPUT_BYTES = 16


@dataclass(frozen=True)
class ReferenceRun:
    cpu_us_per_client_s: float
    faults: list[str]


def received_per_second(process: Process, seconds: int) -> float:
    counts = [int(line) for line in process.output().splitlines() if line.isdecimal()]
    return statistics.mean(counts[-seconds:] or [0])


def run_reference(
    kind: str, clients: int, up_bytes: float, down_bytes: float, rate: float, window: Window
) -> ReferenceRun:
    workload = (clients, round(up_bytes), round(down_bytes), rate)
    with running(SERVER_CORES, PROGRAM, f"serve-{kind}", 0, *workload) as server:
        port = server.address().rpartition(":")[2]
        with running(LOAD_CORES, PROGRAM, f"load-{kind}", port, *workload) as load:
            time.sleep(window.warm_up_s)
            cpu = CpuMeter(server, load)
            time.sleep(window.measured_s)
            share, _ = cpu.shares()
            up = received_per_second(server, window.measured_s) / clients
            down = received_per_second(load, window.measured_s) / clients

    faults = []
    if up < TICK_RATE * MIN_DELIVERED_SHARE or down < rate * MIN_DELIVERED_SHARE:
        faults.append(f"the {kind} reference carried only {up:.1f} packets/s up, {down:.1f} down")
    return ReferenceRun(share * 1e6 / clients, faults)


def run_raw_udp(clients: int, measured: ServerRun, window: Window) -> ReferenceRun:
    traffic = measured.traffic
    up_bytes = traffic.bytes_up_per_s / traffic.datagrams_up_per_s
    down_bytes = traffic.bytes_down_per_s / traffic.datagrams_down_per_s
    rate = traffic.datagrams_down_per_s
    return run_reference("udp", clients, up_bytes, down_bytes, rate, window)


def run_plain_enet(clients: int, measured: ServerRun, window: Window) -> ReferenceRun:
    snapshot_bytes = measured.snapshot_bytes
    return run_reference("enet", clients, INPUT_BYTES, snapshot_bytes, SNAPSHOT_RATE, window)
