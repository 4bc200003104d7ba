"""The system's libsodium, through ctypes."""

import ctypes
import ctypes.util

_lib = ctypes.CDLL(ctypes.util.find_library("sodium"))
_lib.sodium_init()
_TAG_BYTES = 16


def _call(function: str, result_bytes: int, *arguments: object) -> bytes:
    """Calls a function that writes to its first argument. Raises ValueError if it fails."""
    result = ctypes.create_string_buffer(result_bytes)
    if getattr(_lib, function)(result, *arguments) != 0:
        raise ValueError(f"{function} failed")
    return result.raw


def _sized(data: bytes) -> tuple[bytes, ctypes.c_ulonglong]:
    return data, ctypes.c_ulonglong(len(data))


def x25519_public(secret: bytes) -> bytes:
    return _call("crypto_scalarmult_curve25519_base", 32, secret)


def x25519(secret: bytes, public: bytes) -> bytes:
    return _call("crypto_scalarmult_curve25519", 32, secret, public)


def encrypt(key: bytes, nonce: bytes, associated: bytes, plaintext: bytes) -> bytes:
    arguments = (None, *_sized(plaintext), *_sized(associated), None, nonce, key)
    size = len(plaintext) + _TAG_BYTES
    return _call("crypto_aead_chacha20poly1305_ietf_encrypt", size, *arguments)


def decrypt(key: bytes, nonce: bytes, associated: bytes, ciphertext: bytes) -> bytes:
    arguments = (None, None, *_sized(ciphertext), *_sized(associated), nonce, key)
    size = max(0, len(ciphertext) - _TAG_BYTES)
    return _call("crypto_aead_chacha20poly1305_ietf_decrypt", size, *arguments)


def ed25519_keys(seed: bytes) -> tuple[bytes, bytes]:
    """Returns the public key and the secret key."""
    secret = ctypes.create_string_buffer(64)
    return _call("crypto_sign_seed_keypair", 32, secret, seed), secret.raw


def ed25519_sign(secret: bytes, message: bytes) -> bytes:
    return _call("crypto_sign_detached", 64, None, *_sized(message), secret)


def ristretto_from_hash(digest: bytes) -> bytes:
    return _call("crypto_core_ristretto255_from_hash", 32, digest)


def ristretto_random_scalar() -> bytes:
    scalar = ctypes.create_string_buffer(32)
    _lib.crypto_core_ristretto255_scalar_random(scalar)
    return scalar.raw


def ristretto_multiply(scalar: bytes, element: bytes) -> bytes:
    if len(element) != 32:
        raise ValueError("a group element has 32 bytes")
    return _call("crypto_scalarmult_ristretto255", 32, scalar, element)
