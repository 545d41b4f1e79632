r"""Typeset prose: formulas between dollar signs, and commands such as `\val{name}`."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Self

from gdbook.errors import BookError
from gdbook.typesetting.citations import cite, reference
from gdbook.typesetting.excerpts import excerpt, experiment
from gdbook.typesetting.literals import ARGUMENT, CODE_SPAN
from gdbook.typesetting.maths import to_mathml
from gdbook.typesetting.numbering import Numbering
from gdbook.values import look_up

LABEL = re.compile(r"\\label\{([^{}]*)\}")
TOKEN = re.compile(
    rf"""(?P<code>{CODE_SPAN}|<!--(?s:.*?)-->)
    | (?P<dollar>\\\$)
    | \$\$(?P<display>(?:(?!\n\s*\n)[^$])+)\$\$
    | (?P<before>\(?)\$(?P<inline>(?:(?!\n\s*\n)[^$])+)\$(?P<after>[.,;:?)]*)
    | \\(?P<command>[A-Za-z]+)(?P<argument>{ARGUMENT})?
    | \$
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Typesetter:
    """Turns the book's Markdown into ordinary Markdown.

    Attributes:
        values: What `\\val` can print.
        keep: Shields finished HTML from Markdown, and returns what stands in for it.
        commands: Further commands, each a function from its argument to Markdown.
        equations: The number of each labelled equation.
    """

    values: Mapping[str, object]
    keep: Callable[[str], str]
    commands: Mapping[str, Callable[[str], str]] = field(default_factory=dict)
    equations: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def for_page(
        cls, numbering: Numbering, values: Mapping[str, object], keep: Callable[[str], str]
    ) -> Self:
        links = {"ref": numbering.ref, "eqref": numbering.eqref, "cite": cite}
        blocks = {"reference": reference, "source": excerpt, "experiment": experiment}
        return cls(values, keep, links | blocks, numbering.of("eq"))

    def __call__(self, text: str, line: int = 1) -> str:
        return TOKEN.sub(lambda token: self._placed(token, line), text)

    def faults(self, text: str, line: int = 1) -> Iterator[BookError]:
        """Yield every fault in a text, where setting it would stop at the first."""
        for token in TOKEN.finditer(text):
            try:
                self._placed(token, line)
            except BookError as error:
                yield error

    def _placed(self, token: re.Match[str], line: int) -> str:
        """Set a token, and give any fault its line."""
        try:
            return self._token(token)
        except BookError as error:
            raise BookError(
                error.message, line + token.string.count("\n", 0, token.start())
            ) from None

    def _token(self, token: re.Match[str]) -> str:
        if token["code"]:
            return token[0]
        if token["dollar"]:
            return "$"
        if token["display"]:
            return self._display(token)
        if token["inline"]:
            return self._inline(token)
        if (
            token["command"] in ("source", "experiment")
            and token.string[: token.start()][-1:] not in "\n"
        ):
            raise BookError(rf"\{token['command']} must start its line, outside any box or list")
        if token["command"]:
            return self._command(token["command"], token["argument"])
        raise BookError(r"bad formula: this $ is never closed; write \$ for a dollar sign")

    def _inline(self, token: re.Match[str]) -> str:
        """The punctuation goes inside the element, so that no line breaks before it."""
        mathml = to_mathml(token["inline"], self.values, display=False)
        return self.keep(f'<span class="math">{token["before"]}{mathml}{token["after"]}</span>')

    def _display(self, token: re.Match[str]) -> str:
        formula = to_mathml(LABEL.sub("", token["display"]), self.values, display=True)
        html = f'<div class="formula" tabindex="0">{formula}</div>'
        anchor = ""
        if label := LABEL.search(token["display"]):
            if label[1] not in self.equations:
                raise BookError("only an equation in a page's own text can have a label")
            anchor = f' id="eq-{label[1]}"'
            html += f'<span class="number">({self.equations[label[1]]})</span>'
        indent = re.match(" *", token.string[: token.start()].rpartition("\n")[2])
        gap = "\n\n" + (indent[0] if indent else "")
        return gap + self.keep(f'<div class="equation"{anchor}>{html}</div>') + gap

    def _command(self, command: str, braced: str | None) -> str:
        known = ["val", "lit", *self.commands]
        if command not in known or braced is None:
            listed = ", ".join(rf"\{name}{{...}}" for name in known)
            raise BookError(rf"cannot read \{command} here; prose knows {listed}")
        argument = braced[1:-1]
        if command == "lit":
            return argument
        if command == "val":
            attributes, text = look_up(argument, self.values)
            return self.keep(f"<span {attributes}>{escape(text)}</span>")
        return self.commands[command](argument)
