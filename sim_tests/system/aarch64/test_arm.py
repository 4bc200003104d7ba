"""Tests the optimised Arm build under qemu. scripts/test --aarch64 builds it first."""

import os

import pytest

from commands import run
from programs import ROOT
from reports import check_same_report

BUILD = ROOT / "build/aarch64"


@pytest.mark.parametrize(
    "scenario", ["awful", "cellular", "duel-bad", "mission-awful", "quarry-bad"]
)
def test_a_scenario_gives_the_same_report_and_world_hash_as_on_x86(start, tmp_path, scenario):
    def start_emulated(name, *arguments):
        return start(
            "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", BUILD / "bin" / name, *arguments
        )

    file = ROOT / f"sim_tests/scenarios/{scenario}.toml"
    check_same_report(start, start_emulated, tmp_path, file, "--seeds", 1)


def test_the_cpp_tests_of_the_rules_and_the_protocol_pass():
    chosen = ["-R", "^(world|protocol|platform|transport|tanks):", "-E", "^protocol: fields$"]
    run(
        "ctest",
        "--test-dir",
        BUILD,
        "--no-tests=error",
        "--output-on-failure",
        "-j",
        os.cpu_count(),
        *chosen,
    )
