"""Adds the key proof and the password proof to a hello."""

import hashlib
import hmac
import string
import unicodedata
from typing import Any

import sodium

_CPACE = b"CPaceRistretto255"


def _sha512(data: bytes) -> bytes:
    return hashlib.sha512(data).digest()


def _digest(*parts: bytes) -> bytes:
    return _sha512(b"".join(len(part).to_bytes(4, "little") + part for part in parts))


def _leb128(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _leb128(number // 128)


def _lv(*parts: bytes) -> bytes:
    return b"".join(_leb128(len(part)) + part for part in parts)


def _statement(hello: Any, handshake_hash: bytes = b"") -> bytes:
    label = b"tickwire key 2" if handshake_hash else b"tickwire key"
    connection = handshake_hash or hello.nonce
    return _digest(label, hello.game.encode(), connection, hello.token, hello.publicKey)


def _exchange(hashed_password: bytes, server_share: bytes) -> tuple[bytes, bytes]:
    """Returns the client's share and the shared secret."""
    generator = sodium.ristretto_from_hash(hashed_password)
    scalar = sodium.ristretto_random_scalar()
    try:
        shared_secret = sodium.ristretto_multiply(scalar, server_share)
    except ValueError:
        raise ConnectionError("the server sent an invalid password share") from None
    return sodium.ristretto_multiply(scalar, generator), shared_secret


def prove_key(hello: Any, seed: bytes, handshake_hash: bytes = b"") -> None:
    """Leave out `handshake_hash` in protocol 1."""
    hello.publicKey, secret = sodium.ed25519_keys(seed)
    hello.signature = sodium.ed25519_sign(secret, _statement(hello, handshake_hash))


def prove_password_with_cpace(
    hello: Any, password: str, server_share: bytes, handshake_hash: bytes
) -> bytes:
    """Protocol 2's proof. Returns the proof that the welcome must have."""
    secret = unicodedata.normalize("NFKD", password.strip(string.whitespace)).encode()
    padding = bytes(max(0, 127 - len(_lv(_CPACE, secret))))
    hashed = _sha512(_lv(_CPACE, secret, padding, b"tickwire 2", handshake_hash))
    share, shared_secret = _exchange(hashed, server_share)

    from_server, from_client = _lv(server_share, b"server"), _lv(share, b"client")
    isk = _sha512(_lv(_CPACE + b"_ISK", handshake_hash, shared_secret) + from_server + from_client)
    mac_key = _sha512(b"CPaceMac" + handshake_hash + isk)
    hello.passwordShare, hello.passwordProof = share, hmac.digest(mac_key, from_client, "sha512")
    return hmac.digest(mac_key, from_server, "sha512")


def prove_password(hello: Any, password: str, server_share: bytes) -> None:
    """Protocol 1's proof. Call this after `prove_key`, because it covers the public key."""
    hashed = _digest(b"tickwire generator", password.strip(string.whitespace).encode())
    hello.passwordShare, shared_secret = _exchange(hashed, server_share)
    hello.passwordProof = _digest(
        b"tickwire password", shared_secret, server_share, hello.passwordShare, _statement(hello)
    )
