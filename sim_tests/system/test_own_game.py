"""Follows docs/your-own-game.md from an empty folder, against the installed library."""

import os
import re
import signal

import pytest

from commands import attempt, run
from programs import BIN, ROOT, eventually, needs_window, no_display

GUIDE = (ROOT / "docs/your-own-game.md").read_text()
FILES = dict(re.findall(r"(?ms)^\*\*`([^`]+)`\*\*\n\n```\w+\n(.*?)^```$", GUIDE))
IN_TREE = BIN.parent / "examples"


def block(section, language):
    return re.search(rf"(?ms)^## {section}.*?^```{language}\n(.*?)^```$", GUIDE)[1]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    """The folder, once the guide's commands have built and tested what is in it."""
    home = tmp_path_factory.mktemp("home")
    run("cmake", "--install", BIN.parent, "--component", "library", "--prefix", home / ".local")
    folder = home / "tanks"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)

    commands = block("Build it", "sh")
    if os.environ.get("TICKWIRE_CLIENT") == "0":
        commands = commands.replace("-B build", "-B build -DTANKS_WINDOW=OFF")
    # The project's own build of the tanks has -O2 and exact floats.
    env = {**os.environ, "HOME": str(home), "CXXFLAGS": "-Wall -Wextra -ffast-math"}
    said = run("sh", "-ec", commands, cwd=folder, env=env)
    assert re.findall(r"(?im)^.*warning.*$", said) == []
    assert said.count("\npassed\n") == 2
    return folder


def serve(start, folder):
    return start(folder / "tanks-server", "127.0.0.1:0")


def test_the_guide_holds_each_file_of_the_example_as_it_is():
    example = ROOT / "net/examples/tanks"
    assert {path.name: path.read_text() for path in example.iterdir() if path.is_file()} == FILES


def test_two_builds_that_round_differently_play_each_other_at_25_percent_loss(game, start):
    builds = [IN_TREE, game / "build"]
    hashes = {re.search(r"world_hash (\w+)", run(each / "tanks-loss-test"))[1] for each in builds}
    assert len(hashes) == 2, "the flags made no difference, so this would prove nothing"

    crews = [
        start(ours / "tanks-bots", serve(start, theirs).address, "awful", 6, 6)
        for ours, theirs in (builds, reversed(builds))
    ]
    for crew in crews:
        assert crew.exit_code() == 0
        assert "held   prediction.corrections == 0" in crew.out


@needs_window
def test_the_window_plays_and_says_why_it_ends(game, start, display):
    env = {**os.environ, "DISPLAY": display}
    server = serve(start, game / "build")
    window = start(game / "build/tanks-client", server.address, "awful", env=env)

    playing = r"^tanks: 0 wrecked, [0-9]{3} ms"
    eventually(lambda: attempt("xdotool", "search", "--name", playing, env=env).stdout, "play")
    assert server.stop(signal.SIGINT) == 0
    assert window.exit_code() == 1
    assert "server" in window.err


def test_records_survive_link_time_optimisation(game):
    # Here g++ 12 acts on the aliasing rules, which -ffast-math happens to hide.
    flags = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS=-flto", "-DTANKS_WINDOW=OFF"]
    run("cmake", "-B", "lto", f"-DCMAKE_PREFIX_PATH={game.parent / '.local'}", *flags, cwd=game)
    run("cmake", "--build", "lto", "--target", "tanks-loss-test", cwd=game)
    assert run(game / "lto/tanks-loss-test").endswith("\npassed\n")


def test_the_checker_says_what_the_guide_says_that_it_does(game):
    forgetful = FILES["records.hpp"].replace("to.setSpeed(speed);", "")
    (game / "records.hpp").write_text(forgetful)
    run("cmake", "--build", "build", "--target", "tanks-loss-test", cwd=game)
    done = attempt(game / "build/tanks-loss-test")

    def words(text):
        return " ".join(re.sub(r"[\d.]+", "", text).split())

    assert done.returncode == 1
    assert words(done.stdout).endswith(words(block("The checker", "text")))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["tanks-server", "127.0.0.1:0", "more"], "too many arguments"),
        (["tanks-bots", "127.0.0.1:1", "lan", "3x"], "'3x' is not a number from 1 to 64"),
        (["tanks-loss-test", "loss lots"], "lots"),
        (["tanks-loss-test", "absent.toml"], "absent.toml"),
    ],
)
def test_a_bad_argument_is_named(command, cause):
    done = attempt(IN_TREE / command[0], *command[1:], env=no_display())
    assert done.returncode == 2
    assert cause in done.stdout
    assert f"Usage: {command[0]}" in done.stdout
