"""Adds the key proof and the password proof to a hello, using the system's libsodium."""

import ctypes
import ctypes.util
import hashlib
from typing import Any

_sodium = ctypes.CDLL(ctypes.util.find_library("sodium"))
_sodium.sodium_init()


def _digest(*parts: bytes) -> bytes:
    return hashlib.sha512(b"".join(len(p).to_bytes(4, "little") + p for p in parts)).digest()


def _statement(hello: Any) -> bytes:
    return _digest(b"tickwire key", hello.game.encode(), hello.nonce, hello.token, hello.publicKey)


def _multiply(scalar: bytes, element: bytes) -> bytes:
    product = ctypes.create_string_buffer(32)
    if len(element) != 32 or _sodium.crypto_scalarmult_ristretto255(product, scalar, element):
        raise ConnectionError("the server sent an invalid password share")
    return product.raw


def prove_key(hello: Any, seed: bytes) -> None:
    public, secret, signature = (ctypes.create_string_buffer(size) for size in (32, 64, 64))
    _sodium.crypto_sign_seed_keypair(public, secret, seed)
    hello.publicKey = public.raw
    _sodium.crypto_sign_detached(signature, None, _statement(hello), ctypes.c_uint64(64), secret)
    hello.signature = signature.raw


def prove_password(hello: Any, password: str, server_share: bytes) -> None:
    """Call this after `prove_key`, because the password proof covers the public key."""
    generator, scalar = (ctypes.create_string_buffer(32) for _ in range(2))
    hashed = _digest(b"tickwire generator", password.encode())
    _sodium.crypto_core_ristretto255_from_hash(generator, hashed)
    _sodium.crypto_core_ristretto255_scalar_random(scalar)

    hello.passwordShare = _multiply(scalar.raw, generator.raw)
    shared_secret = _multiply(scalar.raw, server_share)
    hello.passwordProof = _digest(
        b"tickwire password", shared_secret, server_share, hello.passwordShare, _statement(hello)
    )
