"""Check the links that authors type, against the other pages' Markdown, before anything runs."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pkgutil import resolve_name
from urllib.parse import unquote, urlsplit

from markdown.extensions.toc import slugify, unique

from gdbook.errors import BookError
from gdbook.execution.fences import Prose, split
from gdbook.typesetting.literals import CODE_SPAN
from gdbook.typesetting.numbering import Numbering

LINK = re.compile(
    rf"""{CODE_SPAN} | <!--(?s:.*?)-->
    | \]\((?P<path>[^()\s]+)\) | \]\[(?P<name>gdtext[^\]]*)\] | \\cite\{{(?P<source>[^{{}}]*)\}}
    """,
    re.VERBOSE,
)


class Outline:
    """What can be linked to on one page."""

    def __init__(self, markdown: str) -> None:
        self.prose: list[Prose] = []
        self.anchors: set[str] = set()
        self.is_certain = False  # are these all the anchors that the page will have?
        with suppress(BookError):  # which proofreading reports
            parts = list(split(markdown))
            self.prose = [part for part in parts if isinstance(part, Prose)]
            numbers = Numbering.of_page(parts).numbers
            self.anchors = {f"{kind}-{name}" for kind in numbers for name in numbers[kind]}
            self.is_certain = True
        text = "\n".join(part.text for part in self.prose)
        self.documented: list[str] = re.findall(r"^::: (\S+)", text, re.MULTILINE)
        self.anchors |= {f"ref-{key}" for key in re.findall(r"\\reference\{(.*?)\}", text)}
        self.anchors |= set(re.findall(r'(?:\{:? *#|\bid=")([\w:.-]+)', text))
        for heading in re.findall(r"^#+ (.*)", text, re.MULTILINE):
            unique(slugify(heading, "-"), self.anchors)
            self.is_certain &= not re.search(r"[$\\<&]|\]\(|--", heading)
        self.is_certain &= not self.documented


def link_faults(
    pages: Mapping[str, str], files: Collection[str]
) -> Iterator[tuple[str, BookError]]:
    """Yield each page's name with each of its broken links, given the Markdown by name."""
    outlines = {name: Outline(markdown) for name, markdown in pages.items()}
    documented = [name for outline in outlines.values() for name in outline.documented]

    def leads_somewhere(page: str, target: str) -> bool:
        link = urlsplit(target)
        if link.scheme or link.netloc:
            return True
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(link.path)))
        if (outline := outlines.get(path if link.path else page)) is None:
            return path in files
        return unquote(link.fragment) in {"", *outline.anchors} or not outline.is_certain

    for page, outline in outlines.items():
        for part in outline.prose:
            for link in LINK.finditer(part.text):
                target = link["path"] or (link["source"] and f"#ref-{link['source']}")
                if (target and not leads_somewhere(page, target)) or (
                    link["name"] and not _is_documented(link["name"], documented)
                ):
                    line = part.line + part.text.count("\n", 0, link.start())
                    yield page, BookError(f"broken link to {target or link['name']}", line)


def _is_documented(name: str, entries: Collection[str]) -> bool:
    """Is this an entry of the API reference, or a member of one?"""
    if name in entries:
        return True
    with suppress(AttributeError, ImportError, ValueError):
        resolve_name(name)
        return any(name.startswith(f"{entry}.") for entry in entries)
    return False
