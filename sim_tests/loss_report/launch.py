"""Builds and runs the project's programs."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NoReturn

from loss_report.runs import MeasurementError, Run

ROOT = Path(__file__).resolve().parents[2]
PREBUILT_BIN = os.environ.get("TICKWIRE_BIN")
BIN = Path(PREBUILT_BIN or ROOT / "build/bin").resolve()
START_TIMEOUT_S = 60


def exit_with(script: str, main: Callable[[], int]) -> NoReturn:
    """Runs a script's main function, and turns its errors into messages."""
    # Exit at once on Ctrl-C. The kernel then stops our child processes; see child_command.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        sys.exit(main())
    except (MeasurementError, OSError, ModuleNotFoundError) as error:
        print(f"{script}: {error}", file=sys.stderr)
        sys.exit(error.exit_code if isinstance(error, MeasurementError) else 1)


def build(programs: list[str], plots: bool = True) -> None:
    if not PREBUILT_BIN:
        targets = [Path(program).name for program in programs]
        installs = [("install", ["plots"])] if plots else []
        for script, arguments in (*installs, ("build", targets)):
            if subprocess.run([ROOT / "scripts" / script, *arguments]).returncode != 0:
                raise MeasurementError(f"scripts/{script} failed")

    for program in programs:
        if not (BIN / program).is_file():
            raise MeasurementError(f"there is no {program} in {BIN}")


def child_command(program: str, *arguments: object) -> list[str]:
    """A command line whose process the kernel stops when this one ends, even by SIGKILL."""
    # With no config folder, a server uses a temporary key, and leaves the user's own alone.
    no_config = ["env", f"XDG_CONFIG_HOME={os.devnull}"]
    return [*no_config, "setpriv", "--pdeathsig", "TERM", str(BIN / program), *map(str, arguments)]


def measure(program: str, *arguments: object) -> Run:
    """Runs a program in the project's root, so that the user can repeat the command as shown."""
    done = subprocess.run(
        child_command(program, *arguments, "--json", "-"),
        cwd=ROOT,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    command = shlex.join([program, *map(str, arguments)])
    return Run.read(command, done.returncode, done.stdout, done.stderr)


@contextlib.contextmanager
def listening(program: str, *arguments: object) -> Iterator[str]:
    """Runs a server or a proxy for the length of a with block, and yields its address."""
    with (
        NamedTemporaryFile() as log,
        subprocess.Popen(
            child_command(program, *arguments), stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as process,
    ):
        try:
            yield await_address(program, process, Path(log.name))
        finally:
            process.terminate()


def await_address(program: str, process: "subprocess.Popen[bytes]", log: Path) -> str:
    deadline = time.monotonic() + START_TIMEOUT_S
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"listening on (\S+:\d+)\s", log.read_text(errors="replace")):
            return found[1]
        time.sleep(0.02)
    raise MeasurementError(f"{program} did not start: {log.read_text(errors='replace').strip()}")
