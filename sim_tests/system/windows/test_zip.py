"""Inspects the Windows zip that a host gives to players."""

import re

import pytest

from commands import run
from programs import ROOT

PROGRAMS = [f"tickwire-{name}" for name in ("admin", "bots", "client", "link", "server", "sim")]
SYSTEM_DLLS = {
    *("advapi32", "gdi32", "imm32", "iphlpapi", "kernel32", "msvcrt", "ole32", "setupapi"),
    *("shell32", "user32", "winmm", "ws2_32"),
}


def test_the_zip_is_small_and_has_the_programs_at_the_top(archive, unzipped):
    assert re.fullmatch(r"tickwire-[\d.]+-windows-x86_64\.zip", archive.name)
    assert archive.stat().st_size <= 25_000_000
    assert sorted(path.name for path in unzipped.iterdir()) == [
        *("LICENSE.txt", "README.txt", "share", *(f"{name}.exe" for name in PROGRAMS))
    ]


def test_the_zip_has_the_licence_of_every_built_in_dependency(unzipped):
    notices = unzipped / "share/doc/tickwire/third-party"
    for source in re.findall(r"(?m)^([\w-]+)/", (ROOT / "cross/sources.txt").read_text()):
        assert (notices / source / "copyright").stat().st_size > 0
        assert f"\n{source}=" in (notices / "README").read_text()
    for name in ("cli11", "fonts-dejavu", "glm", "mingw-w64", "nlohmann-json3", "unicode"):
        assert (notices / f"{name}.txt").stat().st_size > 0


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_needs_no_dll_and_has_an_icon_and_a_version(unzipped, name):
    program = unzipped / f"{name}.exe"
    headers = run("x86_64-w64-mingw32-objdump", "-p", program)
    needed = {dll.lower() for dll in re.findall(r"DLL Name: (\S+)\.(?i:dll)", headers)}
    assert "kernel32" in needed
    assert needed <= SYSTEM_DLLS

    is_window = name == "tickwire-client"
    assert ("(Windows GUI)" if is_window else "(Windows CUI)") in headers
    # A console program that loads user32 is not told when the user logs off.
    assert ("user32" in needed) == is_window

    resources = run("x86_64-w64-mingw32-windres", "-i", program, "-O", "rc")
    assert '"GLFW_ICON"' in resources
    assert f'"OriginalFilename", "{name}.exe"' in resources
    assert b">UTF-8</activeCodePage>" in program.read_bytes()
