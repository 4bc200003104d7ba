"""Three servers under a real Nomad agent, in a namespace that holds only loopback."""

import json
import time

import pytest

from programs import BIN, ROOT, eventually

# By default the agent asks for updates, and probes for clouds, Consul, Vault and Docker.
AGENT_CONFIG = """
disable_update_check = true

consul {
  auto_advertise   = false
  client_auto_join = false
  server_auto_join = false
}

client {
  cpu_total_compute = 4000
  options = {
    "driver.allowlist"     = "raw_exec"
    "fingerprint.denylist" = "env_aws,env_gce,env_azure,env_digitalocean,consul,vault"
  }
}
"""

# As root, Nomad would change the machine's cgroups. The PID namespace kills its tasks at the end.
CONFINED = "unshare --map-user=1000 --map-group=1000 --pid --fork --kill-child --mount-proc"


class Cluster:
    def __init__(self, run):
        self._run = run

    def nomad_json(self, *command):
        time.sleep(0.2)  # Each call starts a large program.
        return json.loads(self._run("nomad", *command))

    def addresses(self):
        """The game servers' addresses, by allocation id."""
        listed = self.nomad_json("operator", "api", "/v1/service/tickwire")
        return {one["AllocID"]: f"{one['Address']}:{one['Port']}" for one in listed}

    def task(self, allocation):
        return self.nomad_json("alloc", "status", "-json", allocation)["TaskStates"]["server"]

    def healthy(self, allocation):
        checks = self.nomad_json("alloc", "checks", "-json", allocation)
        return [check["Status"] for check in checks.values()] == ["success"]

    def await_restart(self, allocation):
        def restarted():
            task = self.task(allocation)
            return task["Restarts"] == 1 and task["State"] == "running"

        eventually(restarted, "a restart")
        eventually(lambda: allocation in self.addresses(), "its listing")
        eventually(lambda: self.healthy(allocation), "its health")


@pytest.fixture
def cluster(start_isolated, run, tmp_path, monkeypatch):
    assert [link["ifname"] for link in json.loads(run("ip", "-json", "link"))] == ["lo"]
    (tmp_path / "agent.hcl").write_text(AGENT_CONFIG)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    start_isolated(
        *CONFINED.split(),
        *("nomad", "agent", "-dev", "-log-level=info", "-config", tmp_path / "agent.hcl"),
    ).says("node registration complete")
    return Cluster(run)


def test_nomad_runs_three_servers_and_replaces_one_that_dies_or_hangs(
    cluster, start_isolated, run, tmp_path
):
    run(
        *("nomad", "job", "run", "-detach", f"-var=program={BIN.resolve()}/tickwire-server"),
        *("-var=user=", f"-var=saves={tmp_path}", '-var=options=["--mode", "sandbox"]'),
        ROOT / "server/deploy/tickwire.nomad.hcl",
    )
    games = eventually(lambda: len(found := cluster.addresses()) == 3 and found, "three servers")
    assert len(set(games.values())) == 3
    listing = run("nomad", "service", "info", "tickwire")
    assert all(address in listing for address in games.values())

    def play(allocation, *options):
        return start_isolated(
            "tickwire-bots", "--connect", games[allocation], "--count", 2, *options
        )

    for allocation in games:
        eventually(lambda one=allocation: cluster.healthy(one), "a passed check")
        run("tickwire-bots", "--connect", games[allocation], "--count", 2, "--seconds", 1)

    killed, frozen, untouched = games
    other_players = play(untouched, "--json", "-")
    run("nomad", "alloc", "signal", "-s", "SIGKILL", killed)
    run("nomad", "alloc", "signal", "-s", "SIGSTOP", frozen)
    for allocation in (killed, frozen):
        cluster.await_restart(allocation)
        assert play(allocation, "--seconds", 1).exit_code() == 0
    assert cluster.addresses() == games
    assert cluster.task(untouched)["Restarts"] == 0
    assert other_players.process.poll() is None

    run("nomad", "job", "stop", "-detach", "tickwire")
    other_players.says("the host stopped the server")
    eventually(lambda: cluster.task(untouched)["State"] == "dead", "the end")
    events = cluster.task(untouched)["Events"]
    assert [event["ExitCode"] for event in events if event["Type"] == "Terminated"] == [0]
    assert "stopped after" in run("nomad", "alloc", "logs", untouched)
    assert len(list(tmp_path.glob("world-[012].db"))) == 3
    assert len(list(tmp_path.glob("server-[012].key"))) == 3
