"""Fixtures that all system tests share."""

import functools
import shutil
import subprocess

import pytest

pytest.register_assert_rewrite("commands", "installed", "lan", "programs", "window")

from lan import add_host  # noqa: E402, F401
from programs import Program  # noqa: E402
from relay import relay_to  # noqa: E402, F401
from release import released  # noqa: E402, F401
from window import LOW_COST_SETTINGS, Window  # noqa: E402


@pytest.fixture(autouse=True)
def isolated_folders(tmp_path, monkeypatch):
    """Keeps the programs away from the settings and the key of whoever runs the tests."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    # Without this folder, the Wayland library prints an error.
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def small_disk(tmp_path):
    """A folder, and the prefix of a command that finds a disk of 1 MB mounted there."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = 'mount -t tmpfs -o size=1m none "$0" && exec "$@"'
    inside = ["unshare", "-rm", "sh", "-c", mount, str(disk)]
    if not shutil.which("unshare") or subprocess.run([*inside, "true"]).returncode != 0:
        pytest.skip("cannot mount a small tmpfs in a namespace")
    return disk, inside


@pytest.fixture
def start():
    """Starts a Program, which is killed when the test ends. A failed test shows its output."""
    started = []

    def start(*arguments, **options):
        started.append(Program(*arguments, **options))
        return started[-1]

    yield start
    for program in reversed(started):
        program.kill_group()
        print("$", *program.process.args, f"\n{program.out}{program.err}")


@pytest.fixture
def start_isolated(start):
    """Like `start`, but in a private network namespace that has only loopback."""
    if not shutil.which("unshare"):
        pytest.skip("unshare is needed to create a network namespace")
    probe = subprocess.run(["unshare", "-rn", "true"], capture_output=True, text=True)
    if probe.returncode != 0:
        pytest.skip(f"cannot create a network namespace: {probe.stderr.strip()}")

    holder = start("unshare", "-rn", "sh", "-c", "echo made; exec sleep 600")
    holder.says("made")
    inside = ["nsenter", f"--target={holder.process.pid}", "-U", "-n", "--preserve-credentials"]
    # ip and nft are in sbin, which Debian leaves off a user's PATH.
    inside += ["sh", "-c", 'PATH=$PATH:/usr/sbin exec "$@"', "sh"]
    assert start("ip", "link", "set", "lo", "up", inside=inside).exit_code() == 0
    return functools.partial(start, inside=inside)


@pytest.fixture
def server(start):
    return start("tickwire-server", "--bind", "127.0.0.1", "--port", 0)


@pytest.fixture
def display(start):
    # Without -noreset, Xvfb resets when its last client exits, and refuses clients meanwhile.
    options = ["-screen", 0, "640x480x24", "-nolisten", "tcp", "-noreset"]
    screen = start("Xvfb", "-displayfd", 1, *options)
    yield ":" + screen.says(r"(?m)^(\d+)$")[1]
    screen.stop()


@pytest.fixture
def config(tmp_path):
    """The config folder of the test's windows."""
    folder = tmp_path / "tickwire"
    folder.mkdir()
    (folder / "client.toml").write_text(LOW_COST_SETTINGS)
    return folder


@pytest.fixture
def open_window(start, display, config, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *options, start=start: Window(start, display, config.parent, *options)
