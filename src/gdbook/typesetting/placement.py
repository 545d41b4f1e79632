r"""Paragraphs that place something on the page: `\figure{name}`, `\table{name}` and `\exercises`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gdbook.errors import BookError
from gdbook.execution.fences import Fence, Prose

PLACEMENT = re.compile(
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

    def unknown(self) -> BookError:
        cause = f"no block calls book.{self.kind} with that name"
        return BookError(f"unknown {self.kind} {self.name!r}: {cause}", self.line)


def with_placements(parts: Iterable[Prose | Fence]) -> Iterator[Prose | Fence | Placed]:
    for part in parts:
        yield from _split(part) if isinstance(part, Prose) else [part]


def _split(part: Prose) -> Iterator[Prose | Placed]:
    def line_at(position: int) -> int:
        return part.line + part.text.count("\n", 0, position)

    done = 0
    for match in PLACEMENT.finditer(part.text):
        yield Prose(part.text[done : match.start()], line_at(done))
        kind, caption = match["kind"] or "exercises", (match["caption"] or "").strip()
        yield Placed(kind, match["name"], caption, line_at(match.start()))
        done = match.end()
    yield Prose(part.text[done:], line_at(done))
