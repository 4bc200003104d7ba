"""A UDP relay on loopback, which records, drops or alters what passes through it."""

import select
import threading

import pytest

from programs import eventually
from udp import address_of, udp_socket

INITIATION, COOKIE, RESPONSE, DATA, PATH_CHALLENGE, PATH_RESPONSE = range(0x41, 0x47)


def is_protocol_2(datagram):
    return INITIATION <= datagram[0] <= PATH_RESPONSE


class Relay:
    """Clients connect to `address`. The server sees a different port for each of them.

    `rewrite` is given each datagram, and returns the datagrams to forward in its place.
    """

    def __init__(self, server_port, rewrite=lambda datagram: [datagram]):
        self.server_port, self.rewrite = server_port, rewrite
        self.from_clients, self.from_server = [], []
        self._front = udp_socket()
        self.address, self.port = address_of(self._front), self._front.getsockname()[1]
        self._socket_of_client = {}
        self._change_ports, self._stop = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def change_ports(self):
        """Does what a NAT does when it forgets its mappings."""
        self._change_ports.set()

    def saw(self, text):
        return any(text.encode() in each for each in self.from_clients + self.from_server)

    def initiations(self):
        return [each for each in self.from_clients if each[0] == INITIATION]

    def handshakes(self):
        """How many handshakes clients have begun. Each has its own ephemeral key."""
        return len({each[1:33] for each in self.initiations()})

    def close(self):
        self._stop.set()
        self._thread.join()
        for sock in (self._front, *self._socket_of_client.values()):
            sock.close()

    def _run(self):
        while not self._stop.is_set():
            if self._change_ports.is_set():
                self._change_ports.clear()
                for client, old in self._socket_of_client.items():
                    self._socket_of_client[client] = udp_socket()
                    old.close()

            clients = {sock: client for client, sock in self._socket_of_client.items()}
            for sock in select.select([self._front, *clients], [], [], 0.05)[0]:
                datagram, sender = sock.recvfrom(65535)
                if sock is self._front:
                    if sender not in self._socket_of_client:
                        self._socket_of_client[sender] = udp_socket()
                    self.from_clients.append(datagram)
                    out, to = self._socket_of_client[sender], ("127.0.0.1", self.server_port)
                else:
                    self.from_server.append(datagram)
                    out, to = self._front, clients[sock]
                for each in self.rewrite(datagram):
                    out.sendto(each, to)


@pytest.fixture
def relay_to():
    """Starts a Relay to a server, which is closed when the test ends."""
    relays = []

    def relay_to(server, **options):
        relays.append(Relay(server.port, **options))
        return relays[-1]

    yield relay_to
    for relay in relays:
        relay.close()


def block_protocol_2_for_a_while(relay_to, server, start_client):
    """Returns the relay and the client, after the client has had time to choose protocol 1."""
    relay = relay_to(server, rewrite=lambda datagram: [] if is_protocol_2(datagram) else [datagram])
    client = start_client(relay)
    # Only the replies to discovery start with 0xff.
    eventually(lambda: any(each[0] != 0xFF for each in relay.from_server), "protocol 1's answer")
    so_far = len(relay.initiations())
    eventually(lambda: len(relay.initiations()) >= so_far + 6, "more initiations")
    relay.rewrite = lambda datagram: [datagram]
    return relay, client
