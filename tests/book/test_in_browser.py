"""The pages as Chromium shows them, from a sub-path."""

import gzip

import pytest
from axe_playwright_python.sync_playwright import Axe

from support import CHAPTERS, PAGES, article

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
OPEN_ALL = "document.querySelectorAll('details').forEach(d => d.open = true); document.fonts.ready"


@pytest.mark.parametrize("page", PAGES)
def test_a_page_fits_a_phone(visit, page):
    tab = visit(page, **PHONE)
    tab.evaluate(OPEN_ALL)
    assert tab.evaluate("document.documentElement.scrollWidth") <= 390
    wide = "all => all.filter(f => f.scrollWidth > f.clientWidth + 2).map(f => f.textContent)"
    assert tab.eval_on_selector_all(".formula", wide) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("page", PAGES)
def test_axe_finds_nothing_serious(visit, page, scheme):
    tab = visit(page, color_scheme=scheme, reduced_motion="reduce")
    tab.evaluate("document.querySelectorAll('.exercise details').forEach(d => d.open = true)")
    found = Axe().run(tab).response["violations"]
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"][:150]) for v in serious] == []


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_first_visit_is_light_and_loads_no_python(browser, address, site, page):
    with browser.new_context() as context:
        urls = set()
        context.on("request", lambda request: urls.add(request.url))
        context.new_page().goto(f"{address}{page}.html", wait_until="networkidle")
    files = [site / url.removeprefix(address) for url in urls if "search_index" not in url]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 400_000
    assert not [file for file in files if file.parent.name == "python" or file.name == "worker.js"]


def test_search_finds_a_topic_and_no_solution(visit):
    tab = visit("index")

    def results(words):
        tab.locator(".md-search__input").fill("")
        tab.locator(".md-search__input").press_sequentially(words)
        tab.wait_for_function(
            f"document.querySelector('.md-search-result').textContent.match(/{words.split()[0]}|No matching/)"
        )
        return tab.locator(".md-search-result").text_content()

    assert "Fitting a joint table" in results(
        "Laplace smoothing"
    ) or "Fitting a joint table" in results("Laplace")
    assert "outvote fifty" not in results("outvote fifty")


def test_figures_follow_the_theme(visit):
    def brightness(scheme):
        tab = visit("chapters/02-joint-table", color_scheme=scheme)
        label = tab.locator("#figure-smoothing text", has_text="More smoothing")
        return sum(map(int, label.evaluate("t => getComputedStyle(t).fill")[4:-1].split(","))) / 3

    assert brightness("light") < 80 < 180 < brightness("dark")


def test_a_page_reads_without_javascript(visit):
    tab = visit("chapters/04-judging", java_script_enabled=False)
    top, bottom = (part.bounding_box() for part in tab.locator("#eq-threshold mfrac > *").all())
    assert top["y"] + top["height"] <= bottom["y"]
    assert tab.locator("#figure-costs svg").is_visible()
    assert "the threshold is 4/5" in tab.locator("#figure-costs output").inner_text()
    assert tab.locator("article input:visible, article button:visible").count() == 0


def test_every_slider_moves_by_keyboard(visit, site):
    moving = {page: article(site, page).select("figure:has(.control)") for page in CHAPTERS}
    assert sum(map(len, moving.values())) >= 10
    for page, figures in moving.items():
        tab = visit(page) if figures else None
        for found in figures:
            figure, seen = tab.locator(f"#{found['id']}"), []
            slider = figure.get_by_label(found.label.text)
            for key in ["Home", *["ArrowRight"] * (len(found("template")) - 1)]:
                slider.press(key)
                seen.append(
                    (figure.locator("output").inner_text(), figure.locator(".panels").inner_html())
                )
            assert [text for text, _ in seen] == [t["data-readout"] for t in found("template")]
            assert len({picture for _, picture in seen}) == len(seen)


def test_a_slider_moves_by_touch(visit):
    tab = visit("chapters/04-judging", **PHONE)
    tab.locator("#figure-costs input").tap(position={"x": 3, "y": 16})
    assert "the threshold is 1/5, so block" in tab.locator("#figure-costs output").inner_text()
