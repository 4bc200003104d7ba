"""Inspects the programs that scripts/test --macos has built. They cannot be run on Linux."""

import pytest

from commands import run
from programs import ROOT

PROGRAMS = [
    *(f"bin/tickwire-{name}" for name in ("admin", "bots", "link", "server", "sim")),
    *(f"examples/tanks-{name}" for name in ("bots", "loss-test", "server")),
]


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_is_for_apple_silicon_and_needs_only_the_system_library(name):
    program = ROOT / "build/macos" / name
    assert "Mach-O 64-bit arm64 executable" in run("file", program)

    libraries = run("llvm-objdump-19", "--macho", "--dylibs-used", program).splitlines()[1:]
    assert [line.split()[0] for line in libraries] == ["/usr/lib/libSystem.B.dylib"]
