"""Tests the portable Linux tarball. scripts/test --portable builds its programs first."""

import functools
import re
import shutil
from pathlib import Path

import pytest

from commands import run
from installed import client_works, headless_programs_work
from programs import ROOT
from reports import SCENARIOS, check_same_report

BUILD = ROOT / "build/portable"
GLIBC = {
    "ld-linux-x86-64.so.2",
    "libc.so.6",
    "libdl.so.2",
    "libm.so.6",
    "libpthread.so.0",
    "librt.so.1",
}


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    """The unpacked tarball. It is /tickwire in a root folder that has only glibc 2.28."""
    packages, root = tmp_path_factory.mktemp("packages"), tmp_path_factory.mktemp("root")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", packages)
    run("tar", "-xf", *packages.glob("tickwire-*-linux-x86_64.tar.gz"), "-C", root)
    (top,) = root.iterdir()

    toolchain = re.search(
        r"(?m)^TICKWIRE_TOOLCHAIN:\w+=(.*)", (BUILD / "CMakeCache.txt").read_text()
    )
    (libraries,) = Path(toolchain[1]).glob("*/sysroot/lib64")
    assert (libraries / "libc.so.6").resolve().name == "libc-2.28.so"
    (root / "lib64").mkdir()
    for name in GLIBC:
        shutil.copy(libraries / name, root / "lib64")
    (root / "dev").mkdir()
    return top.rename(root / "tickwire")


@pytest.fixture
def start_mounted(start_isolated):
    """Like `start_isolated`, but first runs the shell command `setup` in a mount namespace."""

    def start_mounted(setup, *command, **options):
        return start_isolated(
            "unshare", "-m", "sh", "-c", f'{setup} "$@"', "sh", *command, **options
        )

    return start_mounted


def test_the_programs_link_only_the_glibc_that_the_readme_names(tarball):
    promised = re.search(r"glibc 2\.(\d+) or\s+later", (tarball / "README.txt").read_text())
    programs = list(tarball.glob("bin/*"))
    assert len(programs) == 6
    for program in programs:
        headers = run("objdump", "-p", program)
        assert set(re.findall(r"NEEDED +(\S+)", headers)) <= GLIBC
        assert max(map(int, re.findall(r"\bGLIBC_2\.(\d+)", headers))) <= int(promised[1])
        assert "RPATH" not in headers
        assert "RUNPATH" not in headers


def test_the_headless_programs_work_in_a_chroot_with_only_that_glibc(tarball, start_mounted):
    root = tarball.parent
    setup = f"mount --rbind /dev {root}/dev && exec unshare --root={root}"
    headless_programs_work(functools.partial(start_mounted, setup), "/tickwire")
    assert (root / "world.db").exists()


def test_the_window_plays_without_the_checkout_or_fonts(
    tarball, start_mounted, start_isolated, open_window
):
    server = start_isolated("tickwire-server", "--bind", "127.0.0.1")
    hidden = " && ".join(f"mount -t tmpfs none '{path}'" for path in (ROOT, "/usr/share/fonts"))
    start = functools.partial(start_mounted, f"{hidden} && exec")
    client_works(open_window, server, start, tarball)


def test_every_scenario_gives_the_same_report_as_the_native_build(tarball, start, tmp_path):
    def start_portable(name, *arguments):
        return start(tarball / "bin" / name, *arguments)

    for scenario in SCENARIOS:
        check_same_report(start, start_portable, tmp_path, scenario, "--seeds", 1)


def test_the_tarball_has_the_licence_of_every_built_in_dependency(tarball):
    notices = tarball / "share/doc/tickwire/third-party"
    for source in re.findall(r"(?m)^([\w-]+)/", (ROOT / "cross/sources.txt").read_text()):
        assert (notices / source / "copyright").stat().st_size > 0
    for name in ("cli11", "fonts-dejavu", "glm", "nlohmann-json3", "unicode"):
        assert (notices / f"{name}.txt").stat().st_size > 0
