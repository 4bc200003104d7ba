"""Discovery, IPv6 and second addresses, between network namespaces of the test's own.

The player's machine is `start_isolated`. It has a cable to each host, and no default route.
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
    # Otherwise each IPv6 address is out of use for a second, while it looks for a duplicate.
    no_wait = f"echo 0 > /proc/sys/net/ipv6/conf/{cable}/accept_dad"
    shell(start, "\n".join([no_wait, *commands, f"ip link set {cable} up"]))


@pytest.fixture
def add_host(start, start_isolated):
    """Makes a machine with these addresses, and gives a `start` that runs on it."""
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


def found(start):
    search = start(BIN.parent / "tests/list-servers")
    assert search.exit_code() == 0, search.err
    return sorted(line.split("\t") for line in search.out.splitlines())


def check_plays(start, *addresses):
    options = ("--seconds", 0.5, "--behaviour", "idle", "--json", "-")
    for bot in [start("tickwire-bots", "--connect", address, *options) for address in addresses]:
        assert bot.exit_code() == 0, bot.err
        assert bot.report["joined"] == 1


def test_a_search_lists_each_server_on_every_network_once(start_isolated, add_host, tmp_path):
    (tmp_path / "password").write_text("secret\n")
    attic = serve(add_host("10.1.0.2/24", player=["10.1.0.1/24"]), "--name", "Attic")
    serve(
        add_host("10.2.7.2/16", "fd02::2/64", player=["10.2.0.1/16", "fd02::1/64"]),
        *("--name", "Zoë's", "--max-players", 4, "--password-file", tmp_path / "password"),
    )
    serve(start_isolated, "--name", "Here", "--bind", "127.0.0.1")
    start_isolated("tickwire-bots", "--connect", "10.1.0.2", "--behaviour", "idle")
    attic.says("joined")

    assert found(start_isolated) == [
        ["Attic", "10.1.0.2:7777", "1/64", "open"],
        ["Here", "127.0.0.1:7777", "0/64", "open"],
        ["Zoë's", "10.2.7.2:7777", "0/4", "locked"],
    ]


def test_a_server_is_found_and_joined_with_no_address_but_the_link_local(start_isolated, add_host):
    serve(add_host(player=[]))

    [(_, address, _, _)] = found(start_isolated)
    assert address.startswith("[fe80::")
    check_plays(start_isolated, address)


def test_a_host_replies_from_whichever_address_was_dialled(start_isolated, add_host):
    addresses = ("10.1.0.2/24", "10.1.0.3/24", "fd01::2/64", "fd01::3/64")
    serve(add_host(*addresses, player=["10.1.0.1/24", "fd01::1/64"]))

    # A client ignores what comes from any other.
    check_plays(start_isolated, "10.1.0.2", "10.1.0.3", "[fd01::2]", "[fd01::3]:7777")


@pytest.mark.parametrize("bind", ["10.1.0.2", "[fd01::2]"])
def test_a_name_with_both_families_is_tried_on_both(start_isolated, add_host, tmp_path, bind):
    host = add_host("10.1.0.2/24", "fd01::2/64", player=["10.1.0.1/24", "fd01::1/64"])
    serve(host, "--bind", bind)

    (tmp_path / "hosts").write_text("10.1.0.2 attic.test\nfd01::2 attic.test\n")
    (tmp_path / "host.conf").write_text("multi on\n")
    script = 'mount --bind "$0/hosts" /etc/hosts && RESOLV_HOST_CONF="$0/host.conf" exec "$@"'
    inside = [*start_isolated.keywords["inside"], "unshare", "-m", "sh", "-c", script, tmp_path]
    check_plays(functools.partial(start_isolated, inside=inside), "attic.test")
