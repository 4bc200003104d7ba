"""However a game is linked, the shared ENet uses tickwire's platform layer or start-up fails."""

import shlex
import sys

import pytest

from commands import attempt, run
from programs import ROOT

# Every test uses these flags, which are the most likely to drop tickwire's ENet replacements.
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

    (folder / "hide_clock.map").write_text("{ global: first; enet_socket_*; local: *; };")
    return folder


@pytest.fixture
def link(folder):
    def link(name, words):
        run(*COMPILE, *shlex.split(words), "-o", name, cwd=folder)
        return folder / name

    return link


@pytest.fixture
def output_of(folder, link):
    """Links and runs a program, and returns its output.

    If `library` is given, first links the first probe into game.so with those options.
    """

    def output_of(program, library=None):
        if library:
            link("game.so", f"-shared first.o layer.a -lenet {library}")
        return attempt(link("program", program), cwd=folder).stdout

    return output_of


def test_the_layer_works_in_a_program(output_of):
    assert output_of("call_one.o first.o layer.a -lenet -Wl,--gc-sections -s") == "active\n"


@pytest.mark.parametrize("option", ["-s", "-Wl,-Bsymbolic"])
def test_the_layer_works_in_a_shared_library(output_of, option):
    assert output_of("call_one.o ./game.so", library=option) == "active\n"


def test_the_layer_works_in_both_a_program_and_its_shared_library(output_of):
    assert output_of("call_two.o second.o layer.a ./game.so -lenet", library="-s") == "active\n" * 2


def test_the_layer_works_in_a_plugin_but_not_in_a_second_one(link):
    plugins = [link(name, "-shared first.o layer.a -lenet") for name in ("a.so", "b.so")]
    first, second = run(sys.executable, "-c", LOAD_AND_CALL, *plugins).splitlines()
    assert first == "active"
    assert "libenet.so.7 has bound its own calls already" in second


@pytest.mark.parametrize(
    ("program", "library"),
    [
        ("call_one.o first.o layer.a -lenet -Wl,--version-script=hide_clock.map", None),
        ("call_one.o ./game.so", "-Wl,--version-script=hide_clock.map"),
        ("call_one.o -Wl,--no-as-needed -lenet ./game.so", "-s"),
    ],
    ids=["hidden in a program", "hidden in a library", "loaded after ENet"],
)
def test_linking_that_bypasses_the_layer_is_reported_at_start_up(output_of, program, library):
    assert "tickwire's enet_time_get is hidden, or ENet was loaded first" in output_of(
        program, library
    )
