"""Uses the library from a game's CMake project: installed, or fetched as a subproject."""

import os
import re

import pytest

from commands import attempt, run
from consumer import compile_commands, fetch_from, publish, write_game
from programs import BIN, ROOT

# Called twice, as when two parts of a game each look for the library.
FIND = "find_package(tickwire 0.1 REQUIRED)\n" * 2


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The installed library, moved afterwards to show that it is relocatable."""
    folder = tmp_path_factory.mktemp("installed")
    run("cmake", "--install", BIN.parent, "--component", "library", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


def configure(game, *options):
    return attempt("cmake", "-S", game, "-B", game / "build", "-G", "Ninja", *options)


def assert_flags_are_unchanged(game):
    """Adding tickwire must not change how the game's other targets are compiled."""
    before, after = (
        re.sub(r"\b(before|after)\.dir", "", entry["command"])
        for entry in compile_commands(game / "build")
        if entry["file"].endswith("unrelated.cpp")
    )
    assert before == after
    assert not re.search(r" -(O|f|D|I|include|isystem)|\+\+20", after)


def test_a_game_finds_it_compiles_its_schemas_and_links_it_into_a_shared_library(prefix, tmp_path):
    game = write_game(tmp_path / "a game", FIND)
    done = configure(game, f"-DCMAKE_PREFIX_PATH={prefix}")
    assert done.returncode == 0, done.stdout
    assert "Warning" not in done.stdout
    assert_flags_are_unchanged(game)

    run("cmake", "--build", game / "build")
    assert run("build/game", cwd=game) == "5 clients\n"

    with (game / "parts/point.capnp").open("a") as schema:
        schema.write("struct Broken {")
    assert "point.capnp:" in attempt("cmake", "--build", game / "build").stdout


def test_each_public_header_compiles_alone_and_includes_no_private_dependency(prefix, tmp_path):
    headers = sorted(path.name for path in (ROOT / "net/include/tickwire").glob("*.hpp"))
    assert "server.hpp" in headers
    for header in headers:
        (tmp_path / f"{header}.cpp").write_text(f"#include <tickwire/{header}>\n" * 2)
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.25)
        project(headers CXX)
        find_package(tickwire REQUIRED)
        add_library(headers OBJECT {" ".join(f"{header}.cpp" for header in headers)})
        target_link_libraries(headers PRIVATE tickwire::lab)
        target_compile_options(headers PRIVATE -H)
    """)
    assert configure(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}").returncode == 0

    included = run("cmake", "--build", tmp_path / "build")
    assert f"{prefix}/include/tickwire/server.hpp" in included
    assert not re.search(r"(?m)^\.+ .*/(enet/|sodium|fmt/|toml\+\+/|nlohmann/)", included)


def test_no_installed_cmake_file_refers_to_the_checkout(prefix):
    files = list(prefix.glob("**/cmake/tickwire/*"))
    assert files
    assert [path for path in files if str(ROOT) in path.read_text()] == []


def test_the_error_names_a_missing_dependency(prefix, tmp_path, monkeypatch):
    monkeypatch.setenv("PKG_CONFIG_LIBDIR", str(tmp_path))
    done = configure(write_game(tmp_path, FIND), f"-DCMAKE_PREFIX_PATH={prefix}")
    assert done.returncode != 0
    assert re.search(r"needs\s+pkg-config\s+to\s+find\s+capnp", done.stdout)


def test_a_subproject_adds_only_the_library_and_changes_no_setting_of_the_game(tmp_path):
    game = write_game(tmp_path / "game", fetch_from(publish(tmp_path / "published")))
    trace = tmp_path / "trace"
    done = configure(game, "--trace-expand", f"--trace-redirect={trace}")
    assert done.returncode == 0, done.stdout
    assert_flags_are_unchanged(game)

    dependency = r"tickwire-src/\S+:  (?:find_package\(|pkg_check_modules\(.* (?=\S+ \)))(\S+)"
    compiles_enet = bool(os.environ.get("TICKWIRE_ENET_SOURCE"))
    assert set(re.findall(dependency, trace.read_text())) == {
        *("PkgConfig", "capnp", "libsodium", "libutf8proc", "fmt", "nlohmann_json", "tomlplusplus"),
        "Threads",
        *([] if compiles_enet else ["libenet"]),
    }
    targets = {re.search(r"(\w+)\.dir/", e["command"])[1] for e in compile_commands(game / "build")}
    assert targets - {"before", "after", "schema", "rules", "game"} == {
        *("tickwire_net", "tickwire_lab", "tickwire_toml", "tickwire_session_schema"),
        *(["tickwire_enet"] if compiles_enet else []),
    }

    assert "CMAKE_BUILD_TYPE:STRING=\n" in (game / "build/CMakeCache.txt").read_text()
    assert "Installing" not in run("cmake", "--install", game / "build", "--prefix", tmp_path / "p")
