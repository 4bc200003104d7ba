"""Inspects the Debian packages. scripts/test --fresh also installs them on a minimal system."""

import os
import re
import shutil
from pathlib import Path

import pytest

from commands import run
from programs import BIN, ROOT, needs_window

pytestmark = pytest.mark.skipif(
    not shutil.which("dpkg-query"), reason="packages can be built only on Debian"
)

HEADLESS = {"tickwire-server", "tickwire-admin", "tickwire-bots", "tickwire-link", "tickwire-sim"}
GRAPHICS = r"libgl|libx|wayland|imgui|mesa"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", folder)
    return folder


def contents(packages, name):
    (package,) = packages.glob(f"{name}_*.deb")
    files = re.findall(r"(?m)^-\S+ root/root .* \.(/.*)$", run("dpkg-deb", "--contents", package))
    return set(files), run("dpkg-deb", "--field", package, "Depends")


def test_the_servers_package_has_no_graphics(packages):
    files, depends = contents(packages, "tickwire-server")
    assert {Path(file).name for file in files if file.startswith("/usr/bin/")} == HEADLESS
    assert ("libenet7" in depends) == (os.environ.get("TICKWIRE_ENET_KIND", "shared") == "shared")
    assert not re.search(GRAPHICS, depends)
    assert files >= {
        "/etc/tickwire/tickwire.toml",
        "/lib/systemd/system/tickwire.service",
        "/usr/share/doc/tickwire-server/copyright",
        "/usr/share/doc/tickwire-server/third-party/cli11.txt",
        "/usr/share/doc/tickwire-server/third-party/unicode.txt",
        *(
            f"/usr/share/tickwire/scenarios/{path.name}"
            for path in ROOT.glob("sim_tests/scenarios/*.t[or]*")
        ),
    }


@needs_window
def test_the_clients_package_has_a_desktop_entry(packages, tmp_path):
    files, depends = contents(packages, "tickwire-client")
    assert "libgl1" in depends
    run("dpkg-deb", "--extract", *packages.glob("tickwire-client_*.deb"), tmp_path)
    entry = tmp_path / "usr/share/applications/tickwire.desktop"
    assert run("desktop-file-validate", entry) == ""
    keys = dict(re.findall(r"(\w+)=(.*)", entry.read_text()))
    assert files >= {
        "/usr/share/applications/tickwire.desktop",
        f"/usr/bin/{keys['Exec']}",
        f"/usr/share/icons/hicolor/scalable/apps/{keys['Icon']}.svg",
        "/usr/share/doc/tickwire-client/third-party/fonts-dejavu.txt",
    }


def test_the_packages_together_hold_the_whole_manual_and_no_file_twice(packages):
    names = [path.name.split("_")[0] for path in packages.glob("*.deb")]
    files = [file for name in names for file in contents(packages, name)[0]]
    assert len(files) == len(set(files))
    assert any(file.endswith("/libtickwire_net.a") for file in files)
    if "tickwire-client" in names:
        pages = {f"/usr/share/doc/tickwire/{page.name}" for page in ROOT.glob("docs/*.md")}
        assert pages <= set(files)
