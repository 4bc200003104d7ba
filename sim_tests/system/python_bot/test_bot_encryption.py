"""The Python bot's protocol 2, and its choice between the two protocols."""

import shutil
from pathlib import Path

import pytest

import release
from hosting import Host
from programs import ROOT, eventually
from relay import DATA, PATH_CHALLENGE, PATH_RESPONSE, RESPONSE, block_protocol_2_for_a_while

OTHER_KEY = "-".join(["0123"] * 8)


@pytest.fixture
def host(start):
    return Host(start, "--mode", "sandbox")


@pytest.fixture
def password_file(tmp_path):
    def password_file(name, text):
        (tmp_path / name).write_text(text)
        return "--password-file", tmp_path / name

    return password_file


@pytest.mark.parametrize(("options", "readable"), [([], False), (["--protocol", 1], True)])
def test_the_bot_encrypts_unless_told_not_to(host, python_bot, relay_to, options, readable):
    host.joined("Ann")
    relay = relay_to(host.server)
    bot = python_bot(relay.port, "--name", "Rosalyn", "--say", "Diamond", *options)

    assert (bot.exit_code(), bot.err) == (0, "")
    assert (relay.saw("Rosalyn"), relay.saw("Diamond")) == (readable, readable)
    assert ("fingerprint" in bot.out) == (not readable)


def test_the_bot_prints_and_checks_the_servers_fingerprint(host, python_bot, relay_to):
    relay = relay_to(host.server)
    refused = python_bot(relay.port, "--server-key", OTHER_KEY)
    refused.refuses(1, f", not {OTHER_KEY}")
    assert not any(each[0] == DATA for each in relay.from_clients)

    fingerprint = host.says(r"fingerprint ([0-9a-f-]+)")[1]
    host.joined("Ann")
    bot = python_bot(host.server.port, "--server-key", f" {fingerprint.upper()} ")
    assert bot.exit_code() == 0
    assert f"fingerprint {fingerprint}\n" in bot.out


def test_the_bot_says_that_a_key_is_temporary(start, python_bot, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", "/dev/null/config")
    python_bot(Host(start).server.port).says(r"fingerprint \S+ \(temporary\)")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--server-key", "0123"], "32 hexadecimal digits"),
        (["--protocol", 1, "--server-key", OTHER_KEY], "need protocol 2"),
        (["--protocol", 1, "--require-encryption"], "need protocol 2"),
    ],
)
def test_bad_options_are_refused(server, python_bot, options, cause):
    bot = python_bot(server.port, *options)
    assert bot.exit_code() == 2
    assert cause in bot.err


@pytest.mark.parametrize(
    ("servers", "bots"),
    [
        pytest.param("\u00f6ffne \ufb01x", "\ufeff o\u0308ffne fix\r\n", id="another Unicode form"),
        pytest.param("\u00a0sesame\u3000", "\u00a0sesame\u3000", id="spaces that are not ASCII"),
        pytest.param("\v\f\t sesame", "sesame\v\f\t ", id="ASCII whitespace"),
        pytest.param("x" * 130, "x" * 130, id="a length that takes two bytes"),
    ],
)
def test_passwords_match(start, python_bot, password_file, servers, bots):
    host = Host(start, "--mode", "sandbox", *password_file("server", servers))
    python_bot(host.server.port, *password_file("bot", bots)).says("Python joined")


@pytest.mark.parametrize("proof", ["", "00" * 64], ids=["missing", "wrong"])
def test_the_bot_leaves_a_server_that_does_not_prove_the_password(
    start, python, password_file, monkeypatch, proof
):
    password = password_file("password", "open sesame")
    host = Host(start, "--mode", "sandbox", *password)
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "proto/python"))
    script = Path(__file__).with_name("false_welcome.py")
    bot = python(script, proof, "127.0.0.1", "--port", host.server.port, *password)

    assert bot.exit_code() == 1
    assert "the server does not know the password" in bot.err
    host.says("Python left")


def test_the_bot_warns_if_the_server_asks_for_no_password(host, python_bot, password_file):
    bot = python_bot(host.server.port, *password_file("password", "open sesame"))
    bot.says("warning: the server asked for no password")


def test_the_bot_follows_a_change_of_port_without_a_resume(host, python_bot, relay_to):
    relay = relay_to(host.server)
    bot = python_bot(relay.port)
    bot.says("Python joined")

    relay.change_ports()
    eventually(lambda: any(each[0] == PATH_RESPONSE for each in relay.from_clients), "its answer")
    host.joined("Ann")

    assert bot.exit_code() == 0
    assert relay.handshakes() == 1


def test_the_bot_does_not_resume_on_a_server_with_another_key(
    start, host, python_bot, relay_to, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "another host"))
    other = Host(start, "--mode", "sandbox")
    relay = relay_to(host.server)
    bot = python_bot(relay.port)
    first = bot.says(r"(?s)fingerprint (\S+).*Python joined")[1]

    relay.server_port = other.server.port
    relay.change_ports()
    bot.refuses(1, f", not {first}")


def test_altered_cut_and_repeated_datagrams_change_nothing(host, python_bot, relay_to):
    def rewrite(datagram):
        if datagram[0] not in (RESPONSE, DATA):
            return [datagram]
        altered = datagram[:-1] + bytes([datagram[-1] ^ 1])
        far_ahead = datagram[:7] + b"\x7f" + datagram[8:]
        return [altered, far_ahead, datagram[:20], datagram[:1], datagram, datagram]

    host.joined("Ann")
    relay = relay_to(host.server, rewrite=rewrite)

    assert python_bot(relay.port).exit_code() == 0
    assert relay.handshakes() == 1


def test_the_bot_answers_a_repeated_path_challenge_once(host, python_bot, relay_to):
    relay = relay_to(host.server, rewrite=lambda datagram: [datagram] * 3)
    bot = python_bot(relay.port)
    bot.says("Python joined")
    relay.change_ports()
    host.joined("Ann")

    assert bot.exit_code() == 0
    challenges = sum(each[0] == PATH_CHALLENGE for each in relay.from_server)
    assert 1 <= sum(each[0] == PATH_RESPONSE for each in relay.from_clients) <= challenges


def test_loss_does_not_make_the_bot_use_protocol_1(host, python_bot, relay_to):
    host.joined("Ann")
    relay, bot = block_protocol_2_for_a_while(
        relay_to, host.server, lambda relay: python_bot(relay.port, "--name", "Rosalyn")
    )

    assert (bot.exit_code(), bot.err) == (0, "")
    assert not relay.saw("Rosalyn")


def test_the_bot_joins_a_released_server_unless_it_needs_encryption(
    start, python_bot, released, password_file
):
    password = password_file("password", "\u00f6ffne dich")
    options = ("--bind", "127.0.0.1", "--port", 0, "--mode", "sandbox", *password)
    server = start(released / "tickwire-server", *options)
    python_bot(server.port, "--require-encryption").refuses(1, "does not support encryption")
    python_bot(server.port, "--server-key", OTHER_KEY).refuses(1, "does not support encryption")

    start("tickwire-bots", "--connect", server.address, "--behaviour", "idle", *password)
    bot = python_bot(server.port, "--with-key", *password)
    assert bot.exit_code() == 0
    assert "warning: the connection is not private" in bot.err


@pytest.mark.parametrize("modules", ["released", "today's"])
def test_the_released_bot_joins_a_new_server(start, python_bot, password_file, tmp_path, modules):
    release.extract(tmp_path, "proto")
    if modules == "today's":
        others = shutil.ignore_patterns("bot.py")
        shutil.copytree(ROOT / "proto", tmp_path / "proto", ignore=others, dirs_exist_ok=True)
    password = password_file("password", "\u00f6ffne dich")
    host = Host(start, "--mode", "sandbox", *password)
    host.joined("Ann", *password)

    script = tmp_path / "proto/python/bot.py"
    assert python_bot(host.server.port, "--with-key", *password, script=script).exit_code() == 0
    host.says("Python: Hello from Python")
