"""Tests tickwire-bots --light against a real server."""

import json
import math
import urllib.request

import pytest

from programs import eventually


@pytest.fixture
def sandbox(start):
    return start(
        *("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--http", "127.0.0.1:0"),
        *("--mode", "sandbox", "--size", 32, "--require-encryption"),
    )


def places(server):
    address = server.says(r"http on (\S+:\d+)\s")[1]
    with urllib.request.urlopen(f"http://{address}/status", timeout=10) as reply:
        return {one["name"]: (one["x"], one["z"]) for one in json.load(reply)["players"]}


# `duel` needs a view, so the light bots walk instead.
@pytest.mark.parametrize("behaviour", ["walk", "duel"])
def test_light_bots_move_and_chat_and_the_full_ones_see_them(start, sandbox, behaviour):
    bots = start(
        *("tickwire-bots", "--connect", sandbox.address, "--light", "--count", 40),
        *("--behaviour", behaviour, "--say", "hello", "--json", "-"),
    )
    sandbox.says("Bot-40: hello")
    eventually(lambda: len(places(sandbox)) == 40, "all bots to be in /status")
    began = places(sandbox)
    walkers = [f"Bot-{number}" for number in range(5, 41)]

    def all_have_moved():
        now = places(sandbox)
        walkers[:] = [name for name in walkers if math.dist(now[name], began[name]) < 3]
        return not walkers

    eventually(all_have_moved, "every light bot to walk three tiles")
    assert bots.stop() == 0

    report = bots.report
    assert (report["clients"], report["joined"], report["disconnects"]) == (40, 40, 0)
    assert report["snapshots"]["per_client_s"] > 0
    # If the light bots' snapshots counted, the mean would be at most a tenth of 39.
    assert report["snapshots"]["moving_entities"] > 4
    assert report["chat"]["delivered"] > 40


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--protocol", 1], "needs encryption"), (["--spectate"], "leave out --spectate")],
)
def test_options_that_conflict_with_light_are_refused(start, options, cause):
    start("tickwire-bots", "--connect", "127.0.0.1:1", "--light", *options).refuses(2, cause)
