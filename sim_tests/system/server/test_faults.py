"""Operating system faults, which the simulator cannot reproduce."""

import os
import re
import time
from datetime import datetime
from pathlib import Path

import pytest

from programs import BIN

SERVER = ("tickwire-server", "--bind", "127.0.0.1", "--mode", "sandbox")
# The threshold is far below the normal rate, so a busy machine passes, but a fault still fails.
KEEPS_PLAYING = ("--behaviour", "walk", "--expect", "snapshots.per_client_s>20", "--json", "-")


def test_the_time_of_day_may_step_by_an_hour_either_way(start, tmp_path):
    if b"san_init" in (BIN / "tickwire-server").read_bytes():
        pytest.skip("libfaketime and a sanitizer cannot both replace the clock")
    offset = tmp_path / "offset"

    def step_to(hours):
        (tmp_path / "next").write_text(f"{hours:+}h\n")
        (tmp_path / "next").replace(offset)

    step_to(0)
    faked = os.environ | {
        "LD_PRELOAD": str(next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"))),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "TZ": "UTC",
    }
    server = start(*SERVER, "--port", 0, env=faked)
    bots = start("tickwire-bots", "--connect", server.address, *KEEPS_PLAYING, env=faked)
    server.says("joined")

    for name, hours in (("Later", 1), ("Earlier", -1)):
        step_to(hours)
        visit = ("--connect", server.address, "--name", name, "--seconds", 2, *KEEPS_PLAYING)
        assert start("tickwire-bots", *visit).exit_code() == 0
        stamp = server.says(rf"(\S+ \S+) {name} joined")[1]
        logged = datetime.fromisoformat(stamp + "+00:00").timestamp()
        assert round((logged - time.time()) / 3600) == hours

    assert bots.stop() == 0
    assert (bots.report["disconnects"], bots.report["resumes"]) == (0, 0)
    assert bots.report["seconds"] < 600
    assert server.stop() == 0
    assert int(server.says(r"stopped after (\d+) ticks")[1]) < 600 * 60


# A drop at the output hook makes the send fail. Only the first group of bots uses these ports.
DROP_FIRST_PORTS = """
table inet broken {
  chain output {
    type filter hook output priority 0
    udp sport 7777 udp dport 40000-40999 counter drop
  }
}
"""


def test_when_sends_to_some_players_fail_the_others_notice_nothing(start_isolated, tmp_path):
    def set_ephemeral_ports(first):
        setting = f"echo {first} {first + 999} > /proc/sys/net/ipv4/ip_local_port_range"
        assert start_isolated("sh", "-c", setting).exit_code() == 0

    server = start_isolated(*SERVER, "--port", 7777)
    set_ephemeral_ports(40000)
    start_isolated("tickwire-bots", "--connect", server.address, "--count", 8)
    server.says("(?s)(joined.*){8}")

    (tmp_path / "rules").write_text(DROP_FIRST_PORTS)
    assert start_isolated("nft", "-f", tmp_path / "rules").exit_code() == 0
    set_ephemeral_ports(50000)
    others = ("--connect", server.address, "--count", 4, "--seconds", 2, *KEEPS_PLAYING)
    assert start_isolated("tickwire-bots", *others).exit_code() == 0

    rules = start_isolated("nft", "list", "ruleset")
    assert rules.exit_code() == 0
    assert int(re.search(r"packets (\d+)", rules.out)[1]) > 50
    assert server.stop() == 0
