"""The server's CPU time for each player in each game mode, in the simulator."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench.real_run import land_size
from bench.targets import simulate
from loss_report.runs import MeasurementError

MODES = ["coop", "sandbox", "arena", "ball"]
CLIENTS = 250
SECONDS = 12
WARM_UP_S = 4


def us_per_client_s(mode: str, clients: int = CLIENTS) -> float:
    with TemporaryDirectory() as folder:
        scenario = Path(folder) / f"{mode}.toml"
        scenario.write_text(
            f"format = 1\nseconds = {SECONDS}\n"
            f'[game]\nmode = "{mode}"\nsize = {land_size(clients)}\n'
            f'[[group]]\nname = "playing"\nclients = {clients}\nbehaviour = "play"\nlink = "lan"\n'
        )
        report = simulate(scenario, "--last", SECONDS - WARM_UP_S)
    if not report["passed"]:
        raise MeasurementError(f"the simulation of {mode} failed: {report['failures']}")
    return float(report["server"]["cpu_us_per_client_s"])
