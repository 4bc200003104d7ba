"""Runs the README's first two commands, exactly as written, on a minimal Debian."""

import logging
import re
import signal
import time

import pytest

from commands import BUILD_TIMEOUT_S
from consumer import copy_sources
from programs import ROOT, eventually

# Bash exports this function to the scripts. It times their cmake calls without editing them.
TIME_CMAKE = ['BASH_FUNC_cmake%%=() { time command cmake "$@"; }', "TIMEFORMAT=cmake: %R %U %S"]


# Replaces Debian's libenet with one that is linked with Ubuntu's flags.
RELINK_ENET = """
enet=$(tickwire/scripts/sources enet)
gcc -shared -fPIC -O2 -DHAS_SOCKLEN_T -DHAS_FCNTL -I"$enet/include" "$enet"/*.c \\
  -Wl,-Bsymbolic-functions,-soname,libenet.so.7 -o "$(realpath /usr/lib/*/libenet.so.7)"
"""


def test_on_debian_12(system, display):
    prepare(system)
    follow_the_readme(system, display)
    assert not (system.home / ".cache/tickwire").exists(), (
        "Debian 12 should need no source download"
    )


@pytest.mark.parametrize("release", ["trixie"])
def test_on_debian_13_and_then_with_an_enet_linked_as_on_ubuntu(system, display):
    prepare(system)
    follow_the_readme(system, display)
    assert "libenet" in system.run("ldd tickwire/build/bin/tickwire-server")

    # This also leaves ENet's source in the cache, where the commands find it without a network.
    system.run(RELINK_ENET, offline=False)
    follow_the_readme(system, display)
    assert "libenet" not in system.run("ldd tickwire/build/bin/tickwire-server")


def prepare(system):
    copy_sources(system.home / "tickwire")

    # The server listens on every address, so the commands run without a network. Fill apt's cache
    # first, so that they can still install packages.
    lines = (ROOT / "scripts/packages.txt").read_text()
    wanted = " ".join(re.findall(r"(?m)^(?:build|window|test|plots|bench|package) (.*)", lines))
    system.apt_install("--download-only", *wanted.split())
    assert "g++" not in system.packages()


def follow_the_readme(system, display):
    first_block = re.search(r"(?s)```sh\n(.*?)```", (ROOT / "README.md").read_text())[1]
    play, test = first_block.splitlines()

    options = {"env": {"DISPLAY": display}, "offline": True, "variables": TIME_CMAKE}
    began = time.monotonic()
    game = system.start("bash", "-c", f"cd tickwire && exec {play}", **options)
    deadline = began + BUILD_TIMEOUT_S
    while "listening on" not in game.out:
        assert game.process.poll() is None, game.err
        assert time.monotonic() < deadline
        time.sleep(1)
    eventually(lambda: game.out.count(" joined") >= 4, "three bots and the window to join")
    logging.info(f"scripts/play took {time.monotonic() - began:.0f} s in all")
    assert game.stop(signal.SIGINT) == 0

    began = time.monotonic()
    tested = system.run(f"cd tickwire && {test}", variables=TIME_CMAKE)
    logging.info(f"scripts/test took {time.monotonic() - began:.0f} s in all")
    logging.info(re.search(r"100% tests passed, 0 tests failed out of \d+", tested)[0])
    # The tests against the release need the git history, and the system's shared ENet.
    reasons = "lacks the release|the release works only with the system's shared ENet"
    assert all(re.search(reasons, line) for line in re.findall("SKIPPED.*", tested))

    for name, output in (("scripts/play", game.err), ("scripts/test", tested)):
        times = [map(float, line) for line in re.findall(r"(?m)^cmake: (\S+) (\S+) (\S+)$", output)]
        wall, user, kernel = map(sum, zip(*times, strict=True))
        logging.info(f"{name} built for {wall:.0f} s, with {user + kernel:.0f} s of CPU")
