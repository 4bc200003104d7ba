"""Scenario and config files that Windows editors, word processors or accidents have mangled."""

import pytest

SCENARIO = 'seconds = 1\n[[group]]\nname = "cafe"\n'
CONFIG = 'bind = "127.0.0.1"\nport = 0\nname = "cafe"\n'


@pytest.fixture(params=["scenario", "config"])
def reader(request, start, tmp_path):
    """A valid file's text, and a function that runs the program on the given bytes instead."""
    file = tmp_path / "saved.toml"

    def read(saved):
        file.write_bytes(saved)
        if request.param == "scenario":
            return start("tickwire-sim", file)
        return start("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--config", file)

    return (SCENARIO if request.param == "scenario" else CONFIG), read


@pytest.mark.parametrize(
    ("old", "new", "encoding", "line", "cause"),
    [
        ("", "", "utf-16", 1, "UTF-8"),
        ("cafe", "café", "cp1252", 3, "UTF-8"),
        ('"cafe"', "\u201ccafe\u201d", "utf-8", 3, "expected TOML"),
        ("name =", "name\u00a0=", "utf-8", 3, r"\u00A0"),
        ("cafe", r"C:\Games", "utf-8", 3, r"escape sequence '\G'"),
        ("\n", "\r", "utf-8", 1, r"'\n' after '\r'"),
        ("name", "a." * 32_000 + "name", "utf-8", 3, "at most 100 dots"),
    ],
    ids=["UTF-16", "ANSI", "curly quotes", "no-break space", "backslash", "CR", "endless key"],
)
def test_a_file_that_is_not_toml_is_refused_with_its_line(reader, old, new, encoding, line, cause):
    text, read = reader
    run = read(text.replace(old, new).encode(encoding))
    run.refuses(2, f"saved.toml:{line}: ")
    assert cause in run.err


def test_the_deepest_allowed_nesting_does_not_crash(reader):
    text, read = reader
    level = "{" + "a." * 100 + "a = [\n"
    read(f"{text}deep = {level * 127}{']}' * 127}\n".encode()).refuses(2, "saved.toml:4: ")


def test_a_row_of_dots_in_a_comment_is_not_counted_as_a_key(reader):
    text, read = reader
    read(f"# {'.' * 200}\n{text}".encode()).says("passed|listening on")
