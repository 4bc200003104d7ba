"""Connects with protocol 2, or with protocol 1 if the server has nothing else."""

import contextlib
import time

import enet
import secure
from session import wire

ENCRYPTION_MARK = b"tickwire 2"
PROTOCOL_1_DELAY_S = 0.2
POLL_S = 0.005


def _offers_encryption(connection: enet.Connection) -> bool | None:
    """Reads the server's challenge, and leaves it for the session. None if it has not arrived."""
    packet = connection.peek()
    if packet is None:
        return None
    message = wire.ToClient.from_bytes_packed(packet)
    if message.which() != "challenge":
        next(connection.receive())  # A busy server may send helloQueued first.
        return None
    return bool(message.challenge.nonce.endswith(ENCRYPTION_MARK))


def dial(
    host: str,
    port: int,
    seconds: float,
    server_key: str | None = None,
    require_encryption: bool = False,
) -> secure.Connection | enet.Connection:
    """Waits up to `seconds` for a connection. An `enet.Connection` is not private."""
    started = time.monotonic()
    encrypted = secure.Connection(host, port, server_key)
    plain: enet.Connection | None = None
    has_protocol_2 = False

    with contextlib.ExitStack() as close_encrypted, contextlib.ExitStack() as close_plain:
        close_encrypted.callback(encrypted.close)
        while (waited := time.monotonic() - started) < seconds:
            encrypted.continue_handshake()
            if encrypted.established:
                close_encrypted.pop_all()
                return encrypted

            if has_protocol_2 or encrypted.answered:
                close_plain.close()
            elif plain is None and waited >= PROTOCOL_1_DELAY_S:
                plain = close_plain.enter_context(contextlib.closing(enet.Connection(host, port)))
            elif plain and (offer := _offers_encryption(plain)) is not None:
                has_protocol_2 = offer
                if not offer and (server_key or require_encryption):
                    raise ConnectionError("the server does not support encryption")
                if not offer:
                    close_plain.pop_all()
                    return plain
            time.sleep(POLL_S)
    raise TimeoutError(f"no handshake with {host}, port {port}, within {seconds:g} s")
