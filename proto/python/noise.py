"""The initiator of Noise_NX_25519_ChaChaPoly_SHA256. Short names are the specification's."""

import hashlib
import hmac
import secrets
from typing import NamedTuple

import sodium

# The name is exactly as long as a hash, so Noise neither pads nor hashes it.
PROTOCOL_NAME = b"Noise_NX_25519_ChaChaPoly_SHA256"


class Result(NamedTuple):
    payload: bytes
    server_key: bytes
    handshake_hash: bytes
    sending_key: bytes
    receiving_key: bytes


def _nonce(counter: int) -> bytes:
    return bytes(4) + counter.to_bytes(8, "little")


def encrypt(key: bytes, counter: int, associated: bytes, plaintext: bytes) -> bytes:
    return sodium.encrypt(key, _nonce(counter), associated, plaintext)


def decrypt(key: bytes, counter: int, associated: bytes, ciphertext: bytes) -> bytes:
    """Raises ValueError if the ciphertext is not authentic."""
    return sodium.decrypt(key, _nonce(counter), associated, ciphertext)


def _mix_hash(h: bytes, data: bytes) -> bytes:
    return hashlib.sha256(h + data).digest()


def _hkdf(ck: bytes, material: bytes) -> tuple[bytes, bytes]:
    key = hmac.digest(ck, material, "sha256")
    first = hmac.digest(key, b"\x01", "sha256")
    return first, hmac.digest(key, first + b"\x02", "sha256")


class Initiator:
    def __init__(self, prologue: bytes) -> None:
        self._e = secrets.token_bytes(32)
        self.first_message = sodium.x25519_public(self._e)
        self._h = PROTOCOL_NAME
        # The last part is the first message's empty payload.
        for part in (prologue, self.first_message, b""):
            self._h = _mix_hash(self._h, part)

    def read_second_message(self, message: bytes) -> Result:
        """Reads `e, ee, s, es`. Raises ValueError, and changes nothing, if it is not authentic."""
        if len(message) < 96:
            raise ValueError("the message is too short")
        re, encrypted_key, encrypted_payload = message[:32], message[32:80], message[80:]

        h = _mix_hash(self._h, re)
        ck, k = _hkdf(PROTOCOL_NAME, sodium.x25519(self._e, re))
        rs = decrypt(k, 0, h, encrypted_key)

        h = _mix_hash(h, encrypted_key)
        ck, k = _hkdf(ck, sodium.x25519(self._e, rs))
        payload = decrypt(k, 0, h, encrypted_payload)

        return Result(payload, rs, _mix_hash(h, encrypted_payload), *_hkdf(ck, b""))
