"""A test LAN, built from private network namespaces.

The player's machine is `start_isolated`. It has a veth pair (a cable) to each host, and no default
route.
"""

import functools
import itertools

import pytest

from programs import BIN, eventually


def shell(start, script):
    run = start("sh", "-ec", script)
    assert run.exit_code() == 0, run.err
    return run.out


def configure(start, cable, addresses):
    commands = [f"ip address add {address} dev {cable}" for address in addresses]
    # Duplicate address detection would make each IPv6 address unusable for a second.
    no_wait = f"echo 0 > /proc/sys/net/ipv6/conf/{cable}/accept_dad"
    shell(start, "\n".join([no_wait, *commands, f"ip link set {cable} up"]))


@pytest.fixture
def add_host(start, start_isolated):
    """Creates a host with these addresses, and returns a `start` that runs programs on it."""
    numbers = itertools.count()

    def add_host(*addresses, player):
        holder = start_isolated("unshare", "-n", "sh", "-c", "echo made; exec sleep 600")
        holder.says("made")
        target = f"--target={holder.process.pid}"
        inside = [
            target if word.startswith("--target=") else word
            for word in start_isolated.keywords["inside"]
        ]
        on_host = functools.partial(start, inside=inside)

        cable = f"cable{next(numbers)}"
        shell(start_isolated, f"ip link add {cable} type veth peer eth0 netns {holder.process.pid}")
        configure(start_isolated, cable, player)
        configure(on_host, "eth0", addresses)
        for machine, end in ((start_isolated, cable), (on_host, "eth0")):
            script = f"ip link show {end}; ip address show {end} scope link -tentative"
            eventually(functools.partial(is_up, machine, script), "the cable")
        return on_host

    return add_host


def is_up(start, script):
    shown = shell(start, script)
    return "state UP" in shown and "fe80::" in shown


def serve(start, *options):
    server = start("tickwire-server", "--mode", "sandbox", "--size", 32, *options)
    server.says("listening on")
    return server


def found(start, searcher=BIN.parent / "tests/list-servers", columns=4):
    search = start(searcher)
    assert search.exit_code() == 0, search.err
    return sorted(line.split("\t")[:columns] for line in search.out.splitlines())


def check_plays(start, *addresses):
    options = ("--seconds", 0.5, "--behaviour", "idle", "--json", "-")
    for bot in [start("tickwire-bots", "--connect", address, *options) for address in addresses]:
        assert bot.exit_code() == 0, bot.err
        assert bot.report["joined"] == 1
