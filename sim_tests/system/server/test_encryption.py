"""Protocol 2 between real programs, and against dissononce, an independent Noise library."""

import contextlib
import hashlib
import os
import select
import signal
import struct
import time

import pytest
from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

from relay import COOKIE, DATA, INITIATION, RESPONSE
from udp import address_of, connect, udp_socket

NOISE = NoiseProtocolFactory().get_noise_protocol("Noise_NX_25519_ChaChaPoly_SHA256")
ENET_ACKNOWLEDGE, ENET_CONNECT, ENET_VERIFY_CONNECT = 1, 2, 3
# The peer id, two session ids, the MTU, the window, the channels, two bandwidths, three throttle
# settings and the connect id. A connect request then has four more bytes.
ENET_CONNECT_FIELDS = struct.Struct(">HBB9I")


def new_handshake(initiator, **keys):
    handshake = NOISE.create_handshakestate()
    handshake.initialize(NOISE.pattern, initiator, b"tickwire 2", **keys)
    return handshake


def write_message(handshake, payload):
    """Returns the message, and the two ciphers if it is the last one."""
    message = bytearray()
    ciphers = handshake.write_message(payload, message)
    return bytes(message), ciphers


def fingerprint(key):
    return hashlib.sha256(key.data).digest()[:16].hex("-", 2)


def initiation(first_message, cookie=b""):
    return (bytes([INITIATION]) + first_message + cookie).ljust(128, b"\0")


def encrypt_first(cipher, connection_id, plaintext):
    header = bytes([DATA]) + connection_id + bytes(4)
    return header + cipher.encrypt_with_ad(header, plaintext)


def receive(sock, kind):
    """Returns the next datagram of that type, and its sender."""
    for _ in range(100):
        datagram, sender = sock.recvfrom(2048)
        if datagram[0] == kind:
            return datagram, sender
    pytest.fail(f"no datagram of type {kind:#x}")


def receive_enet_command(sock, cipher, connection_id, wanted):
    """Decrypts datagrams until one has that command, and returns the command's fields."""
    for _ in range(100):
        datagram, _ = receive(sock, DATA)
        assert datagram[1:4] == connection_id
        cipher.set_nonce(int.from_bytes(datagram[4:8], "little"))
        plaintext = cipher.decrypt_with_ad(datagram[:8], datagram[8:])
        # The header has a time only if its top bit is set.
        command = plaintext[4 if plaintext[0] & 0x80 else 2 :]
        if command[0] & 0x0F == wanted:
            return command[4:]
    pytest.fail(f"no ENet command {wanted}")


def enet_datagram(peer_id, command, fields, sent_time=0):
    """A datagram with one command, which is the connection's first and asks to be acknowledged."""
    return struct.pack(">HHBBH", 0x8000 | peer_id, sent_time, 0x80 | command, 0xFF, 1) + fields


def test_dissononce_connects_to_the_server(server):
    handshake = new_handshake(initiator=True)
    first, _ = write_message(handshake, b"")
    with connect(server) as sock:
        sock.send(initiation(first))
        cookie = sock.recv(2048)
        assert (cookie[0], cookie[1:9], len(cookie)) == (COOKIE, first[:8], 25)

        sock.send(initiation(first, cookie[9:]))
        response = sock.recv(2048)
        assert (response[0], response[1:9], len(response)) == (RESPONSE, first[:8], 109)
        payload = bytearray()
        sending, receiving = handshake.read_message(response[9:], payload)
        connection_id = bytes(payload[:3])

        fields = ENET_CONNECT_FIELDS.pack(0, 255, 255, 1400, 32768, 2, 0, 0, 5000, 2, 2, 0xC0FFEE)
        request = enet_datagram(0x0FFF, ENET_CONNECT, fields + bytes(4))
        sock.send(encrypt_first(sending, connection_id, request))
        reply = receive_enet_command(sock, receiving, connection_id, ENET_VERIFY_CONNECT)

    _, _, _, mtu, _, channels, *_, connect_id = ENET_CONNECT_FIELDS.unpack_from(reply)
    assert (mtu, channels, connect_id) == (1208, 2, 0xC0FFEE)
    assert server.says(r"fingerprint ([0-9a-f-]+)")[1] == fingerprint(handshake.rs)


def test_bots_connect_to_dissononce(start):
    key, connection_id, cookie = NOISE.dh.generate_keypair(), b"\x01\x02\x03", os.urandom(16)
    handshake = new_handshake(initiator=False, s=key)
    with udp_socket() as sock:
        options = ("--connect", address_of(sock), "--server-key", fingerprint(key.public))
        start("tickwire-bots", *options)
        datagram, bot = receive(sock, INITIATION)
        first = datagram[1:33]
        assert datagram == initiation(first)

        sock.sendto(bytes([COOKIE]) + first[:8] + cookie, bot)
        assert any(receive(sock, INITIATION)[0] == initiation(first, cookie) for _ in range(20))
        handshake.read_message(first, bytearray())
        second, (receiving, sending) = write_message(handshake, connection_id + b"\0")
        sock.sendto(bytes([RESPONSE]) + first[:8] + second, bot)

        request = receive_enet_command(sock, receiving, connection_id, ENET_CONNECT)
        peer_id, _, _, *settings = ENET_CONNECT_FIELDS.unpack_from(request)
        fields = ENET_CONNECT_FIELDS.pack(0, 0, 0, *settings)
        reply = enet_datagram(peer_id, ENET_VERIFY_CONNECT, fields, sent_time=4321)
        sock.sendto(encrypt_first(sending, connection_id, reply), bot)

        # The acknowledgement repeats the reply's time, so the bot has decrypted the reply.
        acknowledgement = receive_enet_command(sock, receiving, connection_id, ENET_ACKNOWLEDGE)
        assert struct.unpack_from(">HH", acknowledgement) == (1, 4321)


@pytest.mark.parametrize(("protocol", "readable"), [(1, True), (2, False)])
def test_a_capture_shows_names_and_chat_only_in_protocol_1(
    start, server, relay_to, protocol, readable
):
    relay = relay_to(server)
    # Each text fits in one word of Cap'n Proto, so packing does not split it.
    options = ("--name", "Rosalyn", "--say", "Diamond", "--protocol", protocol, "--seconds", 1)
    bots = start("tickwire-bots", "--connect", relay.address, "--behaviour", "idle", *options)

    assert bots.exit_code() == 0
    server.says("Rosalyn: Diamond")
    assert (relay.saw("Rosalyn"), relay.saw("Diamond")) == (readable, readable)


def test_a_flood_of_first_messages_harms_no_player_and_is_not_amplified(start, server):
    options = ("tickwire-bots", "--connect", server.address, "--behaviour", "walk")
    player = start(*options, "--name", "Ann", "--json", "-")
    server.says("Ann joined")
    newcomer = start(*options, "--name", "Bob", "--seconds", 0.5)

    with contextlib.ExitStack() as stack:
        # Each socket sends one size. Only 128 bytes make a whole initiation.
        sizes = {stack.enter_context(connect(server)): size for size in (9, 33, 49, 128, 128, 128)}
        replies = {sock: [] for sock in sizes}
        for _ in range(150):
            for sock, size in list(sizes.items()) * 12:
                sock.send(initiation(os.urandom(32), os.urandom(16))[:size])
            time.sleep(0.01)
            while ready := select.select(sizes, [], [], 0)[0]:
                for sock in ready:
                    replies[sock].append(sock.recv(2048))

    for sock, size in sizes.items():
        assert {(each[0], len(each)) for each in replies[sock]} == (
            {(COOKIE, 25)} if size == 128 else set()
        )
        assert len(replies[sock]) <= 150 * 12
    assert newcomer.exit_code() == 0
    assert player.stop(signal.SIGINT) == 0
    assert (player.report["disconnects"], player.report["resumes"]) == (0, 0)
