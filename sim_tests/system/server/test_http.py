"""tickwire-server --http."""

import contextlib
import itertools
import os
import socket
import sys

import pytest

from commands import run
from hosting import Host
from programs import eventually


@pytest.fixture
def host(start):
    return Host(start, "--mode", "sandbox", "--name", 'Café "<b>"', "--max-players", 2)


def test_status_lists_players_and_positions(host):
    name = 'Zoë "\\ <i>'
    bot = host.joined(name, "--link", "delay 40ms")

    eventually(lambda: 80 <= host.players()[name]["rtt_ms"] < 200, "the round trip")
    status = host.status()
    (player,) = status["players"]
    assert status["name"] == 'Café "<b>"'
    assert list(player) == ["id", "name", "land", "x", "z", "rtt_ms", "encrypted"]
    assert player["land"] == "meadows"
    assert [player["x"], player["z"]] == pytest.approx([64, 64], abs=16)

    bot.stop()
    eventually(lambda: not host.players(), "an empty list")
    assert host.status()["tick"] > status["tick"]


def test_metrics_follow_the_game(host):
    empty = host.metrics()
    assert (empty["players meadows"], empty["sent_bytes_total"], empty["max_players"]) == (0, 0, 2)
    assert not [name for name in empty if name.startswith(("round_trip", "save_age"))]

    host.joined("Ann", "--say", "hello", "--link", "delay 50ms loss 20%")
    host.joined("Bob")
    assert host.bot("Late").exit_code() == 1

    metrics = host.wait_for_metrics(
        lambda metrics: (
            metrics["chat_lines_total said"] == 1
            and metrics["refusals_total full"] == 1
            and metrics["snapshots_per_second"] == 30
            and 0.1 < metrics["up_loss_ratio worst"] < 0.3
            and 0.1 < metrics["down_loss_ratio worst"] < 0.3
            and 0.1 <= metrics["round_trip_seconds worst"] < 0.3
        )
    )
    assert (metrics["players meadows"], metrics["players ashlands"]) == (2, 0)
    assert metrics["refusals_total wrong_password"] == 0
    assert metrics["commands_total applied"] > metrics["commands_total skipped"]
    assert metrics["client_ticks_total"] > metrics["starved_client_ticks_total"]
    for direction in ("sent", "received"):
        assert (
            10
            < metrics[f"{direction}_bytes_total"] / metrics[f"{direction}_datagrams_total"]
            < 1232
        )


def test_each_tick_is_timed_once_into_fine_buckets(host):
    # A player's datagrams wake the server between ticks too.
    host.joined("Ann")
    metrics = host.wait_for_metrics(lambda metrics: metrics["received_datagrams_total"] > 60)
    stale = host.status()["tick"]
    ticks = eventually(lambda: (tick := host.status()["tick"]) > stale and tick, "a newer copy")
    assert 0 < metrics["tick_seconds_count"] <= ticks
    assert metrics["tick_seconds_sum"] > 0

    bounds = [float(name.split()[1]) for name in metrics if name.startswith("tick_seconds_bucket")]
    typical = [bound for bound in bounds if 0.00015 < bound < 0.025]
    assert max(b / a for a, b in itertools.pairwise(typical)) <= 1.251


def test_other_requests_are_refused(host):
    assert host.request("/healthz") == (200, "ok\n")
    assert host.request("/healthz?from=test", "HEAD") == (200, "")
    code, text = host.request("/")
    assert (code, text.split()[-3:]) == (404, ["/healthz", "/metrics", "/status"])
    assert host.request("/status", "POST")[0] == 405


def test_bad_http_clients_delay_neither_other_clients_nor_the_exit(host):
    with contextlib.ExitStack() as stack:

        def send(data):
            connection = socket.create_connection(("127.0.0.1", host.http_port), timeout=60)
            stack.enter_context(connection).sendall(data)
            return connection

        for _ in range(20):
            send(b"GET /sta")
        # An oversized request gets an error or is dropped, without waiting for the rest of it.
        with contextlib.suppress(ConnectionError):
            assert b" 200 " not in send(b"GET /status HTTP/1.1\r\nA: " + b"a" * 40_000).recv(100)

        assert host.request("/healthz")[0] == 200
        assert host.server.stop() == 0


def test_slow_connections_block_nobody_and_are_closed(host):
    def is_closed(connection):
        try:
            connection.send(b"a")
            return connection.recv(100) == b""
        except BlockingIOError:
            return False
        except ConnectionError:
            return True

    with contextlib.ExitStack() as stack:
        slow = []
        for number in range(300):
            source = (f"127.0.1.{number // 30 + 1}", 0)
            connection = socket.create_connection(("127.0.0.1", host.http_port), 60, source)
            stack.enter_context(connection).sendall(b"GET /healthz HTTP/1.1\r\nA: ")
            connection.setblocking(False)
            slow.append(connection)

        assert host.request("/healthz")[0] == 200
        assert not is_closed(slow[-1]), "the answer waited for their deadline"
        eventually(lambda: all(map(is_closed, slow)), "their deadline")


NO_IPV6 = """
#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
int socket(int family, int type, int protocol) {
  if (family != AF_INET6) return syscall(SYS_socket, family, type, protocol);
  errno = EAFNOSUPPORT;
  return -1;
}
"""


def test_all_addresses_means_ipv4_on_a_kernel_without_ipv6(start_isolated, tmp_path):
    (tmp_path / "no_ipv6.c").write_text(NO_IPV6)
    run("gcc", "-shared", "-fPIC", "no_ipv6.c", "-o", "no_ipv6.so", cwd=tmp_path)
    env = {**os.environ, "LD_PRELOAD": str(tmp_path / "no_ipv6.so")}

    start_isolated("tickwire-server", "--http", "all:9777", env=env).says("http on")
    start_isolated(sys.executable, "-c", FETCH, "127.0.0.1:9777").says("^200")
    start_isolated(sys.executable, "-c", FETCH, "[::1]:9777").says("refused")


def test_an_http_port_in_use_is_reported(host, start):
    address = f"127.0.0.1:{host.http_port}"
    second = start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--http", address)
    second.refuses(1, f"TCP port {host.http_port} is in use")


FETCH = """
import http.client, sys
connection = http.client.HTTPConnection(sys.argv[1])
connection.request("GET", "/healthz")
print(connection.getresponse().status)
"""


def test_http_is_off_unless_asked_for_and_then_serves_both_families(start_isolated):
    plain = start_isolated("tickwire-server")
    plain.says("listening on")
    listeners = start_isolated("ss", "--tcp", "--listening", "--no-header")
    assert (listeners.exit_code(), listeners.out) == (0, "")

    start_isolated("tickwire-server", "--port", 0, "--http", "all:9777").says("http on")
    for address in ("127.0.0.1:9777", "[::1]:9777"):
        start_isolated(sys.executable, "-c", FETCH, address).says("^200")
    start_isolated("tickwire-server", "--port", 0, "--http", "192.168.7.1:1").refuses(
        1, "192.168.7.1:1: Cannot assign"
    )
