"""Check every link between the finished pages.

MkDocs only warns of a broken link, names no line, and says nothing at all under `-q`.
"""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from html import unescape
from urllib.parse import unquote, urlsplit

LINK = re.compile(r'<(?:a|img)\b[^>]*?\s(?:href|src)="([^"]*)"')
ANCHOR = re.compile(r'<[a-z][^>]*?\sid="([^"]*)"')
VERBATIM = re.compile(r"<(code|math|svg)\b.*?</\1>", re.DOTALL)
UNRESOLVED = re.compile(r"\[[^\[\]]*\]\[([^\[\]]*)\]")


@dataclass(frozen=True)
class BrokenLink:
    """A link that leads nowhere, and what to look for in the Markdown to find it."""

    target: str
    clue: str

    def __str__(self) -> str:
        return f"broken link to {self.target}"

    def line_in(self, markdown: str) -> int | None:
        """Return the link's line or, for a link that a command made, that command's line."""
        for clue in (re.escape(self.clue) + r"(?![\w.-])", r"^\\exercises|^:::"):
            if found := re.search(clue, markdown, re.MULTILINE):
                return markdown.count("\n", 0, found.start()) + 1
        return None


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
                cited = anchor.startswith("ref-") and not link.path
                yield url, BrokenLink(href, rf"\cite{{{anchor[4:]}}}" if cited else f"#{anchor}")
