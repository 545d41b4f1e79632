"""Split a page into prose and fenced code, and refuse a fence that is mistyped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

from gdbook.errors import BookError

OPENING = re.compile(r"(?P<indent> *)(?P<ticks>`{3,}|~{3,})(?P<header>[^`]*)")
OPTION = re.compile(r'(\w+)="([^"]*)"')
LANGUAGES = ("python", "bash", "markdown", "text", "toml", "yaml")
OPTIONS = {"exec": ("on", "off"), "source": ("above",)}


@dataclass(frozen=True)
class Prose:
    """A stretch of Markdown, and the number of its first line."""

    text: str
    line: int


@dataclass(frozen=True)
class Fence:
    """A fenced block, and the number of its opening line."""

    language: str
    options: dict[str, str]
    code: str
    indent: str
    line: int

    @property
    def runs(self) -> bool:
        return self.options.get("exec") == "on"

    @property
    def visible(self) -> bool:
        return "source" in self.options


def split(markdown: str) -> Iterator[Prose | Fence]:
    """Yield the parts of a page in order."""
    lines, start, number = markdown.split("\n"), 0, 0
    while number < len(lines):
        if opening := OPENING.fullmatch(lines[number]):
            if number > start:
                yield Prose("\n".join(lines[start:number]), start + 1)
            end = _closing_line(lines, number, opening["ticks"])
            language, options = _read_header(opening["header"], number + 1)
            code = dedent("\n".join(lines[number + 1 : end]))
            yield Fence(language, options, code, opening["indent"], number + 1)
            start, number = end + 1, end
        elif re.match(r"\s*[`~]+\s*\w*\s+exec=", lines[number]):
            raise BookError("mistyped fence: open a block with three backticks", number + 1)
        number += 1
    yield Prose("\n".join(lines[start:]), start + 1)


def running_blocks(markdown: str) -> list[Fence]:
    """Return the blocks of a page that run."""
    return [part for part in split(markdown) if isinstance(part, Fence) and part.runs]


def title_of(markdown: str) -> str:
    return next(iter(re.findall(r"^# (.*)", markdown, re.MULTILINE)), "")


def _closing_line(lines: list[str], opening: int, ticks: str) -> int:
    for number in range(opening + 1, len(lines)):
        if lines[number].strip() == ticks:
            return number
        if lines[number].strip().startswith(ticks):
            break
    raise BookError("mistyped fence: this block is never closed", opening + 1)


def _read_header(header: str, line: int) -> tuple[str, dict[str, str]]:
    language, _, rest = header.strip().partition(" ")
    options = dict(OPTION.findall(rest))
    wrong = [f'{k}="{v}"' for k, v in options.items() if v not in OPTIONS.get(k, ())]
    if language not in LANGUAGES:
        fault = f"the language must be one of {', '.join(LANGUAGES)}, not {language!r}"
    elif unread := (wrong[0] if wrong else OPTION.sub("", rest).strip()):
        known = ", ".join(f'{k}="{v}"' for k, values in OPTIONS.items() for v in values)
        fault = f"unknown option {unread}; the options are {known}"
    elif language == "python" and "exec" not in options:
        fault = 'a python block needs exec="on", or exec="off" if it is only shown'
    elif language != "python" and options:
        fault = "only python blocks take options"
    else:
        return language, options
    raise BookError(f"mistyped fence: {fault}", line)
