import pytest

from udp import address_of, udp_socket


@pytest.fixture
def game():
    with udp_socket() as sock:
        yield sock


@pytest.fixture
def proxy(start, game):
    return lambda *options, **how: start(
        "tickwire-link", "--listen", "127.0.0.1:0", "--to", address_of(game), *options, **how
    )
