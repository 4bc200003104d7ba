"""Writes a small game project that uses tickwire only through its CMake interface."""

import json
import shutil

from commands import run
from programs import ROOT

# The project is deliberately awkward: it uses old CMake policies and C++17, and finds Cap'n Proto
# itself.
CMAKE_LISTS = """
cmake_minimum_required(VERSION 3.16)
project(game LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_library(before OBJECT unrelated.cpp)

{get_tickwire}

find_package(CapnProto CONFIG REQUIRED)
add_library(after OBJECT unrelated.cpp)
tickwire_add_schema(schema game.capnp parts/point.capnp)
add_library(rules SHARED rules.cpp)
target_link_libraries(rules PRIVATE schema "$<LINK_LIBRARY:WHOLE_ARCHIVE,tickwire::lab>")
set_property(TARGET rules PROPERTY LINK_LIBRARY_OVERRIDE WHOLE_ARCHIVE tickwire::net)
target_link_options(rules PRIVATE -Wl,--no-undefined)
add_executable(game main.cpp)
target_link_libraries(game PRIVATE rules)
"""

FILES = {
    "unrelated.cpp": "int unrelated;\n",
    "main.cpp": "void play();\nint main() { play(); }\n",
    "rules.cpp": """
#include <capnp/message.h>
#include <cstdio>
#include <tickwire/scenario.hpp>
#include "game.capnp.h"

__attribute__((visibility("default"))) void play() {
  capnp::MallocMessageBuilder message;
  auto place = message.initRoot<Ship>().initPlace();
  place.setX(tickwire::read_scenario("scenario.toml").groups.at(0).clients);
  std::printf("%d clients\\n", place.getX());
}
""",
    "scenario.toml": 'format = 1\n[[group]]\nname = "players"\nclients = 5\n',
    "game.capnp": """
@0xd3a5c7e1f2b49680;
struct Ship { place @0 :import "parts/point.capnp".Point; }
""",
    "parts/point.capnp": """
@0xe4b6d8f203c5a791;
using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("parts");
struct Point { x @0 :Int32; }
""",
}


def write_game(folder, get_tickwire):
    lists = CMAKE_LISTS.format(get_tickwire=get_tickwire)
    for name, text in {**FILES, "CMakeLists.txt": lists}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def copy_sources(folder):
    """Copies the checkout's source files, including uncommitted changes."""

    def ignored(parent, names):
        generated = {".git", ".cache", "__pycache__", "password"}
        at_top = parent == str(ROOT)
        return [
            name for name in names if name in generated or (at_top and name.startswith("build"))
        ]

    return shutil.copytree(str(ROOT), folder, ignore=ignored)


def publish(folder):
    """Makes a git repository of the sources, and returns its URL."""
    copy_sources(folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", "--all")
    run(*git, "-c", "commit.gpgsign=false", "commit", "--message=Publish")
    return folder.as_uri()


def fetch_from(url):
    return f"""
include(FetchContent)
FetchContent_Declare(tickwire GIT_REPOSITORY {url} GIT_TAG main)
FetchContent_MakeAvailable(tickwire)
"""


def compile_commands(build):
    return json.loads((build / "compile_commands.json").read_text())
