"""Discovery, IPv6 and second addresses, tested between private network namespaces."""

import functools
import re

import pytest

from lan import check_plays, found, serve, shell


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


def test_a_search_finds_a_server_through_the_players_stateful_firewall(start_isolated, add_host):
    serve(add_host("10.1.200.7/16", player=["10.1.0.1/16"]), "--name", "Attic")
    # The default of ufw and firewalld: admit only replies, and what IPv6 needs to work.
    rules = """table inet firewall { chain input {
        type filter hook input priority 0; policy drop;
        ct state established,related accept; iif lo accept; meta l4proto icmpv6 accept;
        udp sport 7777 counter drop; }; }"""
    shell(start_isolated, f"nft '{rules}'")

    assert found(start_isolated) == [["Attic", "10.1.200.7:7777", "0/64", "open"]]
    assert re.search("counter packets [1-9]", shell(start_isolated, "nft list ruleset"))


def test_a_server_is_found_and_joined_with_only_a_link_local_address(start_isolated, add_host):
    serve(add_host(player=[]))

    [(_, address, _, _)] = found(start_isolated)
    assert address.startswith("[fe80::")
    check_plays(start_isolated, address)


def test_a_host_replies_from_the_address_that_the_client_used(start_isolated, add_host):
    addresses = ("10.1.0.2/24", "10.1.0.3/24", "fd01::2/64", "fd01::3/64")
    serve(add_host(*addresses, player=["10.1.0.1/24", "fd01::1/64"]))

    # A client ignores replies from any other address.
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


@pytest.mark.parametrize("listed", ["café.test", "xn--caf-dma.test"])
def test_a_name_with_an_accent_is_found_as_typed_or_as_punycode(start_isolated, tmp_path, listed):
    serve(start_isolated, "--bind", "127.0.0.1")

    (tmp_path / "hosts").write_text(f"127.0.0.1 {listed}\n")
    script = 'mount --bind "$0" /etc/hosts && exec "$@"'
    inside = [
        *start_isolated.keywords["inside"],
        "unshare",
        "-m",
        "sh",
        "-c",
        script,
        tmp_path / "hosts",
    ]
    start = functools.partial(start_isolated, inside=inside)
    check_plays(start, "café.test")
    start("tickwire-bots", "--connect", "thé.test").refuses(1, "unknown host 'thé.test'")
