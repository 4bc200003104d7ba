"""Every relative link in the manual resolves, both in the checkout and once installed."""

import re

from commands import run
from programs import BIN, ROOT, needs_window


def prose(page):
    """The page's text without its code blocks."""
    return re.sub(r"(?ms)^ *```.*?^ *```$", "", page.read_text())


def anchors(page):
    """The anchors of the page's headings, as GitHub makes them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(pages):
    broken = []
    for page in pages:
        without_code = re.sub(r"(?s)(`+).*?\1", "", prose(page))
        for link in re.findall(r"\]\((?!https?:)([^)]*)\)", without_code):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    return broken


def test_a_missing_file_or_heading_is_detected(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The `x`, again\n[a](#the-x-again) [`b`](#y) [c](gone.md) `[&](int d)`\n")
    assert broken_links([page]) == ["page.md: #y", "page.md: gone.md"]


def test_every_link_resolves_in_the_checkout():
    assert broken_links([ROOT / "README.md", *ROOT.glob("docs/*.md")]) == []


@needs_window
def test_every_link_resolves_after_a_full_install(tmp_path):
    run("cmake", "--install", BIN.parent, "--prefix", tmp_path)
    manual = tmp_path / "share/doc/tickwire"
    pages = list(manual.glob("*.md"))

    assert {page.name for page in pages} == {page.name for page in ROOT.glob("docs/*.md")}
    assert broken_links(pages) == []
    assert "](../../tickwire/examples/tanks)" in (manual / "your-own-game.md").read_text()
    assert "](../../../include/tickwire)" in (manual / "api.md").read_text()
