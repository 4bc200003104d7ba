"""Tests --html and --compare, on the simulator and the bots."""

import json
from html.parser import HTMLParser

import pytest

HOSTILE = "<img src=x onerror='a()'>&amp;"
SCENARIO = """seconds = 6
[[group]]
name = "phones"
link = "wifi corrupt 1%"
[[group]]
name = "desks"
link = "lan"
[[event]]
at = 2
every = 2
do = "blackout"
direction = "up"
seconds = 0.5
group = "phones"
[[expect]]
that = "rtt_ms.p95 < 1"
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, text):
        self.texts.append(text)

    def is_inert(self):
        loads = {"script", "img", "link", "iframe"} & set(self.tags)
        return not loads and not {"src", "href", "onerror"} & self.attributes


def test_the_page_has_the_checks_the_plots_and_the_events_and_names_stay_text(start, tmp_path):
    file = tmp_path / f"{HOSTILE}.toml"
    file.write_text(SCENARIO)
    run = start("tickwire-sim", file, "--seeds", 2, "--html", tmp_path / "a.html", "--json", "-")
    assert run.exit_code() == 1
    assert "'corrupt' reaches a UDP program as loss" in run.err
    assert "--html" not in run.says("replay: .*")[0]

    page = Page((tmp_path / "a.html").read_text())
    assert page.is_inert()
    assert {file.name, "MISSED", "rtt_ms.p95 < 1", "Across the seeds"} <= set(page.texts)
    assert {"Round trip, ms", "view.age_ms", "phones p99", "desks p99"} <= set(page.texts)
    assert page.texts.count("blackout up for 0.5 s") == 2
    assert page.tags.count("svg") >= 12

    without_page = start("tickwire-sim", file, "--seeds", 2, "--json", "-")
    assert without_page.exit_code() == 1
    assert without_page.out == run.out


def test_the_bots_write_a_page_also_when_they_fail(start, server, tmp_path):
    options = ["--connect", server.address, "--link", "delay 40ms", "--json", "-"]
    bots = start("tickwire-bots", *options, "--seconds", 3, "--html", tmp_path / "a.html")
    assert bots.exit_code() == 0
    assert json.loads(bots.out)["rtt_ms"]["p50"] >= 79
    assert {"Passed", "Round trip, ms"} <= set(Page((tmp_path / "a.html").read_text()).texts)

    options = ["--connect", server.address, "--seconds", 0.2, "--expect", "joined==2"]
    missed = start("tickwire-bots", *options, "--html", "-")
    assert missed.exit_code() == 1
    assert missed.out.startswith("<!doctype html>")
    assert "Did not pass" in Page(missed.out).texts


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--html", "absent/a.html"], "cannot write the report to absent/a.html"),
        (["--html", "-", "--json", "-"], "the same file"),
        (["--compare", "a", "b", "--link", "bad"], "leave out --link"),
        (["--compare", "absent.json", "b"], "cannot read absent.json"),
    ],
)
def test_bad_options_are_refused(start, options, cause):
    start("tickwire-sim", *options).refuses(2, cause)


@pytest.fixture
def reports(start, tmp_path):
    def reports(name, *options):
        run = ["--link", "bad", "--behaviour", "walk", "--clients", 2, "--seconds", 8, *options]
        assert start("tickwire-sim", *run, "--json", tmp_path / name).exit_code() == 0
        return tmp_path / name

    return reports


def compare(start, *arguments):
    run = start("tickwire-sim", "--compare", *arguments)
    assert run.exit_code() == 0
    return run


def test_a_comparison_tells_an_effect_from_other_seeds(start, reports, tmp_path):
    before = reports(HOSTILE, "--seeds", 8)
    compare(start, before, reports("b", "--seed", 9, "--seeds", 8)).says(r"\n0 of \d\d figures")

    after = reports("c", "--seeds", 8, "--no-input-copies")
    run = compare(start, before, after, "--html", tmp_path / "a.html")
    run.says(r"\ncommands.delay_ms.p50 +\d+ \(\d+ to \d+\) .* \+\d+.* HIGHER\n")
    assert "rtt_ms.p50" in run.out
    page = Page((tmp_path / "a.html").read_text())
    assert page.is_inert()
    assert "HIGHER" in page.texts


def test_one_seed_or_copies_of_it_are_too_few_to_compare(start, reports, tmp_path):
    one = reports("a")
    (tmp_path / "copies").write_text(one.read_text() * 10)
    run = compare(start, tmp_path / "copies", reports("b", "--seeds", 5, "--no-input-copies"))
    run.says("(?s)copies \\(1 run\\).*Too few runs")
    assert "HIGHER" not in run.out


def test_reports_are_read_however_they_were_saved(start, reports, tmp_path):
    clean = reports("a", "--seeds", 2)
    pretty = [json.dumps(json.loads(line), indent=2) for line in clean.read_text().splitlines()]
    (tmp_path / "b").write_text("\ufeff" + "\n\n".join(pretty) + "\n \n", newline="\r\n")
    compare(start, clean, tmp_path / "b").says(r"/b \(2 runs\)")

    start("tickwire-sim", "--compare", clean, clean, "--html", clean).refuses(2, "overwrite")

    for saved, cause in [
        (b"", "report 1 of"),
        (clean.read_bytes()[:-9], "report 2 of"),
        (clean.read_text().encode("utf-16"), "UTF-16"),
        (b'{"format": 2, "passed": true}', "format 1"),
        (b'{"x":' + b"[" * 300_000 + b"]" * 300_000 + b',"a":1,"b":2}', "nested too deeply"),
        (b'{"format":1,"passed":true,' + b'"a":{' * 99_999 + b"}" * 100_000, "nested too deeply"),
    ]:
        (tmp_path / "b").write_bytes(saved)
        start("tickwire-sim", "--compare", clean, tmp_path / "b").refuses(2, cause)
