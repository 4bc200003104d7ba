"""Checks that another platform's simulator gives the same reports as the native one."""

from programs import ROOT

SCENARIOS = sorted((ROOT / "sim_tests/scenarios").glob("*.toml"))


def check_same_report(start, start_other, folder, *options):
    """`start_other` takes a program's name and arguments, as `start` does."""
    runs = {
        folder / name: begin("tickwire-sim", *options, "--json", folder / name)
        for name, begin in (("native.json", start), ("other.json", start_other))
    }
    for run in runs.values():
        assert run.exit_code(600) == 0, run.out + run.err

    native, other = (file.read_bytes() for file in runs)
    assert b'"world_hash"' in native
    assert native == other
