"""What CPack makes. scripts/test --fresh also installs it on a whole new system."""

import functools
import re
import shutil
from pathlib import Path

import pytest

from commands import run
from installed import client_works, headless_programs_work
from programs import BIN, ROOT, needs_window

pytestmark = pytest.mark.skipif(
    not shutil.which("dpkg-query"), reason="packages are made on Debian, of its libraries"
)

HEADLESS = {"tickwire-server", "tickwire-bots", "tickwire-link", "tickwire-sim"}
GRAPHICS = r"libgl|libx|wayland|imgui|mesa"


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    run("cpack", "--config", BIN.parent / "CPackConfig.cmake", "-B", folder)
    return folder


@pytest.fixture(scope="module")
def tarball(packages, tmp_path_factory):
    """Where it is unpacked, as /games/tickwire of a system that has only glibc."""
    root = tmp_path_factory.mktemp("root")
    run("tar", "-xf", *packages.glob("*.tar.gz"), "-C", root)
    (top,) = root.iterdir()
    (root / "games").mkdir()

    for file in map(Path, run("dpkg-query", "--listfiles", "libc6").splitlines()):
        if ".so" in file.name and file.is_file() and file.parent.name != "gconv":
            copy = root / file.relative_to("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, copy)
    # The loader learns the program's folder from this link in /proc.
    (root / "proc").mkdir()
    return top.rename(root / "games/tickwire")


@pytest.fixture
def start_mounted(start, start_isolated):
    """As `start`, after a shell command has changed what the program's own mounts show."""

    def start_mounted(setup, *command, **options):
        return start("unshare", "-rm", "sh", "-c", f'{setup} "$@"', "sh", *command, **options)

    return start_mounted


def contents(packages, name):
    (package,) = packages.glob(f"{name}_*.deb")
    files = re.findall(r"(?m)^-\S+ root/root .* \.(/.*)$", run("dpkg-deb", "--contents", package))
    return set(files), run("dpkg-deb", "--field", package, "Depends")


def test_the_tarballs_headless_programs_need_only_glibc(tarball, start_mounted):
    root = tarball.parents[1]
    setup = f"mount --rbind /proc {root}/proc && exec unshare --root={root}"
    headless_programs_work(functools.partial(start_mounted, setup), "/games/tickwire")
    assert (root / "world.db").exists()


@needs_window
def test_the_tarballs_client_plays_without_the_checkout_or_fonts(
    tarball, start_mounted, open_window, server
):
    hidden = " && ".join(f"mount -t tmpfs none '{path}'" for path in (ROOT, "/usr/share/fonts"))
    client_works(
        open_window, server, functools.partial(start_mounted, f"{hidden} && exec"), tarball
    )


@needs_window
def test_the_tarballs_client_takes_from_the_system_only_what_x11_and_cpp_need(tarball):
    def libraries(file):
        return dict(re.findall(r"(\S+) => (\S+)", run("ldd", file)))

    found = libraries(tarball / "bin/tickwire-client")
    outside = {name for name, path in found.items() if not path.startswith(str(tarball))}
    allowed = {"libX11.so.6", *libraries(found["libX11.so.6"]), "libstdc++.so.6", "libgcc_s.so.1"}
    assert outside - allowed <= {"libm.so.6", "libdl.so.2", "libpthread.so.0"}
    assert "libstdc++.so.6" in outside


def test_the_tarball_has_the_notice_of_all_that_it_bundles(tarball):
    notices = tarball / "share/doc/tickwire/third-party"
    names = [path.name for path in tarball.glob("lib/tickwire/**/*.so*")]
    assert "libenet.so.7" in names
    owners = re.findall(r"(?m)^[^:]+", run("dpkg-query", "--search", *(f"*/{n}" for n in names)))
    owners = {owner.strip() for owner in owners if not owner.strip().endswith("-dev")}
    compiled_in = {"libcli11-dev", "nlohmann-json3-dev", "libsqlitecpp-dev"}
    if (tarball / "bin/tickwire-client").exists():
        compiled_in |= {"libimgui-dev", "libglm-dev", "python3-glad", "fonts-dejavu-core"}

    texts = {path.read_bytes() for path in notices.glob("*.txt")}
    for package in owners | compiled_in:
        assert Path(f"/usr/share/doc/{package}/copyright").read_bytes() in texts, package
    assert "GNU LESSER" in (notices / "common-licenses/LGPL-2.1").read_text()


def test_the_tarballs_glibc_is_no_newer_than_its_readme_says(tarball):
    files = [*tarball.glob("bin/*"), *tarball.glob("lib/tickwire/**/*.so*")]
    newest = max(map(int, re.findall(r"\bGLIBC_2\.(\d+)", run("objdump", "-p", *files))))
    if "bookworm" not in Path("/etc/os-release").read_text():
        pytest.skip("the release is made on Debian 12")
    promised = re.search(r"glibc 2\.(\d+) or later", (tarball / "README.txt").read_text())
    assert newest <= int(promised[1])


def test_the_servers_package_has_no_graphics(packages):
    files, depends = contents(packages, "tickwire-server")
    assert {Path(file).name for file in files if file.startswith("/usr/bin/")} == HEADLESS
    assert "libenet7" in depends
    assert not re.search(GRAPHICS, depends)
    assert files >= {
        "/etc/tickwire/tickwire.toml",
        "/lib/systemd/system/tickwire.service",
        "/usr/share/doc/tickwire-server/copyright",
        "/usr/share/doc/tickwire-server/third-party/cli11.txt",
        *(
            f"/usr/share/tickwire/scenarios/{path.name}"
            for path in ROOT.glob("sim_tests/scenarios/*.t[or]*")
        ),
    }


@needs_window
def test_the_clients_package_has_a_desktop_entry(packages, tarball):
    files, depends = contents(packages, "tickwire-client")
    assert "libgl1" in depends
    entry = tarball / "share/applications/tickwire.desktop"
    assert run("desktop-file-validate", entry) == ""
    keys = dict(re.findall(r"(\w+)=(.*)", entry.read_text()))
    assert files >= {
        "/usr/share/applications/tickwire.desktop",
        f"/usr/bin/{keys['Exec']}",
        f"/usr/share/icons/hicolor/scalable/apps/{keys['Icon']}.svg",
        "/usr/share/doc/tickwire-client/third-party/fonts-dejavu.txt",
    }


def test_the_packages_share_out_the_whole_manual_and_no_file_twice(packages):
    names = [path.name.split("_")[0] for path in packages.glob("*.deb")]
    files = [file for name in names for file in contents(packages, name)[0]]
    assert len(files) == len(set(files))
    assert any(file.endswith("/libtickwire_net.a") for file in files)
    if "tickwire-client" in names:
        pages = {f"/usr/share/doc/tickwire/{page.name}" for page in ROOT.glob("docs/*.md")}
        assert pages <= set(files)
