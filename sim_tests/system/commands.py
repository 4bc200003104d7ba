"""Runs build tools, and waits for them to finish."""

import subprocess

# Enough for a whole build on a loaded machine.
BUILD_TIMEOUT_S = 3600


def attempt(*command, **options):
    """Runs a command that may fail. The result's `stdout` includes standard error."""
    return subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=BUILD_TIMEOUT_S,
        **options,
    )


def run(*command, **options):
    """Runs a command that must succeed, and returns its output."""
    done = attempt(*command, **options)
    assert done.returncode == 0, f"{done.args} gave {done.returncode}:\n{done.stdout[-20000:]}"
    return done.stdout
