"""Joining through the real window: LAN search, passwords, the user's key, IPv4 and IPv6."""

import re
import stat

import pytest

from programs import needs_window

pytestmark = needs_window

SMALL = ["--mode", "sandbox", "--size", 32]


def datagrams_sent(start_isolated):
    counters = start_isolated("cat", "/proc/net/snmp", "/proc/net/snmp6")
    assert counters.exit_code() == 0
    names, counts = (line.split() for line in re.findall(r"(?m)^Udp: (.*)", counters.out))
    ipv6 = re.search(r"Udp6OutDatagrams\s+(\d+)", counters.out)[1]
    return int(counts[names.index("OutDatagrams")]) + int(ipv6)


def find_lan_games(window):
    window.press("Down", "Right", "Return")


def test_lan_games_are_searched_only_on_request_and_joined_from_the_list(
    open_window, start_isolated
):
    window = open_window("--name", "Ann", start=start_isolated)
    find_lan_games(window)
    window.has_title("tickwire: 0 found")
    sent_by_one_search = datagrams_sent(start_isolated)
    assert sent_by_one_search > 0

    server = start_isolated("tickwire-server", "--name", "Attic", "--port", 7778, *SMALL)
    server.says("listening")
    window.press("Escape")
    window.is_in_the_menu()
    assert window.program.stop() == 0
    window = open_window(start=start_isolated)
    window.enter("a:b")
    window.says("expected")
    assert datagrams_sent(start_isolated) == sent_by_one_search

    find_lan_games(window)
    window.has_title("tickwire: 1 found")
    window.press("Up", "Return")
    window.is_playing_on("Attic")
    server.says("Ann joined")


def test_a_host_sets_a_password_and_a_friend_is_asked_until_it_is_right(
    open_window, start_isolated, config
):
    host = open_window("--name", "Ann", start=start_isolated)
    host.press("Tab", "Tab")
    host.enter("open sesame")
    host.is_playing_on("Ann's game")

    friend = open_window("--name", "Bo", start=start_isolated)
    find_lan_games(friend)
    friend.has_title("tickwire: 1 found")
    friend.press("Up", "Return")
    friend.has_title("tickwire: password")

    friend.enter("open barley")
    friend.says("the password is wrong")
    friend.enter("open sesame")
    friend.is_playing_on("Ann's game")

    assert friend.program.stop() == 0
    assert "sesame" not in (config / "client.toml").read_text() + friend.program.out


def test_two_windows_share_one_key_which_keeps_their_name_from_others(
    open_window, start, config, tmp_path
):
    options = ["--bind", "127.0.0.1", "--port", 0, "--name", "Attic", "--save", tmp_path / "save"]
    server = start("tickwire-server", *options, *SMALL)
    windows = [open_window("--name", "Ann", "--connect", server.address) for _ in range(2)]
    for window in windows:
        window.is_playing_on("Attic")
    for window in windows:
        assert window.program.stop() == 0
    assert stat.S_IMODE((config / "key").stat().st_mode) == 0o600

    (config / "key").rename(config / "lost key")
    other_user = open_window("--name", "Ann", "--connect", server.address)
    other_user.says("Ann belongs to another player")
    other_user.is_in_the_menu()

    (config / "lost key").replace(config / "key")
    open_window("--name", "Ann", "--connect", server.address).is_playing_on("Attic")


def test_a_damaged_key_is_reported_and_kept_and_the_user_plays_as_a_guest(
    open_window, server, config
):
    (config / "key").write_text("not a key")
    window = open_window("--name", "Ann", "--connect", server.address)
    window.says(f"guest.*{re.escape(str(config / 'key'))}")
    server.says("Ann joined")
    assert (config / "key").read_text() == "not a key"


@pytest.mark.parametrize("cause", ["line 1", "read-only", "no home folder"])
def test_a_settings_error_is_reported_and_neither_stops_the_game_nor_changes_the_file(
    start, display, server, config, cause
):
    file = config / "client.toml"
    env = {"DISPLAY": display, "XDG_CONFIG_HOME": str(config.parent)}
    if cause == "line 1":
        file.write_text("name = ")
    elif cause == "read-only":
        file.chmod(0o444)
    else:
        env = {"DISPLAY": display, "HOME": str(config / "missing")}
    env["SDL_AUDIODRIVER"] = "dummy"
    before = file.read_text()

    window = start("tickwire-client", "--name", "Ann", "--connect", server.address, env=env)
    window.says(f"Settings will not be saved.*{cause}")
    server.says("Ann joined")
    assert window.stop() == 0
    assert file.read_text() == before


@pytest.mark.parametrize("bind", ["127.0.0.1", "[::1]"])
def test_a_host_name_with_ipv4_and_ipv6_addresses_reaches_a_server_on_either(
    open_window, start_isolated, tmp_path, bind
):
    hosts = tmp_path / "hosts"
    hosts.write_text("127.0.0.1 attic.test\n::1 attic.test\n")
    inside = [*start_isolated.keywords["inside"], "unshare", "-m", "sh", "-c"]
    inside += ['mount --bind "$0" /etc/hosts && exec "$@"', hosts]

    def start_with_hosts(*arguments, **options):
        return start_isolated(*arguments, inside=inside, **options)

    start_isolated("tickwire-server", "--bind", bind, "--name", "Attic", *SMALL).says("listening")
    open_window("--connect", "attic.test", start=start_with_hosts).is_playing_on("Attic")


def test_hosting_on_a_taken_port_says_what_to_do_in_the_menu(open_window, start_isolated):
    start_isolated("tickwire-server", *SMALL).says("listening")
    window = open_window("--name", "Ann", start=start_isolated)
    window.press("Tab", "Return")

    window.says("port 7777 is in use; stop the other server or type another port")
    window.is_in_the_menu()
