"""A page whose blocks have run, so that any of its prose can use any of its results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from gdbook.errors import BookError
from gdbook.execution.cache import results_of
from gdbook.execution.fences import Fence, Prose, running_blocks, split, title_of
from gdbook.typesetting.literals import check_literals
from gdbook.typesetting.numbering import Numbering

PLACEMENT = re.compile(  # a paragraph that starts with one of three commands
    r"^\\(?:exercises$|(?P<kind>figure|table)\{(?P<name>[^{}]*)\}(?P<caption>.*(?:\n.+)*))",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Placed:
    """A figure or a table with its caption, or the chapter's exercises."""

    kind: str
    name: str
    caption: str
    line: int


class Page:
    """The parts of a page, its numbering and its results. A renderer turns it into something."""

    def __init__(self, markdown: str, cache: Path | None) -> None:
        self._parts, self.blocks = list(split(markdown)), running_blocks(markdown)
        self.numbering = Numbering.of_page(self._parts)
        if self.numbering.chapter or self.blocks:
            for part in self._parts:
                if isinstance(part, Prose):
                    check_literals(part.text, part.line)
        self.results = results_of(self.blocks, title_of(markdown), cache)

    def printed(self, fence: Fence) -> str:
        return self.results.printed[self.blocks.index(fence)]

    def parts(self) -> Iterator[Prose | Fence | Placed]:
        for part in self._parts:
            yield from self._split_prose(part) if isinstance(part, Prose) else [part]

    def _split_prose(self, part: Prose) -> Iterator[Prose | Placed]:
        def line_at(position: int) -> int:
            return part.line + part.text.count("\n", 0, position)

        done = 0
        for match in PLACEMENT.finditer(part.text):
            yield Prose(part.text[done : match.start()], line_at(done))
            kind, caption = match["kind"] or "exercises", (match["caption"] or "").strip()
            yield self._checked(Placed(kind, match["name"], caption, line_at(match.start())))
            done = match.end()
        yield Prose(part.text[done:], line_at(done))

    def _checked(self, placed: Placed) -> Placed:
        kind, name = placed.kind, placed.name
        if kind == "exercises":
            if not self.numbering.of("exercise"):
                raise BookError("no exercises are listed for this chapter", placed.line)
        elif name not in (self.results.figures if kind == "figure" else self.results.tables):
            raise BookError(
                f"unknown {kind} {name!r}: no block calls book.{kind} with that name", placed.line
            )
        elif not placed.caption:
            raise BookError(f"{kind} {name} needs a caption", placed.line)
        return placed
