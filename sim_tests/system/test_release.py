"""Today's programs and the released ones play together, in both directions."""

import pytest

from hosting import Host
from programs import BIN, eventually
from relay import block_protocol_2_for_a_while

LOOPBACK = ("--bind", "127.0.0.1", "--port", 0)
NOT_PRIVATE = "the connection is not private"


@pytest.fixture
def password(tmp_path):
    """The option for a password that NFKD changes. Protocol 1 must leave it as it is."""
    (tmp_path / "password").write_text("\u00f6ffne dich\n")
    return "--password-file", tmp_path / "password"


@pytest.fixture
def bots(start):
    def bots(folder, server, *options):
        options = ("--connect", server.address, "--behaviour", "idle", *options)
        return start(folder / "tickwire-bots", *options)

    return bots


@pytest.mark.parametrize("server_is_new", [True, False], ids=["new server", "released server"])
def test_new_and_released_bots_chat_behind_a_password(
    start, bots, released, password, relay_to, server_is_new
):
    server = start((BIN if server_is_new else released) / "tickwire-server", *LOOPBACK, *password)
    bots(released, server).refuses(1, "the server needs a password")

    # The released bot is a guest. Its protocol 1 lets the relay see what it says and hears.
    relay = relay_to(server)
    old = bots(released, relay, *password, "--say", "Ancient")
    server.says("Bot: Ancient")
    new = bots(BIN, server, *password, "--name", "Ann", "--say", "Current", "--seconds", 1)

    assert (new.exit_code(), old.stop()) == (0, 0)
    server.says("Ann: Current")
    assert relay.saw("Current")
    assert (NOT_PRIVATE in new.err) == (not server_is_new)


@pytest.mark.parametrize("server_is_new", [True, False], ids=["new server", "released server"])
def test_one_key_is_one_player_in_both_versions(
    start, bots, released, tmp_path, monkeypatch, server_is_new
):
    folder = BIN if server_is_new else released
    server = start(folder / "tickwire-server", *LOOPBACK, "--save", tmp_path / "world.db")

    for visits, version in enumerate([released, BIN], start=1):
        assert bots(version, server, "--name", "Ann", "--seconds", 0.1).exit_code() == 0
        eventually(lambda visits=visits: server.out.count("Ann left") == visits, "Ann to leave")

    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "someone else"))
    bots(released, server, "--name", "Ann", "--seconds", 0.1).refuses(
        1, "belongs to another player"
    )


@pytest.mark.parametrize(
    "options", [["--require-encryption"], ["--server-key", "-".join(["0123"] * 8)]], ids=str
)
def test_bots_that_need_encryption_refuse_a_released_server(
    start, bots, released, relay_to, options
):
    relay = relay_to(start(released / "tickwire-server", *LOOPBACK))

    bots(BIN, relay, "--name", "Rosalyn", *options).refuses(1, "does not support encryption")
    assert not relay.saw("Rosalyn")


def test_loss_does_not_make_new_programs_use_the_released_protocol(bots, server, relay_to):
    relay, bot = block_protocol_2_for_a_while(
        relay_to, server, lambda relay: bots(BIN, relay, "--name", "Rosalyn")
    )

    server.says("Rosalyn joined")
    assert bot.stop() == 0
    assert not relay.saw("Rosalyn")
    assert NOT_PRIVATE not in bot.err


def test_a_released_bot_is_marked_as_not_encrypted(start, bots, released):
    host = Host(start)
    bots(released, host.server, "--name", "Old")
    host.joined("New")

    eventually(lambda: "Old" in host.players(), "Old to join")
    marks = {name: player["encrypted"] for name, player in host.players().items()}
    assert marks == {"Old": False, "New": True}


def test_a_released_bot_shows_why_a_server_that_requires_encryption_refuses_it(
    start, bots, released
):
    server = start("tickwire-server", *LOOPBACK, "--require-encryption")

    bots(released, server).refuses(1, "it requires encryption")
    assert bots(BIN, server, "--seconds", 0.1).exit_code() == 0
