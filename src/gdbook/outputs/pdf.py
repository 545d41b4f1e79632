"""The whole book as one PDF, printed by Chromium."""

import posixpath
import re
from io import BytesIO
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory
from typing import Any

from bs4 import BeautifulSoup
from pypdf import PdfReader
from pypdf.errors import PyPdfError

from gdbook.errors import Refusal
from gdbook.outputs.printing import printable
from gdbook.outputs.site.commands import build, pages_by_part

TITLE = "Generative and Discriminative Models"
SCREEN_ONLY = (
    "index",
    "guides/progress",
    "guides/publishing",
    "reference/api",
    "reference/contributing",
    "reference/changelog",
    "reference/performance",
)
QUIET = ["--disable-background-networking", "--disable-component-update"]


def find_chromium() -> str | None:
    return next(filter(None, map(which, ("chromium", "chromium-browser", "google-chrome"))), None)


def write_pdf(out: Path, site: Path | None = None) -> int:
    """Print the book, from a built site or a fresh one, and return the number of pages."""
    if out.exists() and not _is_the_book(out):
        raise Refusal(f"{out} exists and is not an earlier copy of the book; choose another name")
    if not (chromium := find_chromium()):
        raise Refusal("printing needs Chromium or Chrome, and neither is on the PATH")
    with TemporaryDirectory() as scratch:
        entries, body = _gather(site or build(Path(scratch) / "site"))
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium, args=QUIET).new_page()

        def printed(folios: dict[str, int]) -> bytes:
            tab.set_content(printable(TITLE, _front(entries, folios) + body))
            tab.evaluate("document.fonts.ready")
            return tab.pdf(
                prefer_css_page_size=True, print_background=True, outline=True, tagged=True
            )

        draft = PdfReader(BytesIO(printed({})))  # which tells us the page of each entry
        places = draft.named_destinations.items()
        content = printed(
            {name[1:]: (draft.get_destination_page_number(d) or 0) + 1 for name, d in places}
        )
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(content)
    return len(draft.pages)


def _gather(site: Path) -> tuple[list[tuple[str, str, str]], str]:
    """Return (part, title, anchor) for the contents, and all the pages with the solutions last."""
    pages = [(part, page) for part, page in pages_by_part() if page not in SCREEN_ONLY]
    entries, articles, solutions = [], [], []
    for part, page in pages:
        article: Any = BeautifulSoup(
            (site / f"{page}.html").read_text("utf-8"), "html.parser"
        ).article
        for element in article.select(".headerlink, .take-away, .elsewhere, .control, template"):
            element.decompose()
        _make_links_internal(article, page, [page for _, page in pages])
        article.h1["id"] = _anchor(page, "")
        entries.append((part, article.h1.text, article.h1["id"]))
        if exercises := article.select(".exercise"):
            solutions += [f"<h2>{article.h1.text}</h2>", *map(_move_solution, exercises)]
        for details in article("details"):
            details["open"] = ""
        articles.append(f"<article>{article.decode_contents()}</article>")
    back = f'<article><h1 id="solutions">Hints and solutions</h1>{"".join(solutions)}</article>'
    return [*entries, ("Reference", "Hints and solutions", "solutions")], "".join(articles) + back


def _move_solution(exercise: Any) -> str:
    helps = "".join(
        str(details.extract()).replace("<details", "<details open", 1)
        for details in exercise("details")
    )
    return f'<div class="exercise"><a href="#{exercise["id"]}">{exercise.select_one(".title")}</a>{helps}</div>'


def _make_links_internal(article: Any, page: str, included: list[str]) -> None:
    for element in article.select("[id]:not(svg *)"):
        element["id"] = _anchor(page, element["id"])
    for link in article.select("a[href]:not([href^=http])"):
        path, _, fragment = link["href"].partition("#")
        target = (
            posixpath.normpath(posixpath.join(posixpath.dirname(page), path)).removesuffix(".html")
            if path
            else page
        )
        if target in included:
            link["href"] = f"#{_anchor(target, fragment)}"
        else:
            link.unwrap()


def _anchor(page: str, fragment: str) -> str:
    return re.sub(r"\W", "-", f"p-{page}-{fragment}")


def _front(entries: list[tuple[str, str, str]], folios: dict[str, int]) -> str:
    lines, last = [], ""
    for part, title, anchor in entries:
        lines += [f'<p class="part">{part}</p>'] * (part != last)
        lines.append(
            f'<a href="#{anchor}"><span>{title}</span><span>{folios.get(anchor, "")}</span></a>'
        )
        last = part
    cover = f'<article class="cover"><p>{TITLE}</p><p>A textbook in which every number is computed</p></article>'
    return f'{cover}<article class="contents"><h1>Contents</h1>{"".join(lines)}</article>'


def _is_the_book(path: Path) -> bool:
    try:
        reader = PdfReader(path)
        notes = (
            a.get_object()["/Subtype"] for page in reader.pages for a in page.annotations or []
        )
        return (
            reader.metadata is not None
            and reader.metadata.title == TITLE
            and set(notes) <= {"/Link"}
        )
    except (PyPdfError, OSError):
        return False
