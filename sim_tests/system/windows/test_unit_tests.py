"""Runs the C++ tests under Wine, and compares the simulator's reports with Linux's."""

import os

import pytest

from programs import BIN, ROOT
from reports import SCENARIOS, check_same_report

# The test programs of the Linux build, except the golden-hash tests that compare its compilers.
NAMES = sorted(path.name for path in BIN.parent.glob("tests/*-tests") if "golden" not in path.name)
assert "net-tests" in NAMES

if os.environ.get("TICKWIRE_QUICK"):
    NAMES = [
        f"{name}-tests"
        for name in ("cli", "client", "platform", "replay", "save", "server", "text")
    ]
    MAIN = ("ball-bad", "blackout-30s", "duel-awful", "mission-awful", "quarry-bad")
    SCENARIOS = [scenario for scenario in SCENARIOS if scenario.stem in MAIN]
    assert len(SCENARIOS) == len(MAIN)


@pytest.mark.parametrize("name", NAMES)
def test_the_cpp_tests_pass(windows, name):
    tests = windows.start(ROOT / f"build/windows/tests/{name}.exe")
    assert tests.exit_code(600) == 0
    tests.says(r"test cases: +([1-9]\d*) \| +\1 passed")


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.stem)
def test_the_report_is_byte_identical_to_linuxs(start, windows, tmp_path, scenario):
    check_same_report(start, windows.start, tmp_path, scenario, "--seeds", 1)


def test_a_report_on_standard_output_has_linuxs_line_ends(start, start_isolated, windows):
    options = "--link awful --seconds 5 --json -"
    theirs = start_isolated(
        "sh",
        "-c",
        f'wine "$0" {options} | sha256sum',
        windows.path_of("tickwire-sim"),
        env=windows.env,
    )
    ours = start("sh", "-c", f'"$0" {options} | sha256sum', BIN / "tickwire-sim")
    assert (ours.exit_code(), theirs.exit_code()) == (0, 0)
    assert ours.out == theirs.out
