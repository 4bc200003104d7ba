"""Runs build tools to their end."""

import subprocess

# Enough for a whole build on a loaded machine.
PATIENCE_S = 3600


def attempt(*command, **options):
    """The finished process, with all that it printed in `stdout`."""
    return subprocess.run(
        list(map(str, command)),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=PATIENCE_S,
        **options,
    )


def run(*command, **options):
    """What a command that must succeed has printed."""
    done = attempt(*command, **options)
    assert done.returncode == 0, f"{done.args} gave {done.returncode}:\n{done.stdout[-20000:]}"
    return done.stdout
