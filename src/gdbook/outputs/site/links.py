"""Check every link between the finished pages, those in exercises and docstrings included.

MkDocs only warns of a broken link, names no line, and says nothing at all under `-q`.
"""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from html import unescape
from urllib.parse import unquote, urlsplit

from gdbook.errors import BookError

LINK = re.compile(r'<(?:a|img)\b[^>]*?\s(?:href|src)="([^"]*)"')
ANCHOR = re.compile(r'<[a-z][^>]*?\sid="([^"]*)"')
VERBATIM = re.compile(r"<(code|math|svg)\b.*?</\1>", re.DOTALL)
UNRESOLVED = re.compile(r"\[[^\[\]]*\]\[([^\[\]]*)\]")


@dataclass(frozen=True)
class BrokenLink:
    """A link that leads nowhere, and what to look for in the Markdown to find it."""

    target: str
    clue: str

    def fault_in(self, markdown: str) -> BookError:
        """Place it on the link's line or, for a link that a command made, that command's line."""
        clues = (re.escape(self.clue) + r"(?![\w-])", r"^\\exercises|^:::")
        found = next(
            filter(None, (re.search(clue, markdown, re.MULTILINE) for clue in clues)), None
        )
        line = markdown.count("\n", 0, found.start()) + 1 if found else None
        return BookError(f"broken link to {self.target}", line)


def broken_links(
    pages: Mapping[str, str], files: Collection[str]
) -> Iterator[tuple[str, BrokenLink]]:
    """Yield each page's address with each of its broken links, given the HTML by address."""
    anchors = {url: set(ANCHOR.findall(html)) for url, html in pages.items()}
    for url, html in pages.items():
        for match in UNRESOLVED.finditer(VERBATIM.sub("", html)):
            yield url, BrokenLink(match[0], f"][{match[1]}]")
        for href in map(unescape, LINK.findall(html)):
            link = urlsplit(href)
            if link.scheme or link.netloc:
                continue
            target = posixpath.normpath(posixpath.join(posixpath.dirname(url), link.path))
            target, anchor = target if link.path else url, unquote(link.fragment)
            if target not in files:
                yield url, BrokenLink(href, href)
            elif anchor and anchor not in anchors.get(target, {anchor}):
                yield url, BrokenLink(href, f"#{anchor}")
