"""Builds a game that fetches tickwire, with the flags that are most likely to break it."""

import os

from consumer import fetch_from, publish

GAME = f"""
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)
set(BUILD_SHARED_LIBS ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_compile_options(-Wall -Wextra -Werror)
{fetch_from("file:///root/tickwire")}
add_subdirectory("${{tickwire_SOURCE_DIR}}/net/examples/tanks" tanks)
"""


def test_tanks_builds_with_only_what_the_library_needs(system):
    publish(system.home / "tickwire")
    system.run("tickwire/scripts/install library", offline=False)
    system.apt_install("git")
    (system.home / "CMakeLists.txt").write_text(GAME)

    system.run("cmake -S . -B build -DCMAKE_BUILD_TYPE=Release -DTANKS_WINDOW=OFF")
    system.run(f"cmake --build build --parallel {os.cpu_count()} && build/tanks/tanks-loss-test")
