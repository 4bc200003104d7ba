"""A connection of protocol 2: the handshake, and the encryption of ENet's datagrams."""

import contextlib
import hashlib
import math
import socket
import time
from collections.abc import Iterator

import enet
import noise

INITIATION, COOKIE, RESPONSE, DATA, PATH_CHALLENGE, PATH_RESPONSE = (
    bytes([kind]) for kind in range(0x41, 0x47)
)
PROLOGUE = b"tickwire 2"
LOOPBACK = "127.0.0.1"
RESEND_S = 0.25
REPLAY_WINDOW = 512
MAX_DATAGRAMS_PER_CALL = 256


def fingerprint(server_key: bytes) -> str:
    return hashlib.sha256(server_key).digest()[:16].hex("-", 2)


def _waiting(udp: socket.socket) -> Iterator[bytes]:
    with contextlib.suppress(BlockingIOError):
        for _ in range(MAX_DATAGRAMS_PER_CALL):
            yield udp.recv(2048)


class Handshake:
    def __init__(self) -> None:
        self.cookie: bytes | None = None
        self._noise = noise.Initiator(PROLOGUE)
        self._sent_at = -math.inf

    def due_initiation(self) -> bytes | None:
        if time.monotonic() - self._sent_at < RESEND_S:
            return None
        self._sent_at = time.monotonic()
        return (INITIATION + self._noise.first_message + (self.cookie or b"")).ljust(128, b"\0")

    def take(self, datagram: bytes) -> noise.Result | None:
        kind, echo, body = datagram[:1], datagram[1:9], datagram[9:]
        if echo != self._noise.first_message[:8]:
            return None
        if kind == COOKIE and len(body) == 16:
            if self.cookie is None:
                self._sent_at = -math.inf
            self.cookie = body
        elif kind == RESPONSE and len(body) == 100:
            with contextlib.suppress(ValueError):
                return self._noise.read_second_message(body)
        return None


class Cipher:
    """Encrypts and decrypts the datagrams that follow one handshake."""

    def __init__(self, handshake: noise.Result) -> None:
        self._keys, self._connection_id = handshake, handshake.payload[:3]
        self._sent = self._highest = 0
        # Bit N is set if the counter N below the highest has been accepted.
        self._accepted = 0

    @property
    def exhausted(self) -> bool:
        return self._sent == 2**32

    def encrypt(self, kind: bytes, plaintext: bytes) -> bytes:
        counter, self._sent = self._sent, self._sent + 1
        header = kind + self._connection_id + counter.to_bytes(4, "little")
        return header + noise.encrypt(self._keys.sending_key, counter, header, plaintext)

    def decrypt(self, datagram: bytes) -> bytes | None:
        """Returns None for a datagram that is repeated, too old or not authentic."""
        header, counter = datagram[:8], int.from_bytes(datagram[4:8], "little")
        age = self._highest - counter
        if age >= REPLAY_WINDOW or (age >= 0 and self._accepted >> age & 1):
            return None
        try:
            plaintext = noise.decrypt(self._keys.receiving_key, counter, header, datagram[8:])
        except ValueError:
            return None

        if age < 0:
            self._accepted = (self._accepted << min(-age, REPLAY_WINDOW)) % 2**REPLAY_WINDOW
            self._highest, age = counter, 0
        self._accepted |= 1 << age
        return plaintext


class Connection:
    """Has the methods of `enet.Connection`. ENet talks to a socket here, on loopback.

    If `server_key` is given, only a server with that fingerprint is accepted.
    """

    def __init__(self, host: str, port: int, server_key: str | None = None) -> None:
        self.fingerprint = server_key
        self.key_is_temporary = False
        self.handshake_hash = b""
        self._server = (socket.gethostbyname(host), port)
        self._handshake = Handshake()
        self._cipher: Cipher | None = None

        self._outer, self._inner = (socket.socket(type=socket.SOCK_DGRAM) for _ in range(2))
        self._outer.setblocking(False)
        self._inner.setblocking(False)
        self._inner.bind((LOOPBACK, 0))
        self._enet = enet.Connection(LOOPBACK, self._inner.getsockname()[1], local_host=LOOPBACK)
        # Otherwise any local program could have its own datagrams encrypted and sent.
        self._inner.connect((LOOPBACK, self._enet.local_port))

    @property
    def answered(self) -> bool:
        """Whether the server has shown that it speaks protocol 2."""
        return self.established or self._handshake.cookie is not None

    @property
    def established(self) -> bool:
        return self._cipher is not None

    def dial_again(self) -> None:
        """Reconnects with a new handshake. Drops the old connection without telling the server."""
        self._handshake, self._cipher = Handshake(), None
        self._enet.dial_again()

    def send(self, channel: int, data: bytes) -> None:
        self._enet.send(channel, data)

    def continue_handshake(self) -> None:
        for datagram in _waiting(self._outer):
            if result := self._handshake.take(datagram):
                self._establish(result)
                return
        if initiation := self._handshake.due_initiation():
            self._send_datagram(initiation)

    def receive(self) -> Iterator[tuple[int, bytes]]:
        """Sends the queued packets, and yields the channel and bytes of each received packet."""
        if self._cipher is None:
            self.continue_handshake()
            return

        for datagram in _waiting(self._outer):
            plaintext = self._cipher.decrypt(datagram)
            if plaintext and datagram.startswith(DATA):
                self._inner.send(plaintext)
            elif plaintext and datagram.startswith(PATH_CHALLENGE):
                self._send_encrypted(PATH_RESPONSE, plaintext)
        yield from self._enet.receive()
        self._forward_from_enet()

    def close(self) -> None:
        self._enet.close()
        self._forward_from_enet()
        self._inner.close()
        self._outer.close()

    def _establish(self, result: noise.Result) -> None:
        found = fingerprint(result.server_key)
        if self.fingerprint not in (None, found):
            raise ConnectionError(f"the server's fingerprint is {found}, not {self.fingerprint}")
        # From now on, a resume accepts only this key.
        self.fingerprint, self.key_is_temporary = found, bool(result.payload[3] & 1)
        self.handshake_hash, self._cipher = result.handshake_hash, Cipher(result)

    def _forward_from_enet(self) -> None:
        for datagram in _waiting(self._inner):
            self._send_encrypted(DATA, datagram)

    def _send_encrypted(self, kind: bytes, plaintext: bytes) -> None:
        # With no counters left, the connection goes silent, and the session then resumes.
        if self._cipher and not self._cipher.exhausted:
            self._send_datagram(self._cipher.encrypt(kind, plaintext))

    def _send_datagram(self, datagram: bytes) -> None:
        # Sending fails while the machine changes networks. That counts as packet loss.
        with contextlib.suppress(OSError):
            self._outer.sendto(datagram, self._server)
