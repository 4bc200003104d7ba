"""Installs each package by itself on a minimal Debian, and runs its programs."""

import re
import shutil

import pytest

from commands import run
from installed import client_works, headless_programs_work
from programs import ROOT

X11_AND_OPENGL = ["libx11-6", "libgl1", "libgl1-mesa-dri"]


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run(ROOT / "scripts/package", "-B", folder)
    return folder


@pytest.fixture
def install(system, packages):
    def install(name, *others):
        (package,) = packages.glob(f"{name}_*.deb")
        shutil.copy(package, system.root / "tmp")
        system.apt_install(f"/tmp/{package.name}", *others)

    return install


def graphics_in(system):
    return [name for name in system.packages() if re.match(r"libgl\d|libglfw|libx11|mesa", name)]


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_the_tarball_works(system, open_window, server, tmp_path):
    run(ROOT / "scripts/package", "--portable", "-B", tmp_path)
    (system.root / "opt/tickwire").mkdir()
    unpack = ["-C", system.root / "opt/tickwire", "--strip-components=1"]
    run("tar", "-xf", *tmp_path.glob("*.tar.gz"), *unpack)
    assert graphics_in(system) == []
    headless_programs_work(system.start, "/opt/tickwire")

    system.apt_install(*X11_AND_OPENGL)
    assert not {"libenet7", "libglfw3", "libsodium23", "fonts-dejavu-core"} & system.packages()
    client_works(open_window, server, system.start, "/opt/tickwire")


def test_the_server_works_without_graphics_and_keeps_an_edited_config(system, install):
    install("tickwire-server")
    assert graphics_in(system) == []
    headless_programs_work(system.start, "/usr")
    assert system.run("systemd-analyze verify tickwire.service") == ""

    config = system.root / "etc/tickwire/tickwire.toml"
    config.write_text('name = "Attic"\n')
    system.run("dpkg --install /tmp/tickwire-server_*.deb && dpkg --remove tickwire-server")
    assert config.read_text() == 'name = "Attic"\n'


def test_the_client_joins_a_game(system, install, open_window, server):
    install("tickwire-client")
    client_works(open_window, server, system.start, "/usr")


def test_the_example_builds_against_the_library(system, install):
    install("libtickwire-dev", "cmake", "g++", "make")
    system.run("cmake -S /usr/share/tickwire/examples/tanks -B tanks -DTANKS_WINDOW=OFF")
    system.run("cmake --build tanks --target tanks-loss-test && tanks/tanks-loss-test")
