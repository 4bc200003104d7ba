"""Encodes and decodes records, and rebuilds snapshots from their deltas.

A record is held as one Python integer, with its first word in the lowest 64 bits. So `^` XORs two
whole records, and missing words are zero.
"""

import struct
from collections.abc import Sequence
from typing import Any

Table = dict[int, int]
TABLES = ("players", "entities", "status")
MAX_BASELINE_AGE = 255


def _words(record: int) -> int:
    return (record.bit_length() + 63) // 64


def to_struct(schema: Any, record: int) -> Any:
    words = _words(record)
    root = struct.pack("<Q", words << 32)
    return schema.from_segments([root + record.to_bytes(8 * words, "little")])


def from_struct(builder: Any) -> int:
    return int.from_bytes(builder.to_segments()[0][8:], "little")


def to_delta_words(records: Sequence[int]) -> list[int]:
    columns = range(_words(max(records)))
    return [record >> 64 * column & (1 << 64) - 1 for column in columns for record in records]


def from_delta_words(words: Sequence[int], rows: int) -> list[int]:
    records = [0] * rows
    for index, word in enumerate(words):
        records[index % rows] |= word << 64 * (index // rows)
    return records


def unwrap(value: int, bits: int, near: int) -> int:
    half = 1 << bits - 1
    return near + (value - near + half) % (2 * half) - half


def rebuild(baseline: Table, change: Any) -> tuple[Table, set[int]]:
    """Returns the new table, and the ids of its rows that are not deferred."""
    removed = set(change.removed)
    table = {key: row for key, row in baseline.items() if key not in removed}
    table |= dict.fromkeys(change.arrived, 0)

    flags = list(change.deferred) or [False] * len(table)
    sent = [key for key, deferred in zip(sorted(table), flags, strict=True) if not deferred]
    for key, difference in zip(sent, from_delta_words(change.words, len(sent)), strict=True):
        table[key] ^= difference
    return table, set(sent)


class View:
    """The newest value that the server has sent for each record."""

    def __init__(self) -> None:
        self.tick: int | None = None
        self.tables: dict[str, Table] = {name: {} for name in TABLES}
        self.patches: dict[tuple[int, int, int], int] = {}
        self._baselines: dict[int, dict[str, Table]] = {}

    def take(self, snapshot: Any) -> bool:
        """Applies a snapshot. Returns False, and ignores it, if it is not the newest so far."""
        tick = snapshot.tick if self.tick is None else unwrap(snapshot.tick, 32, self.tick)
        if self.tick is not None and tick <= self.tick:
            return False
        self.tick = tick

        age = snapshot.baselineAge
        baseline = self._baselines[tick - age] if age else {name: {} for name in TABLES}
        oldest = tick - (age or MAX_BASELINE_AGE)
        self._baselines = {t: tables for t, tables in self._baselines.items() if t >= oldest}
        self._baselines[tick] = {}

        for name, shown in self.tables.items():
            table, sent = rebuild(baseline[name], getattr(snapshot, name))
            self._baselines[tick][name] = table
            kept = {key: row for key, row in shown.items() if key in table}
            self.tables[name] = kept | {key: table[key] for key in sent}

        keys = [(key.space, key.x, key.y) for key in snapshot.patchKeys]
        self.patches.update(
            zip(keys, from_delta_words(snapshot.patchWords, len(keys)), strict=True)
        )
        return True
