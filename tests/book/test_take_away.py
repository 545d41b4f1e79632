"""Notebooks, the PDF and homework."""

import inspect
import re
from base64 import b64decode
from fractions import Fraction
from xml.etree import ElementTree

import nbformat
import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from gdbook.content.catalogue import CHAPTERS as EXERCISES
from gdbook.content.catalogue import pose_all
from gdbook.exercises.questions import Function, Number
from gdbook.exercises.variants import draw_givens
from gdbook.values import format_value
from support import CHAPTERS, article, run

VARIED = [exercise for exercises in EXERCISES.values() for exercise in exercises if exercise.vary]


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_notebook_holds_the_chapter_and_runs(site, page, tmp_path):
    content = article(site, page)
    notebook = nbformat.read(site / "chapters" / content.select_one(".take-away a")["href"], 4)
    nbformat.validate(notebook)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.search(
        r"\\(val|lit|ref|eqref|cite|figure|label|source)\b|\{\.|!!!|\.md\b|\[gdtext", prose
    )
    for value in content.select("span[data-val]:not(details *)"):
        assert value.text in prose
    pictures = [
        a["image/svg+xml"] for c in notebook.cells for a in c.get("attachments", {}).values()
    ]
    assert len([ElementTree.fromstring(b64decode(p)) for p in pictures]) == len(
        content.select(".panels svg")
    )

    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert len(code) == len(content.select(".block .language-python"))
    printed = run("python", "-", input="\n".join(cell.source for cell in code), cwd=tmp_path).stdout
    assert printed == "".join(output.text for cell in code for output in cell.outputs)


def test_the_pdf_has_contents_bookmarks_folios_and_solutions_at_the_back(
    chromium, site, cache, tmp_path
):
    (tmp_path / "thesis.pdf").write_text("mine")
    assert "choose another name" in run("gdbook", "pdf", "--out", "thesis.pdf", cwd=tmp_path).stdout
    printed = run("gdbook", "pdf", "--out", "book.pdf", cwd=tmp_path, GDBOOK_CACHE=cache)
    assert printed.returncode == 0, printed.stdout
    book = PdfReader(tmp_path / "book.pdf")
    marks = {
        m.title: book.get_destination_page_number(m) + 1
        for m in book.outline
        if not isinstance(m, list)
    }

    def text(number):
        return re.sub(r"\s", "", book.pages[number - 1].extract_text())

    for title in ["1. Two routes to a label", "7. Counting parameters", "Hints and solutions"]:
        squeezed = title.replace(" ", "")
        assert f"{squeezed}{marks[title]}" in text(2)
        assert squeezed in text(marks[title])
        assert str(marks[title]) in text(marks[title])
    first_chapter = range(marks["1. Two routes to a label"], marks["2. Fitting a joint table"])
    assert "Allthreecount" not in "".join(map(text, first_chapter))
    assert "Allthreecount" in text(marks["Hints and solutions"])


@pytest.mark.parametrize("exercise", VARIED, ids=lambda exercise: exercise.id)
def test_every_variant_is_well_posed(exercise):
    drawn = {tuple(draw_givens(exercise, seed).items()) for seed in range(60)}
    assert len(drawn) > 1
    for givens in map(dict, drawn):
        problem = exercise.pose(**givens)
        asked = " ".join(
            [problem.statement, *(question.prompt for question in problem.parts.values())]
        )
        for name, spec in re.findall(r"\\val\{(\w+):(\.\d[f%])\}", asked):  # no given is rounded
            shown = format_value(problem.values[name], spec, name)
            assert (
                name == "share"
                or Fraction(shown.rstrip("%")) / (100 if "%" in spec else 1) == problem.values[name]
            )
        for question in (q for q in problem.parts.values() if isinstance(q, Number)):
            assert question.check(question.printed().split()[-1]) is None
            assert [question.check(wrong) for wrong in question.mistakes.values()].count(None) == 0
            assert "probability" not in question.prompt or 0 <= question.answer <= 1


def test_every_exercise_with_givens_varies():
    plain = [
        e.id
        for es in EXERCISES.values()
        for e in es
        if inspect.signature(e.pose).parameters and not e.vary
    ]
    assert plain == []


def test_homework_is_checked_against_its_own_numbers_and_overwrites_nothing(tmp_path):
    def homework(seed, out, *more):
        return run("gdbook", "homework", "--seed", seed, "--out", out, *more, cwd=tmp_path)

    assert homework("7", "all").returncode == 0
    assert homework("7", "a", "--chapters", "1,3-4").returncode == 0
    sheet, key = (
        BeautifulSoup((tmp_path / f"a/{n}.html").read_text("utf-8"), "html.parser")
        for n in ("sheet", "key")
    )
    assert [e["data-exercise"] for e in sheet.select(".exercise")] == [
        p.exercise.id for p in pose_all([1, 3, 4])
    ]
    assert not sheet.select("details, [data-check], [data-answer]")

    text = blank = (tmp_path / "a/answers.py").read_text("utf-8")
    answers = key.select("[data-answer]")
    for answer in answers:
        slot = f'["{answer.find_parent(class_="exercise")["data-exercise"]}.{answer["data-answer"]}"] = '
        text = text.replace(f"{slot}...", f'{slot}"{re.split(" [=≈] ", answer.text)[-1]}"')
    (tmp_path / "a/answers.py").write_text(text, "utf-8")
    functions = sum(
        isinstance(q, Function) for p in pose_all([1, 3, 4]) for q in p.questions.values()
    )
    assert (
        f" {len(answers)} passed, {functions} skipped"
        in run("pytest", "--answers", "a/answers.py", cwd=tmp_path).stdout
    )
    (tmp_path / "book.py").write_text(
        blank.replace('spam.posterior"] = ...', 'spam.posterior"] = "2/11"'), "utf-8"
    )
    assert "1 failed" in run("pytest", "--answers", "book.py", cwd=tmp_path).stdout

    assert "never overwrites" in homework("8", "a").stdout
    assert (
        "homework sheet" in run("gdbook", "answers", "--out", "a/answers.py", cwd=tmp_path).stdout
    )
    assert (tmp_path / "a/answers.py").read_text("utf-8") == text
    assert "no chapter 99" in homework("8", "b", "--chapters", "99").stdout
