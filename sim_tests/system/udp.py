"""Plain UDP sockets on both sides of tickwire-link."""

import socket

from programs import DEADLINE_S


def udp_socket():
    sock = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    sock.bind(("127.0.0.1", 0))
    sock.settimeout(DEADLINE_S)
    return sock


def address_of(sock):
    return f"127.0.0.1:{sock.getsockname()[1]}"


def connect(link):
    client = udp_socket()
    client.connect(("127.0.0.1", link.port))
    return client


def echo(game):
    data, sender = game.recvfrom(65535)
    game.sendto(data, sender)
    return sender
