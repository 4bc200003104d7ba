"""A single client connection that uses the system's unmodified ENet library through ctypes."""

import ctypes
from collections.abc import Iterator
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint16, c_uint32, c_void_p

RELIABLE, UNRELIABLE = 0, 1
_DISCONNECT, _RECEIVE = 2, 3
_FLAG_RELIABLE = 1


class _Address(ctypes.Structure):
    _fields_ = (("host", c_uint32), ("port", c_uint16))


class _Host(ctypes.Structure):
    """The first fields of ENetHost."""

    _fields_ = (("socket", c_int), ("address", _Address))


class _Packet(ctypes.Structure):
    _fields_ = (("uses", c_size_t), ("flags", c_uint32), ("data", c_void_p), ("size", c_size_t))


class _Event(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("peer", c_void_p),
        ("channel", c_uint8),
        ("data", c_uint32),
        ("packet", POINTER(_Packet)),
    )


_lib = ctypes.CDLL("libenet.so.7")
for _name, _result, _arguments in (
    ("address_set_host", c_int, (c_void_p, c_char_p)),
    ("host_create", c_void_p, (c_void_p, c_size_t, c_size_t, c_uint32, c_uint32)),
    ("host_connect", c_void_p, (c_void_p, c_void_p, c_size_t, c_uint32)),
    ("host_service", c_int, (c_void_p, c_void_p, c_uint32)),
    ("packet_create", c_void_p, (c_char_p, c_size_t, c_uint32)),
    ("peer_send", c_int, (c_void_p, c_uint8, c_void_p)),
    ("peer_reset", None, (c_void_p,)),
    ("peer_disconnect_now", None, (c_void_p, c_uint32)),
):
    _function = getattr(_lib, f"enet_{_name}")
    _function.restype, _function.argtypes = _result, _arguments


def _resolve(host: str, port: int) -> object:
    address = byref(_Address(port=port))
    if _lib.enet_initialize() or _lib.enet_address_set_host(address, host.encode()):
        raise ConnectionError(f"{host} has no IPv4 address")
    return address


class Connection:
    """On its own, this is a connection of protocol 1."""

    def __init__(self, host: str, port: int, local_host: str = "0.0.0.0") -> None:
        self._address = _resolve(host, port)
        self._host = _lib.enet_host_create(_resolve(local_host, 0), 1, 2, 0, 0)
        if not self._host:
            raise ConnectionError(f"cannot open a socket on {local_host}")
        self.local_port: int = _Host.from_address(self._host).address.port
        self._peer = _lib.enet_host_connect(self._host, self._address, 2, 0)
        self._peeked: tuple[int, bytes] | None = None

    def dial_again(self) -> None:
        """Reconnects. Drops the old connection without telling the server."""
        _lib.enet_peer_reset(self._peer)
        self._peer = _lib.enet_host_connect(self._host, self._address, 2, 0)

    def send(self, channel: int, data: bytes) -> None:
        flags = _FLAG_RELIABLE if channel == RELIABLE else 0
        _lib.enet_peer_send(self._peer, channel, _lib.enet_packet_create(data, len(data), flags))

    def peek(self) -> bytes | None:
        """Returns the next packet, if one has arrived, and leaves it for `receive`."""
        self._peeked = next(self.receive(), None)
        return self._peeked[1] if self._peeked else None

    def receive(self) -> Iterator[tuple[int, bytes]]:
        """Sends the queued packets, and yields the channel and bytes of each received packet."""
        peeked, self._peeked = self._peeked, None
        if peeked:
            yield peeked

        event = _Event()
        while _lib.enet_host_service(self._host, byref(event), 0) > 0:
            if event.type == _DISCONNECT:
                raise ConnectionError(f"disconnected, with code {event.data}")
            if event.type == _RECEIVE:
                data = ctypes.string_at(event.packet.contents.data, event.packet.contents.size)
                _lib.enet_packet_destroy(event.packet)
                yield event.channel, data

    def close(self) -> None:
        _lib.enet_peer_disconnect_now(self._peer, 0)
