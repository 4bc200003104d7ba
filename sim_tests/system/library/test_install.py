"""Tests scripts/install with fake package tools, which only print their arguments."""

import shutil

import pytest

from programs import ROOT

DPKG_QUERY = 'case "$*" in *libenet-dev|*capnproto) exit 1 ;; esac; echo installed'


@pytest.fixture
def install(start, tmp_path):
    def install(*groups, user=0, tools):
        for real in ("bash", "env", "awk", "grep", "dirname", "readlink"):
            (tmp_path / real).symlink_to(shutil.which(real))
        for name, body in {"id": f"echo {user}", **tools}.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        return start(ROOT / "scripts/install", *groups, env={"PATH": str(tmp_path)})

    return install


APT = {"dpkg-query": DPKG_QUERY, "apt-get": 'echo "apt-get $*"'}
SUDO = {"sudo": 'echo "through sudo"; exec "$@"'}


@pytest.mark.parametrize("user", [0, 1000])
def test_it_installs_only_missing_packages_and_uses_sudo_only_if_needed(install, user):
    run = install("build", user=user, tools=APT | SUDO)
    assert run.exit_code() == 0
    assert "Installing: libenet-dev capnproto\n" in run.err
    run.says(r"apt-get install .*=\d+ libenet-dev capnproto\n")
    assert ("through sudo" in run.err) == (user != 0)


def test_with_nothing_missing_it_is_silent(install):
    run = install("plots", "window", user=1000, tools=APT | SUDO)
    assert (run.exit_code(), run.out, run.err) == (0, "", "")


def test_without_sudo_it_prints_the_command_to_run_as_root(install):
    install("build", user=1000, tools=APT).refuses(1, "apt-get install libenet-dev capnproto")


def test_on_another_distribution_it_names_the_packages(install):
    run = install("build", "window", tools={})
    assert run.exit_code() == 0
    run.says("no apt.*libenet-dev.*libglfw3-dev")
