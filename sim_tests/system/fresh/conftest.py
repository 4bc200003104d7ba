"""Fixtures for scripts/test --fresh, the slowest suite. It runs as root on minimal Debians."""

import re
import shlex

import pytest

from commands import run
from programs import ROOT

FRESH = ROOT / "build/fresh"
ENVIRONMENT = ["HOME=/root", "PATH=/usr/local/bin:/usr/sbin:/usr/bin", "LANG=C.UTF-8"]

# Uses pivot_root, because a process in a chroot cannot create the user namespaces that tests need.
ENTER = """
set -e
mount --bind "$0" "$0"
cd "$0"
mount -t proc proc proc
mount -t sysfs -o ro sysfs sys
mount --rbind /dev dev
{more_mounts}
pivot_root . mnt
umount --lazy /mnt
cd /root
exec env --ignore-environment --default-signal "$@"
"""
# Only a program with a window gets this. An X server that starts in another network namespace does
# not see which displays are in use, and would replace their sockets.
SHARE_DISPLAYS = "mkdir -p tmp/.X11-unix && mount --bind /tmp/.X11-unix tmp/.X11-unix"


def base_system(release):
    """Returns the folder of a minimal Debian. debootstrap creates it on first use."""
    folder, unfinished = FRESH / release, FRESH / "unfinished"
    if not folder.exists():
        FRESH.mkdir(parents=True, exist_ok=True)
        run("rm", "-rf", "--one-file-system", unfinished)
        run("unshare", "--mount", "debootstrap", release, unfinished)
        unfinished.rename(folder)
    return folder


class System:
    """A copy of the base system. Programs that run in it see none of this machine's files."""

    def __init__(self, root, start, release):
        self.root = root
        self.home = root / "root"
        self._start = start
        run("rm", "-rf", "--one-file-system", root)
        run("cp", "-a", base_system(release), root)
        # No package may start a service.
        (root / "usr/sbin/policy-rc.d").write_text("#!/bin/sh\nexit 101\n")
        (root / "usr/sbin/policy-rc.d").chmod(0o755)

    def _enter(self, offline, variables, more_mounts=""):
        script = ENTER.format(more_mounts=more_mounts)
        loopback_only = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
        enter = ["unshare", "--mount", "sh", "-c", script, str(self.root), *ENVIRONMENT, *variables]
        return [*loopback_only, *enter] if offline else enter

    def start(self, *command, env=None, offline=False, variables=()):
        """Like the `start` fixture, but only DISPLAY is taken from `env`."""
        display = [f"DISPLAY={env['DISPLAY']}"] if env else []
        inside = self._enter(offline, [*display, *variables], SHARE_DISPLAYS if env else "")
        return self._start(*command, inside=inside)

    def run(self, line, offline=True, variables=()):
        return run(*self._enter(offline, variables), "bash", "-ec", line)

    def apt_install(self, *words):
        install = f"apt-get install --yes --no-install-recommends {shlex.join(words)}"
        variables = ["DEBIAN_FRONTEND=noninteractive"]
        self.run(f"apt-get update && {install}", offline=False, variables=variables)

    def packages(self):
        return set(self.run("dpkg-query --show --showformat '${Package} '").split())


@pytest.fixture
def release():
    return "bookworm"


@pytest.fixture
def system(request, start, release):
    """The system's folder is kept until the test's next run, for debugging."""
    return System(FRESH / re.sub(r"\W", "_", request.node.name), start, release)
