"""A real server with worker threads."""

from hosting import Host
from programs import eventually


def test_two_threads_serve_real_clients_and_a_change_needs_a_restart(start, tmp_path):
    config = tmp_path / "server.toml"
    config.write_text("threads = 2\nmax-players = 200\nbots = 60\n")
    host = Host(start, "--mode", "sandbox", "--size", 32, "--config", config)
    bots = start(
        *("tickwire-bots", "--connect", host.server.address, "--light", "--count", 50),
        *("--behaviour", "walk", "--json", "-"),
    )
    eventually(lambda: len(host.players()) == 110, "all players to join")
    enough = host.metrics()["sent_datagrams_total"] + 50 * 30
    host.wait_for_metrics(lambda metrics: metrics["sent_datagrams_total"] > enough)

    config.write_text("threads = 3\nmax-players = 200\nbots = 60\n")
    host.answers("reload", "starts again: threads")
    assert bots.stop() == 0
    assert bots.report["disconnects"] == 0
    assert host.server.stop() == 0
