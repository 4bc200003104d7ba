"""Builds and runs the project's programs."""

import contextlib
import os
import re
import shlex
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile

from loss_report.runs import Run, StudyError

ROOT = Path(__file__).resolve().parents[2]
BUILT_ELSEWHERE = os.environ.get("TICKWIRE_BIN")
BIN = Path(BUILT_ELSEWHERE or ROOT / "build/bin").resolve()
START_LIMIT_S = 60


def build(programs: list[str]) -> None:
    if not BUILT_ELSEWHERE:
        targets = [Path(program).name for program in programs]
        for script, arguments in (("install", ["plots"]), ("build", targets)):
            if subprocess.run([ROOT / "scripts" / script, *arguments]).returncode != 0:
                raise StudyError(f"scripts/{script} failed")

    for program in programs:
        if not (BIN / program).is_file():
            raise StudyError(f"there is no {program} in {BIN}")


def tied(program: str, *arguments: object) -> list[str]:
    """A command that the system ends along with us, even if we are killed outright."""
    return ["setpriv", "--pdeathsig", "TERM", str(BIN / program), *map(str, arguments)]


def measure(program: str, *arguments: object) -> Run:
    """Paths count from the project's root, so that the command can be shown as it ran."""
    done = subprocess.run(
        tied(program, *arguments, "--json", "-"),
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
    """Keeps a server or a proxy running, and gives its address."""
    with (
        NamedTemporaryFile() as log,
        subprocess.Popen(
            tied(program, *arguments), stdin=subprocess.DEVNULL, stdout=log, stderr=log
        ) as process,
    ):
        try:
            yield await_address(program, process, Path(log.name))
        finally:
            process.terminate()


def await_address(program: str, process: "subprocess.Popen[bytes]", log: Path) -> str:
    deadline = time.monotonic() + START_LIMIT_S
    while process.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"listening on (\S+:\d+)\s", log.read_text(errors="replace")):
            return found[1]
        time.sleep(0.02)
    raise StudyError(f"{program} did not start: {log.read_text(errors='replace').strip()}")
