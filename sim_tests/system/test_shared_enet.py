"""However a game is linked, ENet uses tickwire's platform layer, or start-up says why not."""

import shlex
import sys

import pytest

from commands import attempt, run
from programs import ROOT

# The flags that are likeliest to drop the replacements, in every case.
COMPILE = ["g++", "-std=c++20", "-O2", "-flto", "-fvisibility=hidden", "-fPIC"]
LOAD_AND_CALL = "import ctypes, sys; [ctypes.CDLL(path).first() for path in sys.argv[1:]]"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layer")

    def compile_to(name, source, *options):
        includes = [f"-I{ROOT}", f"-I{ROOT}/net/include"]
        run(*COMPILE, *includes, *options, "-c", source, "-o", name, cwd=folder)

    compile_to("layer.o", ROOT / "net/platform/posix/enet_shared.cpp")
    run("gcc-ar", "rcs", "layer.a", "layer.o", cwd=folder)
    for probe in ("first", "second"):
        compile_to(f"{probe}.o", ROOT / "net/platform/tests/layer_probe.cpp", f"-DPROBE={probe}")
    for name, calls in (("one", "first()"), ("two", "first() | second()")):
        source = folder / f"{name}.cpp"
        source.write_text(f'extern "C" int first(), second();\nint main() {{ return {calls}; }}\n')
        compile_to(f"call_{name}.o", source)

    (folder / "all_but_the_clock").write_text("{ global: first; enet_socket_*; local: *; };")
    return folder


@pytest.fixture
def link(folder):
    def link(name, words):
        run(*COMPILE, *shlex.split(words), "-o", name, cwd=folder)
        return folder / name

    return link


@pytest.fixture
def says(folder, link):
    """What a program prints, which may use a library that holds the first probe."""

    def says(program, library=None):
        if library:
            link("game.so", f"-shared first.o layer.a -lenet {library}")
        return attempt(link("program", program), cwd=folder).stdout

    return says


def test_in_a_program(says):
    assert says("call_one.o first.o layer.a -lenet -Wl,--gc-sections -s") == "active\n"


@pytest.mark.parametrize("option", ["-s", "-Wl,-Bsymbolic"])
def test_in_a_shared_library(says, option):
    assert says("call_one.o ./game.so", library=option) == "active\n"


def test_in_both_a_program_and_its_shared_library(says):
    assert says("call_two.o second.o layer.a ./game.so -lenet", library="-s") == "active\n" * 2


def test_in_a_plugin_but_not_in_a_second_one(link):
    plugins = [link(name, "-shared first.o layer.a -lenet") for name in ("a.so", "b.so")]
    first, second = run(sys.executable, "-c", LOAD_AND_CALL, *plugins).splitlines()
    assert first == "active"
    assert "libenet.so.7 has bound its own calls already" in second


@pytest.mark.parametrize(
    ("program", "library"),
    [
        ("call_one.o first.o layer.a -lenet -Wl,--version-script=all_but_the_clock", None),
        ("call_one.o ./game.so", "-Wl,--version-script=all_but_the_clock"),
        ("call_one.o -Wl,--no-as-needed -lenet ./game.so", "-s"),
    ],
    ids=["hidden in a program", "hidden in a library", "behind ENet"],
)
def test_a_link_that_undoes_it_is_named_at_start_up(says, program, library):
    assert "tickwire's enet_time_get is hidden, or ENet was loaded first" in says(program, library)
