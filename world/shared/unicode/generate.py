#!/usr/bin/python3
"""Writes tables.inc from Unicode's data files. The build does not run this.

Debian 12 has both inputs: the unicode-data package installs the character database in
/usr/share/unicode, and the icu source package holds source/data/unidata/confusables.txt.
"""

import argparse
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

# Saved names were compared under this version. Another version could make two of them equal.
VERSION = "15.0.0"

HEADER = f"""\
// Made by generate.py from the data files of Unicode {VERSION}. Do not edit.
// Copyright (c) 1991-2022 Unicode, Inc. All rights reserved.
// Distributed under the Unicode licence for data files and software: see LICENSE.txt.
"""


def rows(path: Path) -> Iterator[list[str]]:
    """The fields of each line of a data file, which must be of the pinned version."""
    lines = path.read_text(encoding="utf-8-sig").split("\n")
    if not any(VERSION in line for line in lines[:10]):
        sys.exit(f"{path} is not from Unicode {VERSION}; see --help for where to get it")

    for line in lines:
        if data := line.partition("#")[0].strip():
            yield [field.strip() for field in data.split(";")]


def codes_with(path: Path, *values: str) -> set[int]:
    """The code points that a property file lists with any of the values."""
    codes: set[int] = set()
    for span, *fields in rows(path):
        if ";".join(fields) in values:
            first, _, last = span.partition("..")
            codes.update(range(int(first, 16), int(last or first, 16) + 1))
    return codes


def ranges(codes: set[int]) -> list[str]:
    firsts = sorted(code for code in codes if code - 1 not in codes)
    lasts = sorted(code for code in codes if code + 1 not in codes)
    return [f"{{0x{first:X},0x{last:X}}}" for first, last in zip(firsts, lasts, strict=True)]


def confusables(path: Path, unreachable: set[int]) -> list[str]:
    prototypes = {
        int(source, 16): "".join(f"\\x{int(code, 16):X}" for code in prototype.split())
        for source, prototype, _ in rows(path)
    }
    return [
        f'{{0x{code:X},U"{prototypes[code]}"}}' for code in sorted(prototypes.keys() - unreachable)
    ]


def array(kind: str, name: str, items: list[str]) -> str:
    body = textwrap.fill(", ".join(items), width=100)
    return f"\nconstexpr {kind} {name}[] = {{\n{body}\n}};\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path, help="the folder of the Unicode Character Database")
    parser.add_argument("confusables", type=Path, help="confusables.txt of UTS #39")
    args = parser.parse_args()

    categories = args.database / "extracted/DerivedGeneralCategory.txt"
    assigned = set(range(0x110000)) - codes_with(categories, "Cn")
    marks = codes_with(categories, "Mn", "Me")

    # Names are normalized and stripped of ignorable characters before the confusables lookup.
    decomposed = codes_with(args.database / "DerivedNormalizationProps.txt", "NFKD_QC;N")
    ignorable = codes_with(
        args.database / "DerivedCoreProperties.txt", "Default_Ignorable_Code_Point"
    )
    unreachable = decomposed | (ignorable & assigned)

    Path(__file__).with_name("tables.inc").write_text(
        HEADER
        + array("Range", "assigned_ranges", ranges(assigned))
        + array("Range", "mark_ranges", ranges(marks))
        + array("Confusable", "confusables", confusables(args.confusables, unreachable)),
        encoding="ascii",
        newline="\n",
    )


if __name__ == "__main__":
    main()
