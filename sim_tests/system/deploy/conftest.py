"""The slower suite, which scripts/test --deploy runs with Prometheus, Nomad and Compose on PATH."""

import os

import pytest


@pytest.fixture(autouse=True)
def no_real_cluster(monkeypatch, tmp_path):
    """Stops these tools from contacting any cluster or proxy in the user's environment."""
    for name in list(os.environ):
        if name.upper().endswith("_PROXY") or name.startswith(("NOMAD_", "CONSUL_", "VAULT_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/no-docker")
    monkeypatch.setenv("CHECKPOINT_DISABLE", "1")


@pytest.fixture
def run(start_isolated):
    """The output of a command that must succeed, in the test's loopback-only namespace."""

    def run(*command):
        program = start_isolated(*command)
        assert program.exit_code() == 0, program.out + program.err
        return program.out

    return run
