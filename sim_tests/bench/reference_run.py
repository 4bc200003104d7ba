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


@dataclass(frozen=True)
class Flow:
    """One client's packets in one direction."""

    per_second: float
    bytes_each: float


def received_per_second(process: Process, seconds: int) -> float:
    counts = [int(line) for line in process.output().splitlines() if line.isdecimal()]
    return statistics.mean(counts[-seconds:] or [0])


def run_reference(kind: str, clients: int, up: Flow, down: Flow, window: Window) -> ReferenceRun:
    sizes = (round(up.bytes_each), round(down.bytes_each))
    workload = (clients, *sizes, up.per_second, down.per_second)
    with running(SERVER_CORES, PROGRAM, f"serve-{kind}", 0, *workload) as server:
        port = server.address().rpartition(":")[2]
        with running(LOAD_CORES, PROGRAM, f"load-{kind}", port, *workload) as load:
            time.sleep(window.warm_up_s)
            cpu = CpuMeter(server, load)
            time.sleep(window.measured_s)
            share, _ = cpu.shares()
            got_up = received_per_second(server, window.measured_s) / clients
            got_down = received_per_second(load, window.measured_s) / clients

    faults = []
    if min(got_up / up.per_second, got_down / down.per_second) < MIN_DELIVERED_SHARE:
        faults.append(
            f"the {kind} reference carried only {got_up:.1f} packets/s up, {got_down:.1f} down"
        )
    return ReferenceRun(share * 1e6 / clients, faults)


def run_raw_udp(clients: int, measured: ServerRun, window: Window) -> ReferenceRun:
    traffic = measured.traffic
    up_rate, down_rate = traffic.datagrams_up_per_s, traffic.datagrams_down_per_s
    up = Flow(min(up_rate, TICK_RATE), traffic.bytes_up_per_s / up_rate)
    down = Flow(down_rate, traffic.bytes_down_per_s / down_rate)
    return run_reference("udp", clients, up, down, window)


def run_plain_enet(clients: int, measured: ServerRun, window: Window) -> ReferenceRun:
    up, down = Flow(TICK_RATE, INPUT_BYTES), Flow(SNAPSHOT_RATE, measured.snapshot_bytes)
    return run_reference("enet", clients, up, down, window)
