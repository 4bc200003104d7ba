"""Each field keeps its name, type, default and offset. fields.txt may only gain lines."""

import re
import subprocess
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1]
PROTO = FOLDER.parents[1] / "proto"


def fields(schema):
    """Yields each field as Cap'n Proto's compiler lays it out, prefixed by its struct or enum."""
    command = ["capnp", "compile", "-ocapnp", PROTO / f"{schema}.capnp"]
    for line in subprocess.check_output(command, text=True).splitlines():
        if opening := re.match(r"\s*(?:struct|enum) (\w+)", line):
            owner = opening[1]
        elif re.match(r"\s+\w+ @\d", line):
            # Annotations affect only generated code, not the wire format.
            field = re.sub(r" \$[^;]*", "", " ".join(line.split()))
            yield f"{schema} {owner}.{field}"


def test_every_field_is_listed_and_unchanged():
    listed = set((FOLDER / "fields.txt").read_text().splitlines())
    current = {*fields("session"), *fields("cubes")}

    assert listed - current == set(), "these fields have changed, which breaks older peers"
    assert current - listed == set(), "add these new fields to fields.txt"
