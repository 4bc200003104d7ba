"""Follows docs/your-own-game.md and runs the examples of docs/api.md, on the installed library."""

import os
import pty
import re
import shutil
import signal

import pytest

from commands import attempt, run
from programs import BIN, ROOT, eventually, needs_window, no_display
from release import extract

TUTORIAL = (ROOT / "docs/your-own-game.md").read_text()
REFERENCE = (ROOT / "docs/api.md").read_text()
IN_TREE = BIN.parent / "examples"


def block(section, language):
    """The first code block in that language under one of the tutorial's headings."""
    return re.search(rf"(?ms)^## {section}$.*?^```{language}\n(.*?)^```$", TUTORIAL)[1]


def files_in(page):
    """A page's source files. Each block starts with a comment that names the file it is part of."""
    files = {}
    for text in re.findall(r"(?ms)^```(?:capnp|cpp|cmake)\n(.*?)^```$", page):
        name = re.match(r"(?://|#) (\S+)\n", text)[1]
        files[name] = files.get(name, "") + text
    return files


def follow(commands, folder, home, flags="", **variables):
    """Runs commands from the tutorial, which must not cause a warning, and returns their output."""
    env = {**os.environ, "HOME": str(home), "CXXFLAGS": f"-Wall -Wextra {flags}", **variables}
    output = run("sh", "-ec", commands, cwd=folder, env=env)
    assert re.findall(r"(?im)^.*warning.*$", output) == []
    return output


def build(files, folder, home):
    for name, text in files.items():
        (folder / name).write_text(text)
    # Ninja compiles the schema and the game at the same time. The tanks cover the default, Make.
    follow(block("Build it", "sh"), folder, home, CMAKE_GENERATOR="Ninja")


def build_loss_test(source, folder, home, *options):
    """Builds only the tanks' loss test, and returns its path and the build's output."""
    prefix = f"-DCMAKE_PREFIX_PATH={home / '.local'}"
    run("cmake", "-S", source, "-B", folder, "-G", "Ninja", prefix, "-DTANKS_WINDOW=OFF", *options)
    output = run("cmake", "--build", folder, "--target", "tanks-loss-test")
    return folder / "tanks-loss-test", output


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A home folder with the library installed where the tutorial puts it."""
    folder = tmp_path_factory.mktemp("home")
    run("cmake", "--install", BIN.parent, "--component", "library", "--prefix", folder / ".local")
    return folder


@pytest.fixture(scope="module")
def tanks(home):
    """The tanks' folder, as the tutorial copies, builds and tests it. Tests must not change it."""
    commands = block("A larger example: tanks", "sh")
    if os.environ.get("TICKWIRE_CLIENT") == "0":
        commands = commands.replace("-B build", "-B build -DTANKS_WINDOW=OFF")
    # The project's own build of the tanks has -O2 and exact floats.
    assert follow(commands, home, home, "-ffast-math").count("\npassed\n") == 2
    return home / "tanks"


@pytest.fixture
def terminal():
    """Makes a pseudo-terminal. Returns the descriptor to type into, and the program's stdin."""
    opened = []

    def terminal():
        opened.extend(pty.openpty())
        return opened[-2:]

    yield terminal
    for descriptor in opened:
        os.close(descriptor)


def serve(start, folder):
    return start(folder / "tanks-server", "127.0.0.1:0")


def test_the_tutorial_reaches_a_running_game_within_150_lines():
    assert block("Play it", "sh") in "\n".join(TUTORIAL.splitlines()[:150])


def test_the_tutorials_game_predicts_and_shows_other_players(
    home, start, terminal, tmp_path, monkeypatch
):
    build(files_in(TUTORIAL), tmp_path, home)
    monkeypatch.chdir(tmp_path)
    serve_line, *play_lines = block("Play it", "sh").splitlines()

    def start_line(line, port, **options):
        # A Program reads its output by the line. Each frame has one J, so make that a newline.
        command = f"{line.replace(':7777', f':{port}')} | stdbuf -o0 tr J '\\n'"
        return start("bash", "-o", "pipefail", "-c", command, **options)

    def play(line):
        keyboard, stdin = terminal()
        return start_line(line, server.port, stdin=stdin), keyboard

    def at(x, symbol):
        return re.escape(f"\033[10;{x}H{symbol}")

    server = start_line(serve_line, 0)
    (watcher, watcher_keys), (lagged, lagged_keys) = map(play, play_lines)
    watcher.says(at(30, "o"))
    lagged.says(at(30, "@"))

    os.write(lagged_keys, b"dd")
    # The predicted @ has moved while the confirmed + has not.
    lagged.says(f"{at(30, '+')}(?:{at(31, '@')}|{at(32, '@')})")
    lagged.says(at(32, "+") + at(32, "@"))
    watcher.says(at(32, "o"))

    os.write(watcher_keys, b"q")
    assert watcher.exit_code() == 0
    assert "you left" in watcher.out


def test_the_examples_of_the_api_reference_build_and_run(home, tmp_path):
    lists = files_in(TUTORIAL)["CMakeLists.txt"]
    lists = lists.replace("dots", "coins").replace("tickwire::net", "tickwire::lab")
    build({**files_in(REFERENCE), "CMakeLists.txt": lists}, tmp_path, home)
    assert run(tmp_path / "build/coins").endswith("\npassed\n")


def test_the_football_example_builds_and_passes_on_the_installed_library(home, tmp_path):
    # Unoptimised, since that compiles sooner.
    commands = block("Shared physics: football", "sh").replace("=Release", "=None")
    assert "ok      Ann scores" in follow(commands, tmp_path, home, CMAKE_GENERATOR="Ninja")


def test_two_builds_that_round_differently_play_each_other_at_25_percent_loss(tanks, start):
    builds = [IN_TREE, tanks / "build"]
    hashes = {re.search(r"world_hash (\w+)", run(each / "tanks-loss-test"))[1] for each in builds}
    assert len(hashes) == 2, "the flags made no difference, so this would prove nothing"

    runs = [
        start(ours / "tanks-bots", serve(start, theirs).address, "awful", 6, 6)
        for ours, theirs in (builds, reversed(builds))
    ]
    for bots in runs:
        assert bots.exit_code() == 0
        assert "held   prediction.corrections == 0" in bots.out


@needs_window
def test_the_window_plays_and_reports_a_server_shutdown(tanks, start, display):
    env = {**os.environ, "DISPLAY": display}
    server = serve(start, tanks / "build")
    window = start(tanks / "build/tanks-client", server.address, "awful", env=env)

    playing = r"^tanks: 0 wrecked, [0-9]{3} ms"
    eventually(lambda: attempt("xdotool", "search", "--name", playing, env=env).stdout, "play")
    assert server.stop(signal.SIGINT) == 0
    assert window.exit_code() == 1
    assert "server" in window.err


def test_records_survive_link_time_optimisation(tanks, home, tmp_path):
    # With these flags g++ 12 exploits the aliasing rules. Under -ffast-math it happens not to.
    flags = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_FLAGS=-flto"]
    program, _ = build_loss_test(tanks, tmp_path, home, *flags)
    assert run(program).endswith("\npassed\n")


def test_the_released_tanks_build_and_pass_on_todays_library(home, tmp_path):
    extract(tmp_path, "net/examples/tanks")
    program, _ = build_loss_test(tmp_path / "net/examples/tanks", tmp_path / "build", home)
    assert run(program).endswith("\npassed\n")


def test_the_checker_prints_what_the_tutorial_quotes(home, tmp_path):
    source = shutil.copytree(home / ".local/share/tickwire/examples/tanks", tmp_path / "tanks")
    records = source / "records.hpp"
    declaration = r"TICKWIRE_FIELD\(float, speed.*\)"
    records.write_text(re.sub(declaration, "float speed", records.read_text()))
    program, _ = build_loss_test(source, tmp_path / "build", home)
    done = attempt(program)

    def words(text):
        """Without the ticks, the counts and the fields that happened to differ first."""
        text = re.sub(r"(Player\.\w+ is \S+ versus [^ )]+ ?)+", "FIELDS", " ".join(text.split()))
        return re.sub(r"\d+", "N", text)

    assert done.returncode == 1
    assert words(done.stdout).endswith(words(block("The checker", "text")))


def test_a_game_with_mistakes_builds_with_warnings_and_fails_the_checker(home, tmp_path):
    source = shutil.copytree(home / ".local/share/tickwire/examples/tanks", tmp_path / "tanks")
    game = source / "tanks.hpp"
    text = game.read_text().replace("move(Tank& tank", "move(Tank tank")
    game.write_text(text.replace("error(const Tank&", "error(Tank&"))

    flags = "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror"
    program, output = build_loss_test(source, tmp_path / "build", home, flags)
    done = attempt(program)
    assert done.returncode == 1
    for mistake in ("`move` changes only a copy of the Player", "`error` is ignored"):
        assert re.search(rf"warning: .*the game's {mistake}", output)
        assert f"FAILED the game's {mistake}" in done.stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["tanks-server", "127.0.0.1:0", "more"], "too many arguments"),
        (["tanks-bots", "127.0.0.1:1", "lan", "3x"], "'3x' is not a number from 1 to 64"),
        (["tanks-loss-test", "loss lots"], "lots"),
        (["tanks-loss-test", "absent.toml"], "absent.toml"),
    ],
)
def test_the_error_names_a_bad_argument(command, cause):
    done = attempt(IN_TREE / command[0], *command[1:], env=no_display())
    assert done.returncode == 2
    assert cause in done.stdout
    assert f"Usage: {command[0]}" in done.stdout


def test_a_game_on_the_library_gets_the_page_too(tmp_path):
    scenario = ROOT / "net/examples/tanks/tunnel.toml"
    run(IN_TREE / "tanks-loss-test", scenario, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "<h2>Events</h2>" in page
    assert "tiles" not in page
