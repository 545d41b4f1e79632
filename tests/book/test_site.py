"""The built site as a whole."""

import json
import re

import pytest

import gdtext
from support import CHAPTERS, PAGES, ROOT, article, run

DIVIDER = "--- next block ---"


@pytest.mark.parametrize("page", PAGES)
def test_visible_blocks_print_what_the_page_shows(site, page, tmp_path):
    blocks = article(site, page).select(".block:has(.language-python)")
    assert blocks or page not in CHAPTERS
    sources = [block.select_one(".language-python code").text for block in blocks]
    shown = ["".join(c.text for c in block.select(".language-text code")) for block in blocks]
    if blocks:
        script = "".join(f"{source}\nprint({DIVIDER!r})\n" for source in sources)
        printed = run("python", "-", input=script, cwd=tmp_path).stdout.split(f"{DIVIDER}\n")
        assert [text.strip() for text in printed] == [text.strip() for text in [*shown, ""]]


@pytest.mark.slow
def test_two_builds_are_identical(site, tmp_path):
    built = run(
        "mkdocs", "build", "-q", "-d", tmp_path, cwd=ROOT, PYTHONHASHSEED="1", GDBOOK_CACHE="off"
    )
    assert built.returncode == 0, built.stdout

    def contents(folder):
        files = (p for p in folder.rglob("*") if p.is_file() and not p.name.startswith("sitemap"))
        return {path.relative_to(folder): path.read_bytes() for path in files}

    first, second = contents(site), contents(tmp_path)
    assert [path for path in first | second if first.get(path) != second.get(path)] == []


def test_search_holds_the_text_and_no_hint_or_solution(site):
    documents = json.loads((site / "search/search_index.json").read_text("utf-8"))["docs"]
    index = " ".join(" ".join(document["text"] for document in documents).split())
    assert "Laplace smoothing" in index
    assert "A mailbox holds" in index
    folded = [d for page in CHAPTERS for d in article(site, page).select(".exercise details")]
    assert not any(details.has_attr("open") for details in folded)
    runs = [" ".join(text.split()) for d in folded for p in d("p") for text in p.strings]
    assert [text for text in runs if len(text) > 60 and text in index] == []


@pytest.mark.parametrize("page", PAGES)
def test_figures_have_captions_and_alternatives_and_ids_are_unique(site, page):
    content = article(site, page)
    for figure in content.select("figure"):
        assert re.match(r"(Figure|Table) [\d.]+ \w", figure.figcaption.text)
        assert all(len(svg["aria-label"]) > 20 for svg in figure.select("svg"))
        assert not re.search(r"#[0-9a-f]{6}\b|<style", str(figure))
    ids = [element["id"] for element in content.select("[id]")]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("page", PAGES)
def test_the_fonts_have_every_character_of_the_mathematics(site, page):
    from fontTools.ttLib import TTFont

    have = TTFont(site / "assets/fonts/maths.woff2").getBestCmap()
    used = "".join(token.text for token in article(site, page).select("mi, mo, mn"))
    assert {c for c in used if ord(c) not in have and c.isprintable()} == set()


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_chapter_has_its_parts_and_links_to_the_reference(site, page):
    content = article(site, page)
    assert [h["id"] for h in content.select("h2")][-3:] == ["takeaways", "exercises", "references"]
    assert content.select(".goals")
    assert content.select("a[href*='reference/api.html#gdtext']")


def test_the_reference_covers_every_public_name(site):
    anchors = {element["id"] for element in article(site, "reference/api").select("[id]")}
    assert {f"gdtext.{name}" for name in gdtext.__all__} <= anchors


def test_every_entry_of_the_reference_has_its_own_source(site):
    entries = article(site, "reference/api").select(".doc-object:not(.doc-module)")
    assert len(entries) > len(gdtext.__all__)
    for entry in entries:
        name = entry.select_one(".doc-heading")["id"].rpartition(".")[2]
        source = entry.select_one(":scope > .doc-contents > .mkdocstrings-source .code")
        assert source, name
        assert re.search(rf"(def|class) {name}\b|\b{name}(:.*)? =", source.text), name


def test_the_bibliography_lists_exactly_what_the_pages_cite(site):
    def entries(page):
        return {element["id"] for element in article(site, page).select("[id^=ref-]")}

    cited = set().union(*(entries(page) for page in PAGES if page != "reference/bibliography"))
    assert entries("reference/bibliography") == cited
