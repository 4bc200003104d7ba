"""Tests scripts/lint-system-calls and scripts/lint-includes."""

import pytest

from commands import attempt
from programs import ROOT


def lint(folder, name, line, check="system-calls"):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#include <fmt/format.h>\n#include <vector>\n{line}\n")
    return attempt(ROOT / f"scripts/lint-{check}", name, cwd=folder)


@pytest.mark.parametrize(
    "line",
    [
        "#include <unistd.h>",
        "#include <sys/epoll.h>",
        '#include "net/platform/native_socket.hpp"',
        '#include "unistd.h"',
        "#ifdef _WIN32",
        "std::signal(SIGINT, stop);",
        "std::this_thread::sleep_for(1ms);",
        'const char* home = std::getenv("HOME");',
        "localtime_r(&now, &local);",
        "::write(1, text, size);",
        'std::ifstream in{"/proc/self/stat"};',
        "thread_local std::vector<int> scratch;",
    ],
)
def test_a_system_call_is_reported_unless_it_is_in_a_platform_folder(tmp_path, line):
    refused = lint(tmp_path, "server/main.cpp", line)
    assert refused.returncode == 1
    assert refused.stdout.startswith(f"server/main.cpp:3:{line}\n")

    assert lint(tmp_path, "cli/platform/posix/log.cpp", line).returncode == 0


def test_ordinary_code_passes(tmp_path):
    assert lint(tmp_path, "server/main.cpp", "void Log::write() { file.close(); }").returncode == 0


@pytest.mark.parametrize(
    ("lower", "higher"),
    [
        ("net/include/tickwire", "net/base"),
        ("net/base", "net/platform"),
        ("net/replication", "net/server"),
        ("net/client", "net/lab/report"),
        ("net/base", "world/shared"),
        ("world/shared", "world/rules/chat"),
        ("world/rules", "server"),
        ("server", "client"),
    ],
)
def test_an_include_may_point_only_to_a_lower_layer(tmp_path, lower, higher):
    for line in (f'#include "{higher}/a.hpp"', f"#include <{higher}/a.hpp>"):
        refused = lint(tmp_path, f"{lower}/b.hpp", line, "includes")
        assert refused.returncode == 1
        assert refused.stdout.startswith(f"{lower}/b.hpp:3:{line}\n")
        assert lint(tmp_path, f"{lower}/tests/b.cpp", line, "includes").returncode == 0

    line = f'#include "{lower.removeprefix("net/include/")}/b.hpp"'
    assert lint(tmp_path, f"{higher}/a.hpp", line, "includes").returncode == 0


@pytest.mark.parametrize(
    ("name", "header"),
    [
        ("server/main.cpp", "net/lab/simulation.hpp"),
        ("client/app.cpp", "net/client/client_session.hpp"),
        ("net/base/ticks.hpp", "net/base/../server/session.hpp"),
        ("net/examples/tanks/server.cpp", "net/base/ticks.hpp"),
        ("server/main.cpp", "world/testing/test_game.hpp"),
        ("net/unlisted/new.cpp", "tickwire/types.hpp"),
    ],
)
def test_a_private_header_of_the_library_may_not_be_included(tmp_path, name, header):
    assert lint(tmp_path, name, f'#include "{header}"', "includes").returncode == 1
