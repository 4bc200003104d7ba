"""tickwire-server --config, and --password-file."""

import re

import pytest

from hosting import Host
from programs import ROOT

EXAMPLE = ROOT / "server/tickwire.toml"
SETTINGS = """\
name = "Café club"
bind = "127.0.0.1"
port = 0
max-players = 5
mode = "sandbox"
size = 64
seed = 12
"""


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "server.toml").write_text(text, newline="")
        return tmp_path / "server.toml"

    return write


@pytest.mark.parametrize(
    "text",
    [
        SETTINGS,
        "\ufeff" + SETTINGS.replace("\n", " \r\n\r\n\t"),
        SETTINGS.replace("max-players", "Max_Players").replace("sandbox", " Sandbox "),
    ],
    ids=["clean", "from Windows", "as typed"],
)
def test_the_file_sets_the_options(start, write, text):
    server = start("tickwire-server", "--config", write(text))
    server.says("Café club: sandbox, lands of 64 tiles, seed 12, up to 5 players\n")
    server.says("listening on 127.0.0.1:")


def test_flags_override_the_file_in_any_order(start, write):
    server = start("tickwire-server", "--size", 32, "--config", write(SETTINGS), "--mode", "coop")
    server.says("Café club: coop, lands of 32 tiles, seed 12")


def test_a_port_from_either_flag_overrides_the_file(start_isolated, write):
    for line, flag, address in [
        ("port = 7001", ("--bind", "127.0.0.1:7002"), "127.0.0.1:7002"),
        ('bind = "127.0.0.1:7003"', ("--port", 7004), "127.0.0.1:7004"),
        ("port = 7005", ("--bind", "127.0.0.1"), "127.0.0.1:7005"),
    ]:
        server = start_isolated("tickwire-server", "--config", write(line), *flag)
        assert server.says(r"listening on (\S+)")[1] == address


def test_the_example_holds_every_option_with_its_default(start_isolated, write, tmp_path):
    usage = start_isolated("tickwire-server", "--help")
    assert usage.exit_code() == 0
    options = set(re.findall(r"--([a-z-]+)", usage.out)) - {"help", "version", "config"}
    assert set(re.findall(r"(?m)^#([a-z-]+) = ", EXAMPLE.read_text())) == options

    plain = start_isolated("tickwire-server", "--config", EXAMPLE)
    game = plain.says(r"tickwire: .* players")[0]
    assert plain.stop() == 0

    (tmp_path / "password").write_text("open sesame")
    all_set = write(re.sub(r"(?m)^#(?=[a-z])", "", EXAMPLE.read_text()))
    server = start_isolated("tickwire-server", "--config", all_set)
    server.says(f"(?s){game}, with a password.*0.0.0.0:7777.*http on 127.0.0.1:9777")
    assert (tmp_path / "world.db").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('colour = "red"', "unknown key 'colour'; expected one of admin, bind, "),
        ("sise = 64", "unknown key 'sise'; did you mean 'size'?"),
        ("[server]", "sections are not allowed in this file"),
        ('config = "other.toml"', "unknown key 'config'"),
        ('port = "7777"', "port takes a whole number, with no quotes"),
        ("seed = 9007199254740993.0", "seed takes a whole number"),
        ("size = 64.5", "size takes a whole number"),
        ("name = 7", "name takes text in quotes"),
        ("port = 65536", "port takes a whole number from 0 to 65535"),
        ("max_players = 0", "max-players takes a whole number from 1 to 4000"),
        ("seed = -1", "seed takes a whole number from 0"),
        ('mode = "death\\nmatch"', "mode: death"),
        ('name = ""', "name: expected 1 to 64 bytes"),
        ('http = "9777"', "http: expected an address and a port"),
        ('save = ""', "save: expected a file name"),
        ('save = "~/world.db"', "save does not expand ~; write the full path"),
        (r'save = "saves\new.db"', "save: in double quotes a backslash starts an escape"),
        ('seed = "many"', "seed takes a whole number from 0"),
        ('BIND = "127.0.0.1"', "bind is set twice"),
        ("mode = coop", "expected TOML"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(start, write, line, cause):
    config = write(f'bind = "127.0.0.1"\n\n{line}\n')
    # The line is an error even if a flag overrides it.
    start("tickwire-server", "--config", config, "--port", 0).refuses(2, f"{config}:3: {cause}")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        (r'save = "saves\world.db"', "write a path in single quotes"),
        (r'save = "C:\Users\ann.db"', "write a path in single quotes"),
        ("seed = 18446744073709551615", "put a larger seed in quotes"),
    ],
)
def test_common_toml_mistakes_get_a_hint(start, write, line, hint):
    start("tickwire-server", "--config", write(line), "--bind", "127.0.0.1").refuses(2, hint)


def test_the_largest_seed_can_be_given_in_quotes(start, write):
    config = write(SETTINGS.replace("12\n", '"18446744073709551615"\n'))
    start("tickwire-server", "--config", config).says("seed 18446744073709551615,")


@pytest.mark.parametrize("option", ["--config", "--password-file"])
@pytest.mark.parametrize("path", ["absent", ".", "/dev/zero"])
def test_a_file_that_cannot_be_read_is_named(start, tmp_path, option, path):
    server = start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, option, tmp_path / path)
    server.refuses(2, str(tmp_path / path))


def test_the_password_file_keeps_out_players_without_the_password(start, tmp_path):
    (tmp_path / "saved").write_bytes(b"\xef\xbb\xbfopen sesame\r\n")
    (tmp_path / "typed").write_text("open sesame")
    host = Host(start, "--password-file", tmp_path / "saved")

    assert host.bot("Stranger").exit_code() == 1
    host.joined("Ann", "--password-file", tmp_path / "typed")
    assert host.metrics()["refusals_total needs_password"] == 1
    assert "sesame" not in host.server.out
