"""Tests which ENet CMake chooses. The libraries are stubs: only the way they are linked matters."""

import os

import pytest

from commands import attempt, run
from consumer import compile_commands
from programs import ROOT

LIBRARY = """
int enet_socket_create(int type) { return -1; }
void* enet_host_create(void) { enet_socket_create(0); return 0; }
"""


@pytest.fixture
def enet(tmp_path, monkeypatch):
    """A folder with a stub ENet, which pkg-config finds instead of the real one."""
    folder = tmp_path / "enet"
    folder.mkdir()
    (folder / "libenet.pc").write_text(
        f"libdir={folder}\nincludedir={folder}\nName: libenet\nDescription: ENet\n"
        "Version: 1.3.18\nLibs: -L${libdir} -lenet\n"
    )
    (folder / "enet.c").write_text(LIBRARY)
    run("gcc", "-fPIC", "-c", "enet.c", cwd=folder)
    monkeypatch.setenv("PKG_CONFIG_PATH", str(folder), prepend=os.pathsep)
    monkeypatch.delenv("TICKWIRE_ENET_SOURCE", raising=False)
    return folder


def link_shared(folder, *options):
    run("gcc", "-shared", "enet.o", "-o", "libenet.so", *options, cwd=folder)


@pytest.fixture
def configure(tmp_path):
    def configure(*options, command=("cmake", "-S", ROOT)):
        usual = ["-B", tmp_path / "build", "-G", "Ninja", "-DTICKWIRE_PROGRAMS=OFF"]
        done = attempt(*command, *usual, "-DCMAKE_UNITY_BUILD=OFF", *options)
        done.stdout = " ".join(done.stdout.split())
        return done

    return configure


def test_a_shared_library_is_used_until_an_upgrade_binds_its_calls(enet, configure, tmp_path):
    link_shared(enet)
    os.utime(enet / "libenet.so", (0, 0))
    assert configure().returncode == 0
    assert "enet_shared.cpp" in str(compile_commands(tmp_path / "build"))

    link_shared(enet, "-Wl,-Bsymbolic-functions")
    refused = configure()
    assert refused.returncode != 0
    assert f"{enet}/libenet.so does not let tickwire replace" in refused.stdout
    assert "-DTICKWIRE_ENET_SOURCE=DIR" in refused.stdout


def test_an_archive_is_used_where_the_shared_library_cannot_be(enet, configure, tmp_path):
    link_shared(enet, "-Wl,-Bsymbolic-functions")
    run("ar", "rcs", "libenet.a", "enet.o", cwd=enet)

    assert configure().returncode == 0
    assert "enet_static.cpp" in str(compile_commands(tmp_path / "build"))


def test_the_configure_script_falls_back_to_enets_source(enet, configure, tmp_path, monkeypatch):
    link_shared(enet, "-Wl,-Bsymbolic-functions")
    source = tmp_path / "sources/enet"
    (source / "include/enet").mkdir(parents=True)
    for name in ("callbacks", "host", "list", "packet", "peer", "protocol"):
        (source / f"{name}.c").touch()
    for name in ("callbacks", "enet", "list"):
        (source / f"include/enet/{name}.h").write_text(f"\nextern void * enet_{name} (int);\n")
    monkeypatch.setenv("TICKWIRE_SOURCES", str(source.parent))
    monkeypatch.setenv("TICKWIRE_CACHE", str(tmp_path / "cache"))

    done = configure(command=[ROOT / "scripts/configure"])
    assert done.returncode == 0, done.stdout
    assert f"ENet is compiled from {source}" in done.stdout
    assert f"{source}/protocol.c" in str(compile_commands(tmp_path / "build"))
    (prefix,) = tmp_path.glob("build/**/enet/enet.h")
    assert "#define enet_list tickwire_enet_list\n" in prefix.read_text()

    deleted = f"-DTICKWIRE_ENET_SOURCE={tmp_path}/cache/sources/noble/enet"
    again = configure(deleted, command=[ROOT / "scripts/configure"])
    assert again.returncode == 0, again.stdout


def test_the_environment_variable_is_read_after_a_failed_run(
    enet, configure, tmp_path, monkeypatch
):
    link_shared(enet, "-Wl,-Bsymbolic-functions")
    assert configure().returncode != 0

    monkeypatch.setenv("TICKWIRE_ENET_SOURCE", str(tmp_path))
    assert f"is '{tmp_path}', which has no callbacks.c" in configure().stdout


def test_a_folder_without_enets_source_is_an_error(configure, tmp_path):
    refused = configure(f"-DTICKWIRE_ENET_SOURCE={tmp_path}")
    assert refused.returncode != 0
    assert "which has no callbacks.c" in refused.stdout
