"""Measures tickwire-server under load from tickwire-bots, after they join and warm up."""

import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from bench.metrics import Metrics, scrape
from bench.process import LOAD_CORES, SERVER_CORES, CpuMeter, Process, running
from loss_report.runs import Json, Run, report_value

TICK_RATE = 60
SNAPSHOT_RATE = 30
TICK_MS = 1000 / TICK_RATE
# A run is valid only if this share of its snapshots and commands arrived.
MIN_DELIVERED_SHARE = 29 / 30
JOIN_TIMEOUT_S = 30
MEMORY_INTERVAL_S = 1

Variant = TypeVar("Variant")


@dataclass(frozen=True)
class Window:
    warm_up_s: int
    measured_s: int


@dataclass(frozen=True)
class Traffic:
    """Traffic per client, as counted by the server."""

    datagrams_up_per_s: float
    datagrams_down_per_s: float
    bytes_up_per_s: float
    bytes_down_per_s: float


@dataclass(frozen=True)
class ServerRun:
    cpu_us_per_client_s: float
    load_core_share: float
    join_s: float
    tick_p50_ms: float
    tick_p99_ms: float
    resident_mb: list[float]
    traffic: Traffic
    snapshots_per_s: float
    most_missed: float
    snapshot_bytes: float
    moving_entities: float
    corrections: float
    # Why the run is invalid. Empty for a valid run.
    faults: list[str]


def land_size(clients: int) -> int:
    """The land size that gives the same player density as 1,000 clients on 192 by 192 tiles."""
    return max(round(192 * math.sqrt(clients / 1000)), 32)


def await_players(server: Process, bots: Process, clients: int) -> float:
    began = time.monotonic()
    while server.output().count(" joined ") < clients and time.monotonic() < began + JOIN_TIMEOUT_S:
        bots.check_running()
        time.sleep(0.1)
    return time.monotonic() - began


def series(seconds: list[Json], key: str) -> list[float]:
    return [report_value(second, key) or 0 for second in seconds]


def find_faults(
    report: Json, seconds: list[Json], dropped_ticks: float, traffic: Traffic
) -> list[str]:
    """Reasons why a run is invalid. A server that got or did less work must not look cheap."""
    snapshots = statistics.mean(series(seconds, "snapshots.per_client_s"))
    commands = statistics.mean(series(seconds, "commands.sent")) / report["clients"]
    late_ms = statistics.median(series(seconds, "bots.late_ms.p99"))
    bytes_sent = statistics.mean(series(seconds, "bytes_per_client_s.up"))

    faults = list(report["failures"][:1])
    if snapshots < SNAPSHOT_RATE * MIN_DELIVERED_SHARE:
        faults.append(f"clients got {snapshots:.1f} snapshots a second")
    if commands < TICK_RATE * MIN_DELIVERED_SHARE or late_ms > TICK_MS:
        faults.append(f"the bots fell behind: {commands:.1f} commands/s, {late_ms:.0f} ms late")
    if traffic.bytes_up_per_s < bytes_sent * MIN_DELIVERED_SHARE:
        faults.append(f"the server got {traffic.bytes_up_per_s / bytes_sent:.0%} of the input")
    if traffic.datagrams_up_per_s < SNAPSHOT_RATE * MIN_DELIVERED_SHARE:
        faults.append(f"the server got {traffic.datagrams_up_per_s:.1f} datagrams/s per client")
    if dropped_ticks > len(seconds) * TICK_RATE * (1 - MIN_DELIVERED_SHARE):
        faults.append(f"the server dropped {dropped_ticks:.0f} ticks")
    return faults


def traffic_of(metrics: Metrics, client_seconds: float) -> Traffic:
    names = ("received_datagrams", "sent_datagrams", "received_bytes", "sent_bytes")
    return Traffic(*(metrics.total(f"{name}_total") / client_seconds for name in names))


def run_server(
    clients: int,
    behaviour: str,
    size: int,
    window: Window,
    protocol: int = 2,
    record: Path | None = None,
    light: bool = False,
) -> ServerRun:
    server_options = ["--bind", "127.0.0.1", "--port", 0, "--http", "127.0.0.1:0", "--seed", 1]
    server_options += ["--mode", "sandbox", "--size", size, "--max-players", clients]
    server_options += ["--record", record] if record else []
    bot_options = ["--count", clients, "--behaviour", behaviour, "--timeline", "--json", "-"]
    bot_options += ["--protocol", protocol] + (["--light"] if light else [])

    with (
        running(SERVER_CORES, "tickwire-server", *server_options) as server,
        running(LOAD_CORES, "tickwire-bots", "--connect", server.address(), *bot_options) as bots,
    ):
        join_s = await_players(server, bots, clients)
        time.sleep(window.warm_up_s)

        before = scrape(server.address("http on"))
        cpu = CpuMeter(server, bots)
        resident_mb = []
        while cpu.seconds() < window.measured_s:
            time.sleep(MEMORY_INTERVAL_S)
            resident_mb.append(server.resident_mb())
        server_share, load_share = cpu.shares()
        metrics = scrape(server.address("http on")).since(before)

        report = Run.read(bots.program, bots.stop(), bots.output(), bots.errors()).reports[0]

    seconds = report["timeline"][-window.measured_s :]
    # /metrics lags slightly behind the server, so measure its time span by its own tick counts.
    dropped_ticks = metrics.total("dropped_ticks_total")
    client_ticks = metrics.total("client_ticks_total") + dropped_ticks * clients
    traffic = traffic_of(metrics, client_ticks / TICK_RATE)
    return ServerRun(
        cpu_us_per_client_s=server_share * 1e6 / clients,
        load_core_share=load_share,
        join_s=join_s,
        tick_p50_ms=metrics.tick_ms(50),
        tick_p99_ms=metrics.tick_ms(99),
        resident_mb=resident_mb,
        traffic=traffic,
        snapshots_per_s=statistics.mean(series(seconds, "snapshots.per_client_s")),
        most_missed=max(series(seconds, "snapshots.most_missed")),
        snapshot_bytes=statistics.mean(series(seconds, "snapshots.mean_bytes")),
        moving_entities=statistics.mean(series(seconds, "snapshots.moving_entities")),
        corrections=report["prediction"]["corrections"],
        faults=find_faults(report, seconds, dropped_ticks, traffic),
    )


def run_pairs(
    variants: tuple[Variant, Variant], rounds: int, run: Callable[[Variant], ServerRun]
) -> list[dict[Variant, ServerRun]]:
    """One run of each variant per round. The order alternates, so that drift favours neither."""
    orders = [variants[::-1] if number % 2 else variants for number in range(rounds)]
    return [{variant: run(variant) for variant in order} for order in orders]
