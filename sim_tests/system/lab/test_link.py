"""Tests tickwire-link between plain UDP sockets, as any other game would use it."""

import signal
import sys
import time

import pytest

from udp import address_of, connect, echo, udp_socket


def test_each_client_gets_its_own_answers_of_any_size(proxy, game):
    link = proxy("--link", "lan")
    messages = [b"", b"hello", bytes(range(250)) * 240]
    clients = [connect(link) for _ in messages]
    for client, message in zip(clients, messages, strict=True):
        client.send(message)

    assert len({echo(game) for _ in messages}) == 3
    assert [client.recv(65535) for client in clients] == messages
    assert link.stop(signal.SIGINT) == 0
    assert "clients: 3" in link.out
    assert link.out.count("3 received, 0 dropped (0.0%), 3 delivered (60005 bytes)") == 2


def test_each_direction_has_its_own_settings(proxy, game):
    client = connect(proxy("--link", "delay 150ms", "--down", "delay 300ms duplicate 100%"))
    sent = time.monotonic()
    client.send(b"ping")
    echo(game)
    assert time.monotonic() - sent >= 0.149
    assert [client.recv(9), client.recv(9)] == [b"ping", b"ping"]
    assert time.monotonic() - sent >= 0.449


def test_a_trace_holds_datagrams_until_its_times(proxy, game, tmp_path):
    (tmp_path / "slow").write_text("200\n")
    client = connect(proxy("--up-trace", tmp_path / "slow"))
    sent = time.monotonic()
    for _ in range(2):
        client.send(bytes(1400))
    for _ in range(2):
        game.recv(1500)
    assert time.monotonic() - sent >= 0.399


def test_a_seed_decides_what_is_lost(proxy, game):
    def survivors(seed):
        link = proxy("--link", "loss 25%", "--seed", seed)
        client = connect(link)
        for number in [*range(120), *[255] * 20]:
            client.send(bytes([number]))
        numbers = list(iter(lambda: game.recv(1)[0], 255))

        assert link.stop() == 0
        delivered = int(link.says(r"up: .* (\d+) delivered")[1])
        for _ in range(delivered - len(numbers) - 1):
            game.recv(1)
        assert "the server never answered" in link.out
        return numbers

    first = survivors(1)
    assert 75 <= len(first) <= 105
    assert survivors(1) == first
    assert survivors(2) != first


def test_one_clients_full_queue_does_not_affect_another(proxy, game):
    link = proxy("--up", "rate 8kbit limit 2")
    greedy, modest = connect(link), connect(link)
    for size in [30_000] * 2 + [10] * 18:
        greedy.send(bytes(size))
    modest.send(b"modest")
    assert game.recv(65535) == b"modest"
    assert link.stop() == 0
    assert "21 received, 18 dropped" in link.out


def test_only_the_server_can_answer(proxy, game):
    client = connect(proxy())
    client.send(b"hello")
    _, proxy_address = game.recvfrom(9)
    udp_socket().sendto(b"stranger", proxy_address)
    game.sendto(b"server", proxy_address)
    assert client.recv(9) == b"server"


def test_an_idle_client_makes_room_for_another(proxy, game):
    link = proxy("--max-clients", 1, "--idle-seconds", 2)
    first, second = connect(link), connect(link)
    first.send(b"first")
    second.send(b"too soon")
    link.says("ignoring new clients: .*--max-clients")

    link.says(f"removed idle client {address_of(first)}")
    second.send(b"second")
    assert [game.recv(9), game.recv(9)] == [b"first", b"second"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--link", "terrible"], "unknown word 'terrible'"),
        (["--up", "loss 101%"], "from 0% to 100%"),
        (["--down", "delay -1ms"], "a time from 0ms"),
        (["--up-trace", ""], "cannot read the trace"),
        (["--down-trace", "/dev/null"], "/dev/null:1: expected a time"),
    ],
)
def test_a_bad_link_is_a_usage_error(proxy, options, cause):
    proxy(*options).refuses(2, cause)


def test_it_will_not_forward_to_itself(start, game):
    address = address_of(game)
    start("tickwire-link", "--listen", address, "--to", address).refuses(2, "the proxy itself")


def test_a_port_in_use_names_the_option(start, game):
    with udp_socket() as taken:
        link = start("tickwire-link", "--listen", address_of(taken), "--to", address_of(game))
        link.refuses(1, "is in use; stop the other program or change --listen")


# A connected UDP socket accepts replies only from the address that it connected to.
CONNECT_AND_ECHO = """
import socket, sys
game = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
game.bind(("127.0.0.1", 7777))
for host in sys.argv[1:]:
    client = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, socket.SOCK_DGRAM)
    client.bind(("::1" if ":" in host else "127.0.0.1", 0))
    client.connect((host, 7778))
    client.send(b"hello")
    game.sendto(*game.recvfrom(9))
    assert client.recv(9) == b"hello"
"""


@pytest.mark.parametrize("ipv6", [True, False])
def test_on_a_wildcard_address_replies_come_from_the_address_used(start_isolated, ipv6):
    if ipv6:
        setup = "ip address add fd00::2/128 dev lo nodad"
    else:
        setup = "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6"
    assert start_isolated("sh", "-c", setup).exit_code() == 0

    start_isolated("tickwire-link", "--listen", ":7778").says("listening on 0.0.0.0:7778")
    hosts = ["127.0.0.1", "127.0.0.2", *(["::1", "fd00::2"] if ipv6 else [])]
    assert start_isolated(sys.executable, "-c", CONNECT_AND_ECHO, *hosts).exit_code() == 0
