"""A chapter as a Jupyter notebook: its prose, values and figures, and its visible code."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from gdbook.content.catalogue import pose_all
from gdbook.drawing.svg import stand_alone
from gdbook.execution.fences import Fence, Prose
from gdbook.typesetting import floats
from gdbook.typesetting.exercises import Wording
from gdbook.typesetting.maths import to_latex
from gdbook.typesetting.page import Page
from gdbook.typesetting.placement import Placed
from gdbook.typesetting.prose import LABEL, Typesetter

SETUP = "*To run this notebook, first install the book's package, `gdtext`. Hints and solutions are in the book.*"
Cell = dict[str, Any]


@dataclass(frozen=True)
class LatexTypesetter(Typesetter):
    """Leaves the formulas as LaTeX, for Jupyter to set."""

    def _inline(self, token: re.Match[str]) -> str:
        return f"{token['before']}${to_latex(token['inline'], self.values, display=False)}${token['after']}"

    def _display(self, token: re.Match[str]) -> str:
        latex = LABEL.sub(lambda label: rf"\tag{{{self.equations[label[1]]}}}", token["display"])
        return f"$${to_latex(latex, self.values, display=True)}$$"


def notebook(page: Page) -> bytes:
    cells = [cell for cell in _cells(page) if cell["source"].strip()]
    cells.insert(1, _markdown(SETUP))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    numbered = [cell | {"id": f"cell-{i}"} for i, cell in enumerate(cells)]
    whole = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernel},
        "cells": numbered,
    }
    return json.dumps(whole, indent=1, ensure_ascii=False).encode()


def _cells(page: Page) -> Iterator[Cell]:
    typeset = LatexTypesetter.for_page(
        page.numbering, page.results.values, lambda html: re.sub("<[^>]*>", "", html)
    )
    for part in page.parts():
        if isinstance(part, Prose):
            yield from map(_markdown, re.split(r"\n(?=## )", _plain(typeset(part.text, part.line))))
        elif isinstance(part, Fence):
            if part.visible:
                yield _code(part.code, page.printed(part))
        elif part.kind == "exercises":
            for posed in pose_all([page.numbering.chapter]):
                wording = Wording(posed, typeset)
                questions = [
                    line for each in posed.problem.lettered() for line in wording.question(*each)
                ]
                title = f"### Exercise {posed.number}. {posed.exercise.title}"
                yield _markdown(
                    _plain("\n\n".join([title, wording.text(posed.problem.statement), *questions]))
                )
        else:
            yield _float(page, part, typeset)


def _float(page: Page, part: Placed, typeset: Typesetter) -> Cell:
    number = page.numbering.of(part.kind)[part.name]
    caption = f"**{part.kind.title()} {number}** {_plain(typeset(part.caption))}"
    if part.kind == "table":
        return _markdown(
            f"{caption}\n\n{floats.pipe_table(part.name, page.results.tables[part.name], typeset)}"
        )
    picture = page.results.figures[part.name]
    files = {
        f"{part.name}-{i}.svg": stand_alone(svg)
        for i, svg in enumerate(picture.frames[picture.start])
    }
    images = " ".join(
        f"![{alt}](attachment:{name})" for name, alt in zip(files, picture.alts, strict=True)
    )
    still = f" Shown here: {picture.readouts[picture.start]}" if picture.readouts else ""
    attachments = {
        name: {"image/svg+xml": b64encode(svg.encode()).decode()} for name, svg in files.items()
    }
    return _markdown(f"{images}\n\n{caption}{still}") | {"attachments": attachments}


def _plain(markdown: str) -> str:
    """Remove what only the site understands: its links, classes, boxes and footnote marks."""
    for pattern, replacement in [
        (r"\[([^\[\]]*)\](?:\((?!https?:)[^()]*\)|\[gdtext[^\]]*\])", r"\1"),
        (r"\n?\{\.[a-z-]+\}|</?(?:div|span)[^>]*>|\[\^\w+\](?!:)", ""),
        (r"^\[\^\w+\]:", "*Note.*"),
        (
            r'^(?:!!!|\?\?\?) \w+ "(.*)"\n((?:\n|    .*\n?)*)',
            lambda box: f"**{box[1]}**\n{dedent(box[2])}",
        ),
        (r"^(.+)\n:   ", r"**\1.** "),
    ]:
        markdown = re.sub(pattern, replacement, markdown, flags=re.MULTILINE)  # type: ignore[call-overload]
    return markdown


def _markdown(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source.strip()}


def _code(source: str, printed: str) -> Cell:
    outputs = [{"output_type": "stream", "name": "stdout", "text": printed}] if printed else []
    return {
        "cell_type": "code",
        "metadata": {},
        "execution_count": None,
        "source": source,
        "outputs": outputs,
    }
