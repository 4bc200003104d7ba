"""Builds the released programs from the checkout's history, to test today's against them."""

import fcntl
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from commands import attempt, run
from programs import ROOT

COMMIT = "0aa4b2b6c752c0f3905b1b1389b59e44dd7cbb0c"
PROGRAMS = ["tickwire-server", "tickwire-bots"]


def extract(folder, *paths):
    """Writes the release's files into the folder: those under `paths`, or all of them."""
    git = ["git", "-C", ROOT]
    if attempt(*git, "cat-file", "-e", COMMIT).returncode != 0:
        pytest.skip(f"the git history of this checkout lacks the release, commit {COMMIT[:7]}")
    with tempfile.NamedTemporaryFile() as archive:
        run(*git, "archive", "--output", archive.name, COMMIT, *paths)
        run("tar", "-xf", archive.name, "-C", folder)


def build(destination):
    if os.environ.get("TICKWIRE_ENET_KIND", "shared") != "shared":
        pytest.skip("the release works only with the system's shared ENet")

    with tempfile.TemporaryDirectory(dir=destination.parent) as source:
        extract(source)
        folder = Path(source, "build")
        # The compiler and libraries that a preset chose for today's code may not suit the release.
        env = {"PATH": os.environ["PATH"]}
        # The build type None turns optimisation off, which makes the build quicker.
        options = ["-DCMAKE_BUILD_TYPE=None", "-DTICKWIRE_CLIENT=OFF", "-DTICKWIRE_TESTS=OFF"]
        run("cmake", "-S", source, "-B", folder, "-G", "Ninja", *options, env=env)
        jobs = len(os.sched_getaffinity(0))
        run("cmake", "--build", folder, "--parallel", jobs, "--target", *PROGRAMS, env=env)
        shutil.move(folder / "bin", destination)


@pytest.fixture(scope="session")
def released():
    """The folder of the released programs, as in `start(released / "tickwire-server")`."""
    if ready := os.environ.get("TICKWIRE_RELEASED_BIN"):
        return Path(ready).resolve()

    folder = ROOT / "build/released" / COMMIT[:7]
    folder.parent.mkdir(parents=True, exist_ok=True)
    # CTest runs several test files at once. One builds, and the others wait for it.
    with (folder.parent / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            build(folder)
    return folder
