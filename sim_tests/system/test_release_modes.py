"""Which game modes the released programs play with today's."""

import pytest

from hosting import Host

PLAY = ("--count", 2, "--seconds", 1.5, "--say", "hi", "--json", "-")
UPDATE = "this server is playing {}, which your version does not have; update tickwire"


def assert_played(bots):
    assert bots.exit_code() == 0
    assert bots.report["joined"] == 2
    assert bots.report["snapshots"]["per_client_s"] > 0
    assert bots.report["chat"]["delivered"] > 0


@pytest.mark.parametrize("mode", ["coop", "sandbox"])
def test_old_and_new_bots_play_together_on_either_server(start, released, mode):
    options = ("--bind", "127.0.0.1", "--port", 0, "--size", 32, "--mode", mode)
    servers = [start(name, *options) for name in ("tickwire-server", released / "tickwire-server")]
    runs = [
        start(name, "--connect", server.address, *PLAY)
        for server in servers
        for name in ("tickwire-bots", released / "tickwire-bots")
    ]

    for bots in runs:
        assert_played(bots)


@pytest.mark.parametrize("mode", ["arena", "ball"])
def test_a_released_client_is_told_to_update_for_a_new_mode(start, released, mode):
    host = Host(start, "--size", 32)
    connect = (released / "tickwire-bots", "--connect", host.server.address)
    playing = start(*connect, "--name", "Old")
    host.says("Old joined")

    host.answers(f"restart {mode}", f"restarted in {mode}")
    host.says(f"kicked 1 whose version does not have {mode}")
    for bots in (playing, start(*connect)):
        assert bots.exit_code() == 1
        assert UPDATE.format(mode) in bots.err

    host.answers("restart sandbox", "restarted in sandbox")
    assert_played(start(*connect, *PLAY))
