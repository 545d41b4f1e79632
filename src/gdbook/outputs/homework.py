"""A sheet of exercises with freshly drawn givens, its answers file, and a worked key."""

import re
from collections.abc import Sequence
from pathlib import Path

from markdown import Markdown

from gdbook.answers.writing import homework_file
from gdbook.content.catalogue import CHAPTERS, Posed, pose_all
from gdbook.errors import Refusal
from gdbook.execution.fences import split
from gdbook.exercises.variants import draw_givens
from gdbook.outputs.printing import printable
from gdbook.project import chapter_source
from gdbook.storage import write_whole
from gdbook.typesetting.exercises import render_exercise
from gdbook.typesetting.numbering import Numbering
from gdbook.typesetting.prose import Typesetter

FILES = ("sheet.html", "answers.py", "key.html")


def write_homework(out: Path, seed: int, chapters: Sequence[int]) -> list[Path]:
    """Write the three files, unless one exists with other content. So a run that was cut short can be repeated."""
    if unknown := [chapter for chapter in chapters if chapter not in CHAPTERS]:
        raise Refusal(f"there is no chapter {unknown[0]}; the chapters are 1 to {max(CHAPTERS)}")
    givens = {
        e.id: draw_givens(e, seed) for chapter in sorted(set(chapters)) for e in CHAPTERS[chapter]
    }
    exercises, title = list(pose_all(givens=givens)), f"Homework {seed}"
    note = (
        "<p>Name: ______________________________</p><p>The numbers here differ from the book’s.</p>"
    )
    contents = [
        printable(title, f"<h1>{title}</h1>{note}{_html(exercises, helps=False)}"),
        homework_file(exercises, givens, title),
        printable(f"{title}: key", f"<h1>{title}: key</h1>{_html(exercises, helps=True)}"),
    ]
    files = {out / name: text.encode() for name, text in zip(FILES, contents, strict=True)}
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise Refusal(
                f"{path} exists, and homework never overwrites a file; choose another --out"
            )
    for path, content in files.items():
        write_whole(path, content)
    return list(files)


def _html(exercises: list[Posed], *, helps: bool) -> str:
    md = Markdown(extensions=["attr_list", "fenced_code", "md_in_html", "smarty", "tables"])
    kept: list[str] = []

    def keep(html: str) -> str:
        kept.append(html)
        return f"kept{len(kept) - 1}html"

    numberings = {
        c: Numbering.of_page(list(split(chapter_source(c)))) for c in {p.chapter for p in exercises}
    }
    texts = [
        render_exercise(p, Typesetter.for_page(numberings[p.chapter], {}, keep), helps=helps)
        for p in exercises
    ]
    html = md.convert("\n\n".join(texts)).replace("<details", "<details open")
    html = re.sub(r"kept(\d+)html", lambda match: kept[int(match[1])], html)
    return re.sub(r'</?a\b[^>]*>| data-check="[^"]*"', "", html)  # the links lead into the book
