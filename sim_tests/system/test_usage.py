"""Every program's --help and --version, and its errors for bad input."""

import re
import socket

import pytest

from programs import ROOT, needs_window, no_display

OPTIONS = {
    "tickwire-server": "port bind name max-players mode size seed config password-file save http "
    "key-file require-encryption admin log-file motd",
    "tickwire-admin": "connect password-file server-key print-key",
    "tickwire-client": "connect name link password-file server-key require-encryption",
    "tickwire-bots": "connect count seconds behaviour name say link seed expect json html",
    "tickwire-link": "listen to link seed scenario",
    "tickwire-sim": "link up-trace down-trace clients seconds behaviour size seed seeds "
    "no-input-copies no-lag-compensation expect json html compare",
}
PROGRAMS = [
    pytest.param(name, marks=[needs_window] if name == "tickwire-client" else [])
    for name in OPTIONS
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_help_lists_every_option(start, program):
    run = start(program, "--help", env=no_display())
    assert run.exit_code() == 0
    assert set(OPTIONS[program].split()) <= set(re.findall(r"--([a-z-]+)", run.out))


@pytest.mark.parametrize("program", ["tickwire-sim", "tickwire-bots"])
def test_help_and_the_manual_list_the_same_behaviours_and_profiles(start, program):
    run = start(program, "--help")
    assert run.exit_code() == 0
    listed = re.findall(r"(?m)^  ([a-z]+) ", run.out.split("Behaviours:")[1])

    manual = (ROOT / "docs/loss-testing.md").read_text()
    tables = re.findall(r"(?s)\| (?:Each bot|Each direction) \|\n(.*?)\n\n", manual)
    assert len(tables) == 2
    assert sorted(listed) == sorted(re.findall(r"(?m)^\| `([a-z]+)`", "\n".join(tables)))


def test_help_shows_no_default_that_the_option_would_refuse(start):
    run = start("tickwire-bots", "--help")
    assert run.exit_code() == 0
    # Versions of CLI11 differ in how they print a default.
    run.says(r"--count N(=1| \[1\]) ")
    run.says("--seconds N  ")


@pytest.mark.parametrize("program", PROGRAMS)
def test_version_is_the_projects(start, program):
    version = re.search(r"tickwire VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
    run = start(program, "--version", env=no_display())
    assert run.exit_code() == 0
    assert run.out == f"{program} {version}\n"


@pytest.mark.parametrize("program", PROGRAMS)
def test_an_unknown_option_is_named(start, program):
    start(program, "--colour", env=no_display()).refuses(2, "--colour")


@pytest.mark.parametrize(
    "script", ["build", "install", "lint", "loss-sim", "play", "test", "test-deploy"]
)
def test_each_script_has_help(start, script):
    run = start(ROOT / "scripts" / script, "--help")
    assert run.exit_code() == 0
    assert f"usage: scripts/{script}" in run.out.lower()


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--port", "65536", "from 0 to 65535"),
        ("--port", "-1", "from 0 to 65535"),
        ("--port", "77x", "not '77x'"),
        ("--max-players", "0", "from 1 to 4000"),
        ("--max-players", "4001", "from 1 to 4000"),
        ("--threads", "0", "from 1 to 64"),
        ("--threads", "65", "from 1 to 64"),
        ("--size", "31", "from 32 to 1024"),
        ("--size", "1025", "from 32 to 1024"),
        ("--seed", "-1", "--seed"),
        ("--mode", "deathmatch", "coop,sandbox"),
        ("--name", " \t", "--name"),
        ("--name", "n" * 200, "--name"),
    ],
)
def test_the_server_refuses_a_value_out_of_range(start, option, value, cause):
    start("tickwire-server", "--bind", "127.0.0.1", option, value).refuses(2, cause)


def test_the_server_refuses_an_address_that_is_invalid_or_not_local(start_isolated):
    start_isolated("tickwire-server", "--bind", "300.1.1.1").refuses(2, "300.1.1.1")
    start_isolated("tickwire-server", "--bind", "192.168.7.1").refuses(1, "192.168.7.1")
    start_isolated("tickwire-server", "--bind", "127.0.0.1:7000", "--port", 7001).refuses(2, "7001")


def test_a_port_in_use_is_reported(start, server):
    second = start("tickwire-server", "--bind", "127.0.0.1", "--port", server.port)
    second.refuses(1, f"port {server.port} is in use")


@pytest.mark.parametrize(
    ("program", "option"),
    [
        ("tickwire-bots", "--connect"),
        ("tickwire-link", "--to"),
        pytest.param("tickwire-client", "--connect", marks=needs_window),
    ],
)
def test_a_port_out_of_range_is_a_usage_error(start, program, option):
    start(program, option, "127.0.0.1:65536", env=no_display()).refuses(2, "65535")


@pytest.mark.parametrize("command", [("tickwire-bots", "--connect"), ("tickwire-link", "--to")])
def test_an_unknown_host_is_named(start_isolated, command):
    start_isolated(*command, "nowhere.invalid").refuses(1, "nowhere.invalid")


def test_a_connect_timeout_names_the_port_and_the_likely_causes(start):
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        bots = start("tickwire-bots", "--connect", f"127.0.0.1:{port}")
        assert bots.exit_code() == 1
    bots.says(f"{port}.*firewall")


@needs_window
def test_the_window_says_that_there_is_no_display(start):
    start("tickwire-client", env=no_display()).refuses(1, "display")


@pytest.fixture
def measure(start, request):
    """Runs the simulator, or bots that connect to a socket that the test owns."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as own:
        own.bind(("127.0.0.1", 0))
        target = ["--connect", f"127.0.0.1:{own.getsockname()[1]}"]
        command = [request.param, *(target if request.param == "tickwire-bots" else [])]
        yield lambda *options: start(*command, "--seconds", 1, *options)


@pytest.mark.parametrize("measure", ["tickwire-sim", "tickwire-bots"], indirect=True)
@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--link", "terrible", "unknown word 'terrible'"),
        ("--link", "delay 10ms jitter 5ms", "unknown word 'jitter'"),
        ("--link", "loss 101%", "from 0% to 100%"),
        ("--link", "delay -1ms", "a time from 0ms"),
        ("--behaviour", "dance", "dance"),
        ("--expect", "prediction.corections==0", "prediction.corections"),
        ("--expect", "prediction.corrections", "expected"),
        ("--seconds", "-1", "--seconds"),
        ("--json", "", "--json: expected a file"),
    ],
)
def test_the_simulator_and_bots_refuse_invalid_values(measure, option, value, cause):
    measure(option, value).refuses(2, cause)


@pytest.mark.parametrize("measure", ["tickwire-bots"], indirect=True)
def test_a_name_too_long_to_send_is_a_usage_error(measure):
    measure("--name", "n" * 9000).refuses(2, "--name takes at most")


@pytest.mark.parametrize(
    ("text", "line"), [("", 1), ("10\n30\n20\n", 3), ("10\nsoon\n", 2), ("10\n-5\n", 2)]
)
def test_a_bad_trace_names_its_file_and_line(start, tmp_path, text, line):
    trace = tmp_path / "trace"
    trace.write_text(text)
    run = start("tickwire-sim", "--down-trace", trace)
    run.refuses(2, f"{trace}:{line}:")
    assert re.search("(expected|expects|takes) ", run.err)


@pytest.mark.parametrize(
    "last_line",
    [
        'colour = "red"',
        'link = "terrible"',
        'link = "loss 101%"',
        'link = "delay -1ms"',
        'behaviour = "dance"',
        'clients = "many"',
        'down_trace = "empty"',
        '[[expect]]\nthat = "view.staled_percent <= 1"',
    ],
)
def test_a_bad_scenario_names_its_file_and_line(start, tmp_path, last_line):
    text = f'format = 1\nseconds = 1\n\n[[group]]\nname = "all"\n{last_line}\n'
    scenario = tmp_path / "scenario.toml"
    scenario.write_text(text)
    (tmp_path / "empty").touch()

    run = start("tickwire-sim", scenario)
    run.refuses(2, f"{scenario}:{len(text.splitlines())}:")
    assert re.search("(expected|expects|takes) ", run.err)


def test_a_missing_scenario_is_named(start, tmp_path):
    start("tickwire-sim", tmp_path / "absent.toml").refuses(2, "absent.toml")


def test_a_missed_expectation_exits_1_and_still_reports(start):
    run = start("tickwire-sim", "--seconds", 1, "--expect", "joined>8", "--json", "-")
    assert run.exit_code() == 1
    assert (run.report["joined"], run.report["passed"]) == (8, False)
