"""Smoke tests of the installed programs. The caller's `start` chooses the system they run on."""

import json


def headless_programs_work(start, prefix):
    """The server writes a save file into the working folder."""
    data = f"{prefix}/share/tickwire"
    options = ["--config", f"{data}/tickwire.toml", "--save", "world.db", "--http", "127.0.0.1:0"]
    server = start(f"{prefix}/bin/tickwire-server", "--bind", "127.0.0.1", "--port", 0, *options)
    endpoints = ["--listen", "127.0.0.1:0", "--to", server.address]
    link = start(f"{prefix}/bin/tickwire-link", *endpoints, "--link", "lan")

    chat = ["--count", 2, "--name", "Zoë", "--say", "hello", "--seconds", 1, "--json", "-"]
    assert start(f"{prefix}/bin/tickwire-bots", "--connect", link.address, *chat).report["passed"]
    server.says(r"Zoë\S*: hello")
    assert server.stop() == 0

    # This scenario reads a trace from its own folder.
    scenario = [f"{data}/scenarios/cellular.toml", "--seconds", 30, "--seeds", 1, "--json", "-"]
    simulator = start(f"{prefix}/bin/tickwire-sim", *scenario)
    assert simulator.exit_code() == 0, simulator.err
    assert json.loads(simulator.out)["converged"]


def client_works(open_window, server, start, prefix):
    def start_installed(_name, *arguments, **options):
        return start(f"{prefix}/bin/tickwire-client", *arguments, **options)

    window = open_window("--name", "Ann", "--connect", server.address, start=start_installed)
    window.is_playing_on("tickwire")
    window.chat("hello from a package")
    server.says("Ann: hello from a package")
    return window
