"""Tests the rates that real processes must sustain. CTest runs no other test at the same time."""

import json
import re
import time

import pytest

TICK_RATE = 60
SNAPSHOT_RATE = 30
ATTEMPTS = 3


def undisturbed_report(start, count, seconds, server_options=("--port", 0)):
    """Runs crowd bots, and retries if a busy machine delayed the programs.

    If the programs themselves are slow, that shows as CPU time and fails the test at once.
    """
    for _ in range(ATTEMPTS):
        server = start(
            "tickwire-server", "--bind", "127.0.0.1", "--mode", "sandbox", *server_options
        )
        address, began = server.address, time.monotonic()
        bots = start(
            *("tickwire-bots", "--connect", address, "--count", count, "--seconds", seconds),
            *("--behaviour", "crowd", "--json", "-"),
        )
        bots_cpu_seconds = bots.cpu_seconds_at_exit()
        assert max(server.cpu_seconds(), bots_cpu_seconds) < 0.8 * (time.monotonic() - began)
        assert server.stop() == 0

        dropped = int(server.says(r"(\d+) of them lost to stalls")[1])
        late_ms = bots.report["bots"]["late_ms"]["max"]
        if dropped < 0.02 * TICK_RATE * seconds and late_ms < 300:
            assert bots.exit_code() == 0, bots.report["failures"]
            return bots.report
    pytest.skip(f"this machine is too busy: {dropped} ticks dropped, bots {late_ms} ms late")


def test_64_bots_each_get_30_snapshots_a_second_with_no_correction(start):
    report = undisturbed_report(start, count=64, seconds=8)

    assert (report["joined"], report["disconnects"]) == (64, 0)
    assert report["snapshots"]["per_client_s"] == pytest.approx(SNAPSHOT_RATE, rel=0.03)
    assert report["snapshots"]["moving_entities"] > 40
    assert report["prediction"]["corrections"] == 0


# Drop at the input hook: at the output hook, the sender would see each drop as an error.
DROP_A_QUARTER = """
table inet lossy {
  chain input {
    type filter hook input priority 0
    udp dport 7777 counter numgen random mod 100 < 25 counter drop
    udp sport 7777 counter numgen random mod 100 < 25 counter drop
  }
}
"""


def test_the_simulator_matches_real_processes_under_real_loss(start_isolated, start, tmp_path):
    (tmp_path / "rules").write_text(DROP_A_QUARTER)
    assert start_isolated("nft", "-f", tmp_path / "rules").exit_code() == 0
    real = undisturbed_report(start_isolated, 8, 20, server_options=("--port", 7777, "--seed", 1))

    rules = start_isolated("nft", "list", "ruleset")
    assert rules.exit_code() == 0
    up, up_dropped, down, down_dropped = map(int, re.findall(r"packets (\d+)", rules.out))
    assert [up_dropped / up, down_dropped / down] == pytest.approx([0.25, 0.25], abs=0.03)

    simulation = start(
        *("tickwire-sim", "--link", "loss 25%", "--clients", 8, "--seconds", 20),
        *("--behaviour", "crowd", "--seed", 1, "--json", "-"),
    )
    assert simulation.exit_code() == 0

    def rates(report):
        return {"snapshots": report["snapshots"]["per_client_s"], **report["bytes_per_client_s"]}

    print(json.dumps({"real": rates(real), "simulated": rates(simulation.report)}))
    assert rates(real) == pytest.approx(rates(simulation.report), rel=0.15)
    assert real["prediction"]["corrections"] == 0
