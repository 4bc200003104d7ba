"""The target for shared physics: a client's time for each frame, with all of its rollbacks."""

from bench.replays import json_output
from bench.targets import Target

TIMED_ROLLBACK = "../bench/timed-rollback"
# The usual match, and one with more players than a client predicts.
CLIENT_COUNTS = (6, 24)


def frame_targets(clients: int) -> list[Target]:
    def p99_ms(*options: str) -> float:
        return float(json_output(TIMED_ROLLBACK, "--clients", clients, *options)["frame_ms"]["p99"])

    work = f"{clients} in ball mode, awful"
    predicted, interpolated = p99_ms(), p99_ms("--no-shared-prediction")
    return [
        Target(work, "a client's frame, p99 ms", predicted, "<=", 1),
        Target(work, "the same without shared prediction", interpolated, "<=", predicted),
    ]
