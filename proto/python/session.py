"""The client side of the protocol in session.capnp. It works for any game."""

import hmac
import logging
import secrets
import socket
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

import capnp

import enet
import proofs
import secure
from records import View, to_delta_words, unwrap


def load_schema(name: str) -> Any:
    # pycapnp's own folder holds /capnp/c++.capnp.
    imports = [str(Path(capnp.__file__).parents[1])]
    return capnp.load(str(Path(__file__).resolve().parents[1] / name), imports=imports)


wire = load_schema("session.capnp")
# This many commands fit in one Pulse, even with the largest Input that a game may have.
MAX_COPIES = 12
MAX_IN_FLIGHT = 90
SILENCE_TIMEOUT_S = 2
# Protocol 2's proof of a password is sent only once, so its answer gets more time.
PASSWORD_TIMEOUT_S = 12


def ask_listing(host: str, port: int, game: str) -> Any:
    cookie = secrets.randbits(64)
    query = b"\xff\xfft?" + wire.Query.new_message(game=game, cookie=cookie).to_bytes_packed()
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.settimeout(0.25)
        for _ in range(20):
            udp.sendto(query.ljust(256, b"\0"), (host, port))
            try:
                reply = udp.recv(256)
            except TimeoutError:
                continue
            if reply.startswith(b"\xff\xfft!"):
                listing = wire.Listing.from_bytes_packed(reply[4:])
                if listing.cookie == cookie:
                    return listing
    raise ConnectionError(f"no answer from {host}, port {port}")


class Session:
    """Speaks protocol 2 on a `secure.Connection`, and protocol 1 on an `enet.Connection`."""

    def __init__(
        self,
        connection: secure.Connection | enet.Connection,
        game: str,
        hello: Any,
        password: str,
        key: bytes | None,
    ) -> None:
        self.player: int | None = None
        self.view = View()
        self._connection, self._game, self._hello = connection, game, hello
        self._password, self._key = password, key
        self._password_asked = False
        # The proof of the password that the server still has to give.
        self._awaited_proof: bytes | None = None
        self._token, self._attempt = secrets.token_bytes(16), 0
        self._received_at = time.monotonic()
        # These two are reset on each new connection.
        self._welcomed = False
        self._snapshot_at: float | None = None

        self._requests: list[bytes] = []
        self._messages_seen = self._next_message = self._commands_made = 0
        # The view time and the Input of each unacknowledged command, by command number.
        self._in_flight: dict[int, tuple[int, int]] = {}

    def receive(self) -> list[Any]:
        """Handles received packets, and returns the game's messages. Reconnects on a timeout."""
        messages = []
        for channel, packet in self._connection.receive():
            self._received_at = time.monotonic()
            if channel == enet.RELIABLE:
                messages += self._take_reliable(wire.ToClient.from_bytes_packed(packet))
            elif self._welcomed:
                self._take_snapshot(wire.Snapshot.from_bytes_packed(packet))

        if isinstance(self._connection, secure.Connection) and not self._connection.established:
            # The handshake repeats its own datagrams.
            self._received_at = time.monotonic()
        silence = time.monotonic() - self._received_at
        if self._awaited_proof:
            if silence > PASSWORD_TIMEOUT_S:
                raise TimeoutError("the server did not answer the proof of the password")
        elif silence > SILENCE_TIMEOUT_S:
            self._connection.dial_again()
            self._received_at, self._welcomed, self._snapshot_at = time.monotonic(), False, None
        return messages

    def request(self, request: Any) -> None:
        message = wire.ToServer.new_message()
        message.request = request
        self._requests.append(message.to_bytes_packed())
        if self._welcomed:
            self._connection.send(enet.RELIABLE, self._requests[-1])

    def command(self, controls: int) -> None:
        """Sends this tick's Input record and a Pulse. Call it once per tick."""
        if self.view.tick is None or self._snapshot_at is None:
            return
        if len(self._in_flight) < MAX_IN_FLIGHT:
            self._commands_made += 1
            self._in_flight[self._commands_made] = (16 * self.view.tick, controls)
            self._send_reliably([self._commands_made])

        pulse = wire.Pulse.new_message(
            hasSnapshot=True,
            snapshotTick=self.view.tick % 2**32,
            heldMs=min(int(1000 * (time.monotonic() - self._snapshot_at)), 255),
            messagesSeen=self._messages_seen % 2**16,
            copies=self._batch(list(self._in_flight)[:MAX_COPIES]),
        )
        self._connection.send(enet.UNRELIABLE, pulse.to_bytes_packed())

    def _send_reliably(self, numbers: list[int]) -> None:
        message = wire.ToServer.new_message(commands=self._batch(numbers))
        self._connection.send(enet.RELIABLE, message.to_bytes_packed())

    def _batch(self, numbers: list[int]) -> dict[str, Any]:
        times, inputs = zip(*(self._in_flight[number] for number in numbers), strict=True)
        return {
            "first": numbers[0] % 2**32,
            "count": len(numbers),
            "viewTime": times[0] % 2**32,
            "viewSlips": [later - earlier - 16 for earlier, later in pairwise(times)],
            "inputs": to_delta_words([a ^ b for a, b in pairwise((0, *inputs))]),
        }

    def _take_reliable(self, message: Any) -> list[Any]:
        try:
            kind = message.which()
        except capnp.KjException:
            kind = "unknown"  # A message from a newer version. It still counts as numbered.

        if kind == "challenge":
            self._greet(message.challenge)
        elif kind == "welcome":
            self._take_welcome(message.welcome)
        elif kind == "goodbye":
            raise ConnectionError(f"{message.goodbye.reason} {message.goodbye.text!r}")
        elif kind != "helloQueued" and self._welcomed:
            self._next_message += 1
            if self._next_message > self._messages_seen:
                self._messages_seen += 1
                return [message.message] if kind == "message" else []
        return []

    def _greet(self, challenge: Any) -> None:
        message = wire.ToServer.new_message()
        hello = message.init("hello")
        self._attempt += 1
        hello.game, hello.payload = self._game, self._hello
        hello.token, hello.attempt = self._token, self._attempt
        hello.resume, hello.messagesSeen = self.player is not None, self._messages_seen % 2**16
        self._password_asked = bool(challenge.passwordShare)
        if isinstance(self._connection, secure.Connection):
            self._prove_in_protocol_2(hello, challenge, self._connection.handshake_hash)
        else:
            self._prove_in_protocol_1(hello, challenge)
        self._connection.send(enet.RELIABLE, message.to_bytes_packed())

    def _prove_in_protocol_1(self, hello: Any, challenge: Any) -> None:
        hello.version, hello.nonce = wire.protocolVersion, challenge.nonce
        if self._key:
            proofs.prove_key(hello, self._key)
        if self._password and self._password_asked:
            proofs.prove_password(hello, self._password, challenge.passwordShare)

    def _prove_in_protocol_2(self, hello: Any, challenge: Any, handshake_hash: bytes) -> None:
        if self._awaited_proof:
            raise ConnectionError("the server asked for the password twice")
        hello.version = wire.encryptedProtocolVersion
        if self._key:
            proofs.prove_key(hello, self._key, handshake_hash)
        if self._password and self._password_asked and not hello.resume:
            self._awaited_proof = proofs.prove_password_with_cpace(
                hello, self._password, challenge.passwordShare, handshake_hash
            )

    def _take_welcome(self, welcome: Any) -> None:
        if self._awaited_proof and not hmac.compare_digest(
            self._awaited_proof, welcome.passwordProof
        ):
            raise ConnectionError("the server does not know the password")
        self._awaited_proof = None
        if self.player is None and self._password and not self._password_asked:
            logging.warning("the server asked for no password, so it may be another server")

        self.player, self._welcomed = welcome.player, True
        self._next_message = unwrap(welcome.nextMessage, 16, self._messages_seen)
        for request in self._requests[unwrap(welcome.messagesSeen, 16, len(self._requests)) :]:
            self._connection.send(enet.RELIABLE, request)
        if self._in_flight:
            self._send_reliably(list(self._in_flight))

    def _take_snapshot(self, snapshot: Any) -> None:
        if self.view.take(snapshot):
            self._snapshot_at = time.monotonic()
            applied = unwrap(snapshot.lastCommand, 32, self._commands_made)
            arrived = applied + snapshot.queuedCommands
            self._in_flight = {n: each for n, each in self._in_flight.items() if n > arrived}
