"""The target for shared physics: a client's time for each frame, with all of its rollbacks."""

from bench.replays import json_output
from bench.targets import Target

TIMED_ROLLBACK = "../bench/timed-rollback"
# The usual match, and one with more players than a client predicts.
CLIENT_COUNTS = (6, 24)


def frame_target(clients: int) -> Target:
    p99_ms = json_output(TIMED_ROLLBACK, "--clients", clients)["frame_ms"]["p99"]
    return Target(f"{clients} in ball mode, awful", "a client's frame, p99 ms", p99_ms, "<=", 1)
