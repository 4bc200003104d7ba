"""The commands that a host types into tickwire-server."""

import os
import pty
import subprocess

import pytest

from hosting import Host
from programs import BIN, eventually

COMMANDS = (
    "status players say kick ban bans unban mute mutes unmute forget reset-scores admin admins "
    "unadmin reload restart save stop help"
)


@pytest.fixture
def host(start):
    return Host(start, "--mode", "sandbox")


def test_help_status_and_players(host):
    listed = host.answers("help", r"(?s)commands.*this list\n")[0].splitlines()[1:]
    assert [line.split()[0] for line in listed] == COMMANDS.split()

    host.joined("Ann Lee")
    host.answers("status", r"1 of 64 players, 0 away; sandbox, .*\n  up 0:00:\d\d, ")
    row = r"1 player\n  \[\d+\] Ann Lee \(meadows \d+,\d+; 0 points; \d+ ms.*127.0.0.1, key \w{8}\)"
    host.answers("\ufeff  PLAYERS\t\r", row)


def test_a_wrong_command_is_explained_and_changes_nothing(host):
    bot = host.joined("Ann")
    for command, reply in {
        "dance\x1b[2J": r"unknown command 'dance'; try help",
        "kick": r"usage: kick NAME\[: REASON\]",
        "kick Ann for spam": r"nobody here is called Ann for spam \(usage: kick NAME\[: REASON",
        "kick [999]": r"no player has the number \[999\]",
        "ban all": "nobody here is called all",
        "ban 300.1.1.1": "nobody here is called 300.1.1.1",
        "unban Ann": "there is no such ban",
        "unban [0]": "there is no such ban",
        "forget Ann": "does not save",
        "save": "does not save",
        "restart 5": r"not '5' \(usage: restart \[MODE\] \[SETTING N",
        "restart coop seed -1": "not '-1'",
        "restart coop seed": "expected a number after 'seed'",
        "restart coop sandbox": "not 'sandbox'",
        "status now": "usage: status",
        "say " + "x" * 300: "a notice is 1 to",
        "stop " + "x" * 10_000: "at most 1000 bytes",
    }.items():
        host.answers(command, reply)
    host.answers("status", "1 of 64 players, 0 away; sandbox, .* seed 1\n")
    assert bot.stop() == 0


def test_say_and_kick(host):
    ann, bob = host.joined("Ann Lee"), host.joined("Bob")
    host.answers("say back in {} %s minutes", r"\[server\] back in \{\} %s minutes\n")

    host.answers("kick ann lee: too loud", r"kicked Ann Lee \(too loud\)")
    ann.says("too loud")
    host.says(r"Ann Lee left \(kicked\)")
    host.answers(f"kick [{host.players()['Bob']['id']}]", "kicked Bob")
    assert (ann.exit_code(), bob.exit_code()) == (1, 1)

    eventually(lambda: not host.players(), "both to go")
    host.joined("Ann Lee")


@pytest.mark.parametrize(
    ("ban", "unban"), [("Ann", "ANN"), ("127.0.0.1", "127.0.0.1"), ("[127.0.0.1]", "[1]")]
)
def test_a_ban_holds_until_it_is_lifted(host, ban, unban):
    ann = host.joined("Ann")
    host.answers(f"ban {ban}: cheats", r"banned .*address 127.0.0.1 \(cheats\); 1 kicked")
    ann.says("cheats")
    host.bot("Not Ann").says("banned.*cheats")
    host.answers("bans", r"1 ban\n  \[1\] .*127.0.0.1")

    host.answers(f"unban {unban}", "unbanned")
    host.joined("Back")


def test_unban_by_number_lifts_that_ban_alone(host):
    host.joined("Ann")
    host.answers("ban Ann: cheats", "banned")
    host.answers("ban 127.0.0.1: spam", "banned")

    host.answers("unban [1]", r"unbanned Ann, .*\(cheats\)\n")
    host.bot("Bob").says("banned: spam")


def test_a_player_who_left_can_be_banned_by_the_address_in_the_log(host):
    host.joined("Ann").stop()
    host.says("Ann left")
    address = host.server.says(r"Ann joined from (\S+):\d+\n")[1]

    host.answers(f"ban {address}: spam", "banned address 127.0.0.1")
    host.bot("Ann").says("banned: spam")


def test_an_ipv6_address_can_be_banned_with_a_reason(host):
    host.answers("ban fd00::1: no", r"banned address \[fd00::1\] \(no\); 0 kicked")
    host.answers("unban [fd00::1]", "unbanned")


def test_restart_keeps_the_players_connected(host):
    bot = host.joined("Ann", "--json", "-")
    host.answers("restart Seed 99 Coop", "restarted in coop with seed 99")
    host.answers("restart", "restarted in coop with seed 99")
    host.answers("status", "1 of 64 players, 0 away; coop, lands of 128 tiles, seed 99")

    assert bot.stop() == 0
    assert (bot.report["disconnects"], bot.report["resumes"]) == (0, 0)


def test_stop_tells_the_players_why(host):
    bot = host.joined("Ann")
    host.answers("stop back at nine", "(?s)stopping: back at nine.*stopped after")
    bot.says("back at nine")
    assert host.server.exit_code() == 0


def test_bans_names_and_the_mode_survive_a_restart_with_a_save(start, tmp_path):
    save = ("--save", tmp_path / "world.db")
    first = Host(start, *save, "--seed", 5)
    first.joined("Ann")
    first.answers("forget Ann", "Ann is here")
    first.answers("ban 192.168.7.9", "banned")
    first.answers("restart sandbox", "restarted")
    first.answers("save", "saved to .*world.db")
    assert "save_age_seconds" in first.metrics()
    first.answers("stop", "stopped after")
    assert first.server.exit_code() == 0

    second = Host(start, *save)
    second.says("sandbox, lands of 128 tiles, seed 5")
    second.answers("bans", "192.168.7.9")
    second.answers("forget ann", "forgot Ann")


@pytest.mark.parametrize("redirection", ["<&-", "</dev/null", "</dev/zero", "</", "0>/dev/null"])
def test_input_that_holds_no_commands_changes_nothing(start, redirection):
    command = f'exec "$0" --bind 127.0.0.1 --port 0 {redirection}'
    server = start("bash", "-c", command, BIN / "tickwire-server")

    bots = start("tickwire-bots", "--connect", server.address, "--seconds", 0.5)
    assert bots.exit_code() == 0
    # If the game's socket reused descriptor 0, datagrams would be read as commands.
    assert not os.readlink(f"/proc/{server.process.pid}/fd/0").startswith("socket")
    assert server.stop() == 0
    assert "command" not in server.out


def test_a_last_line_needs_no_newline(start):
    server = start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, stdin=subprocess.PIPE)
    with server.process.stdin as commands:
        commands.write("say one\n\nsay two\nstop")
    assert server.exit_code() == 0
    server.says("(?s)one.*two.*stopped")


# The shell takes the first line that is typed, and then gives the terminal to the server.
BACKGROUND_JOB = """
exec 3>&2 2>/dev/tty
set -m
setpriv --pdeathsig KILL "$0" --bind 127.0.0.1 --port 0 2>&3 &
read -r line
echo "the shell read $line"
fg
"""


def test_a_background_server_keeps_running_and_does_not_read_the_terminal(start):
    keyboard, terminal = pty.openpty()
    job = ("bash", "-c", 'exec <>"$1"\n' + BACKGROUND_JOB, BIN / "tickwire-server")
    shell = start(*job, os.ttyname(terminal))

    bots = start("tickwire-bots", "--connect", shell.address, "--seconds", 0.5)
    assert bots.exit_code() == 0
    os.write(keyboard, b"stop\n")
    shell.says("the shell read stop")

    os.write(keyboard, b"say in front\nstop\n")
    shell.says(r"\[server\] in front")
    assert shell.exit_code() == 0
    os.close(keyboard)
    os.close(terminal)
