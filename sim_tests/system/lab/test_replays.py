"""tickwire-sim --record and --replay."""

import hashlib
import struct

import pytest

RUN = ["--seconds", 20, "--clients", 4, "--link", "bad"]


@pytest.fixture
def record(start, tmp_path):
    def record(name, *options):
        assert start("tickwire-sim", *RUN, *options, "--record", tmp_path / name).exit_code() == 0
        return tmp_path / name

    return record


@pytest.fixture
def read(start):
    return lambda file: start("tickwire-sim", "--replay", file, "--json", "-")


def test_a_seed_gives_the_same_replay_and_recording_changes_no_world(start, record, read):
    first = record("first", "--seed", 5)

    assert record("again", "--seed", 5).read_bytes() == first.read_bytes()
    assert record("other", "--seed", 6).read_bytes() != first.read_bytes()
    report = read(first).report
    assert report["seconds"] == pytest.approx(20, abs=1)
    assert (report["players"], report["complete"]) == (4, True)

    plain = start("tickwire-sim", *RUN, "--json", "-")
    recorded = start("tickwire-sim", *RUN, "--json", "-", "--record", first)
    assert recorded.report["world_hash"] == plain.report["world_hash"]


def test_a_cut_replay_plays_and_a_damaged_one_is_refused(record, read):
    file = record("game.replay")
    whole = bytearray(file.read_bytes())

    file.write_bytes(whole[: len(whole) * 3 // 4])
    report = read(file).report
    assert 0 < report["seconds"] < 20
    assert not report["complete"]

    whole[len(whole) // 2] ^= 1
    file.write_bytes(whole)
    read(file).refuses(2, f"cannot play {file}: it is damaged")
    read(__file__).refuses(2, "it is not a tickwire replay")


def test_a_run_fails_if_its_replay_cannot_be_written(start, tmp_path):
    options = [*RUN, "--record", tmp_path / "game.replay"]
    run = start("tickwire-sim", *options, inside=["prlimit", "--fsize=100"])
    assert run.exit_code() == 1
    assert "File too large" in run.out


def test_the_chunks_are_as_the_manual_describes_them(record):
    def checksum(data):
        return hashlib.blake2b(data, digest_size=16).digest()[:4]

    data = record("game.replay").read_bytes()
    assert data[:12] == b"\x89TWR\r\n\x1a\n\1\0\0\0"
    kinds, rest = [], data[12:]
    while rest:
        kind, _, players, size, body_sum, header_sum = struct.unpack_from("<4I4s4s", rest)
        assert (checksum(rest[:20]), checksum(rest[24 : 24 + size])) == (header_sum, body_sum)
        kinds.append(kind)
        rest = rest[24 + size :]

    assert (kinds[:2], kinds[-1], players) == ([1, 2], 5, 4)
    assert kinds.count(3) >= 20


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--record", "a", "--seeds", 2], "a single run"),
        (["--record", "a", "--json", "./a"], "the same file"),
        (["--record", ""], "expected a file name"),
        (["--record", "missing/a"], "cannot record to missing/a"),
        (["--replay", "a", "--clients", 2], "leave out --clients"),
        (["--replay", "a", "--record", "b"], "leave out --record"),
        (["--replay", "kept", "--json", "kept"], "would overwrite kept"),
        (["--replay", "missing"], "No such file"),
    ],
)
def test_bad_usage_names_the_cause(start, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept").write_text("kept")
    start("tickwire-sim", *options).refuses(2, cause)
