"""Fixtures that run the Windows zip's programs under Wine. See scripts/test --windows."""

import shutil
import subprocess
import zipfile

import pytest

from commands import run
from programs import DEADLINE_S, ROOT, eventually, no_display

BUILD = ROOT / "build/windows"
# No .NET, no browser engine, and no entries in the user's menu.
WINE = {"WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
FONTS = ["noto/NotoColorEmoji.ttf", "tlwg/Loma.ttf", "wqy/wqy-microhei.ttc"]


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (archive,) = folder.glob("*.zip")
    return archive


@pytest.fixture(scope="session")
def unzipped(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unzipped") / "Zoë's 游戏"
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    return folder / archive.stem


@pytest.fixture(scope="session")
def wine_settings():
    settings = {**WINE, "WINEPREFIX": str(BUILD / "wine"), "LC_ALL": "C.UTF-8"}
    offline = ["unshare", "-rn", "sh", "-c"]
    run(
        *offline,
        "wine wineboot && wine winecfg -v win10 && wineserver -w",
        env=no_display() | settings,
    )
    # Wine leaves this folder empty.
    for font in FONTS:
        shutil.copy(f"/usr/share/fonts/truetype/{font}", BUILD / "wine/drive_c/windows/Fonts")
    return settings


class Windows:
    """A Windows machine in one network namespace. Its sockets belong to its wineserver."""

    def __init__(self, start, settings, unzipped, appdata):
        self._start = start
        self._unzipped = unzipped
        self.env = no_display() | settings
        self._server = start("wineserver", "--foreground", "--persistent", env=self.env)
        eventually(lambda: self._signal_server(0), "Wine's server")

        # The first program starts Wine's services, which would keep that program's pipes open.
        script = 'wine reg add "$0" /f /v APPDATA /d "$1" >/dev/null 2>&1'
        key, folder = r"HKCU\Volatile Environment", f"Z:{appdata}".replace("/", "\\")
        assert start("sh", "-c", script, key, folder, env=self.env).exit_code() == 0

    def _signal_server(self, number):
        command = ["wineserver", f"-k{number}"]
        return subprocess.run(command, env=self.env, timeout=DEADLINE_S).returncode == 0

    def path_of(self, name):
        return self._unzipped / f"{name}.exe" if str(name).startswith("tickwire-") else name

    def start(self, name, *arguments, env=None, **options):
        """Like the `start` fixture, but only DISPLAY is taken from `env`."""
        display = {"DISPLAY": env["DISPLAY"]} if env else {}
        return self._start(
            "wine", self.path_of(name), *arguments, env=self.env | display, **options
        )

    def shut_down(self):
        self._signal_server(2)
        self._server.exit_code()


@pytest.fixture
def appdata(config):
    """%APPDATA%, which already has the settings of a small window."""
    return config.parent


@pytest.fixture
def boot_windows(wine_settings, unzipped, appdata):
    """Boots Wine in the network namespace of the given `start` function. Use it once per test."""
    machines = []

    def boot_windows(start):
        machines.append(Windows(start, wine_settings, unzipped, appdata))
        return machines[-1]

    yield boot_windows
    for machine in machines:
        machine.shut_down()


@pytest.fixture
def windows(start_isolated, boot_windows):
    """A Windows machine whose only network is the loopback that `start_isolated` uses."""
    return boot_windows(start_isolated)
