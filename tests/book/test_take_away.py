"""Notebooks, the wheel, the licences and the PDF."""

import csv
import re
import shutil
import tomllib
from base64 import b64decode, urlsafe_b64decode
from email import message_from_bytes
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from matplotlib.image import imread
from pypdf import PdfReader

from gdbook.content.catalogue import pose_all
from gdbook.drawing import raster
from gdbook.drawing.svg import Canvas, finish
from gdbook.exercises.questions import Function
from gdbook.fonts import FONTS, font_path
from gdbook.jupyter import check
from gdbook.outputs.site.licences import ABSENT
from gdbook.outputs.site.runtime import PUBLISHED, PYODIDE
from gdbook.outputs.wheel import WHEEL
from support import CHAPTERS, PAGES, ROOT, article, copy_source, run


def notebook_of(site, page):
    link = article(site, page).select_one(".take-away a")
    return nbformat.read(site / "chapters" / link["href"], 4)


def prose_of(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_notebook_holds_the_chapter_and_runs(site, page, tmp_path):
    content, notebook = article(site, page), notebook_of(site, page)
    nbformat.validate(notebook)
    prose = prose_of(notebook)
    assert not re.search(
        r"\\(val|lit|ref|eqref|cite|figure|label|source)\b|\{\.|!!!|\.md\b|\[gdtext", prose
    )
    for value in content.select("span[data-val]:not(details *)"):
        assert value.text in prose
    assert f"%pip install ./{WHEEL}" in prose

    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    exercises = list(pose_all([int(re.search(r"\d+", page)[0])]))
    questions = {key: q for posed in exercises for key, q in posed.questions.items()}
    labs = [posed.problem.lab for posed in exercises if posed.problem.lab]
    blocks, imports = len(content.select(".block .language-python")), 1
    assert len(code) == blocks + imports + len(labs) + len(questions)
    solved = "\n".join(cell.source for cell in code)
    for lab in labs:
        solved = solved.replace(lab.starter, f"{lab.starter}\n{lab.working}")
    for key, question in questions.items():
        if isinstance(question, Function):
            solved = solved.replace(question.stub(), question.source())
        else:
            call = f'\ncheck("{key}"'
            solved = solved.replace(f"...{call}", f"{question.printed()!r}{call}")
    ran = run("python", "-", input=solved, cwd=tmp_path)
    shown = "".join(output.text for cell in code for output in cell.outputs)
    assert ran.stdout == shown + "✓ Right.\n" * len(questions)


def test_an_untouched_cell_gets_advice_and_does_not_raise(capsys):
    for posed in pose_all():
        for key, question in posed.questions.items():
            if isinstance(question, Function):
                exec(question.stub(), namespace := {})
                check(key, namespace[question.answer.__name__])
                assert "needs a return statement" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("key", "answer", "verdict"),
    [
        ("rare-spam.posterior", "2/11", "✓ Right."),
        ("rare-spam.posterior", 0.99, "✗ Not yet: "),
        ("rare-spam.posterior", ..., "in place of the dots"),
        ("rare-spam.posterio", "2/11", 'Did you mean "rare-spam.posterior"?'),
        (1.1, "2/11", "Each id is printed below its question."),
    ],
)
def test_a_notebook_checks_other_answers_too(capsys, key, answer, verdict):
    check(key, answer)
    assert verdict in capsys.readouterr().out


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_notebook_has_a_whole_png_of_each_panel(site, page):
    panels = article(site, page).select(".panels svg")
    images = BeautifulSoup(prose_of(notebook_of(site, page)), "html.parser")("img")
    assert [image["alt"] for image in images] == [panel["aria-label"] for panel in panels]
    for image in images:
        data = b64decode(image["src"].removeprefix("data:image/png;base64,"))
        pixels = imread(BytesIO(data))
        assert pixels.shape[1] == raster.ZOOM * int(image["width"])
        inked = (pixels != pixels[0, 0]).any(axis=2)
        assert inked.any()
        assert inked.sum() == inked[1:-1, 1:-1].sum(), f"cut off: {image['alt']}"


def test_the_pictures_fonts_have_every_character_of_the_figures(site):
    have = {code for face in raster.FACES for code in TTFont(font_path(face)).getBestCmap()}
    used = "".join(text.text for page in CHAPTERS for text in article(site, page)("text"))
    assert {character for character in used if ord(character) not in have} == set()


def lettered(text):
    canvas = Canvas(60, 30)
    canvas.text((30, 15), text)
    return finish(canvas, "letters", "Some letters")


def test_greek_letters_subscripts_and_signs_are_drawn(tmp_path):
    lacking = "\N{HIRAGANA LETTER A}"
    texts = ["", lacking, "θ", "φ", "θ1", "θ_{1}", "θ^{1}", "θ₁", "∝", "∈"]
    assert len({raster.png(lettered(text), tmp_path / "place") for text in texts}) == len(texts)


def test_a_picture_is_drawn_once(tmp_path, monkeypatch):
    first = raster.png(lettered("θ"), tmp_path / "place")
    monkeypatch.delattr(raster, "svg_to_bytes")
    assert raster.png(lettered("θ"), tmp_path / "place") == first


def test_the_home_page_says_how_to_install_the_wheel_and_no_page_names_it_to_pypi(site):
    home = article(site, "index")
    link = home.select_one("a[href$='.whl']")
    assert (link["href"], link.text) == (f"assets/{WHEEL}", WHEEL)
    assert f"python -m pip install ./{WHEEL}" in home.text
    for page in PAGES:
        assert not re.search(r"pip install gdtext(?!-)", article(site, page).text)


def test_the_wheel_lists_its_files_needs_and_commands(site):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    folder = f"gdtext-{project['version']}.dist-info"
    with ZipFile(site / "assets" / WHEEL) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    *rows, own = csv.reader(files.pop(f"{folder}/RECORD").decode().splitlines())
    assert own == [f"{folder}/RECORD", "", ""]
    assert [name for name, _, _ in rows] == list(files)
    for name, digest, size in rows:
        recorded = urlsafe_b64decode(digest.removeprefix("sha256=") + "=")
        assert (recorded, int(size)) == (sha256(files[name]).digest(), len(files[name]))
    needs = message_from_bytes(files[f"{folder}/METADATA"]).get_all("Requires-Dist")
    assert len(needs) == len(project["dependencies"])
    assert b"gdbook = gdbook.cli:main" in files[f"{folder}/entry_points.txt"]


def test_what_an_editor_leaves_behind_is_not_published(site, tmp_path):
    source = copy_source(tmp_path)
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    shutil.copy(ROOT / "mkdocs.yml", tmp_path)
    for folder in (source / "gdtext", source / "gdbook/exercises", tmp_path / "docs"):
        (folder / ".#model.py").symlink_to("nowhere")
        (folder / ".hidden").mkdir()
        for name in (".hidden/notes.py", ".env", "model.py~", "#model.py#"):
            (folder / name).write_text("mine")
    script = """
from pathlib import Path
from gdbook.outputs.site.runtime import own_files
from gdbook.outputs.wheel import wheel
Path("wheel").write_bytes(wheel())
Path("code").write_bytes(own_files()["code.zip"])
"""
    ran = run("python", "-c", script, cwd=tmp_path, PYTHONPATH=str(source))
    assert ran.returncode == 0, ran.stdout
    assert (tmp_path / "wheel").read_bytes() == (site / "assets" / WHEEL).read_bytes()
    assert (tmp_path / "code").read_bytes() == (site / "assets/python/code.zip").read_bytes()


def test_the_browser_gets_the_checker_and_not_the_rest(site):
    with ZipFile(site / "assets/python/code.zip") as code:
        names = set(code.namelist())
    checker = (ROOT / "src/gdbook/exercises").glob("[!.]*.py")
    assert {f"gdbook/exercises/{path.name}" for path in checker} <= names
    assert [name for name in names if re.match("gdbook/(book/|outputs/|drawing/plots)", name)] == []


def test_the_site_carries_the_licences_of_its_fonts_and_theme(site):
    text = (site / "assets/licences.txt").read_text("utf-8")
    assert ABSENT not in text
    assert "Pyodide" not in text
    for words in ("SIL OPEN FONT LICENSE Version 1.1", "Martin Donath", "Apache License"):
        assert words in text
    for name in FONTS:
        font = TTFont(site / f"assets/fonts/{name}.woff2")
        assert font["name"].getDebugName(0) in text
        if "CFF " in font:
            outlines = font["CFF "].cff
            assert "Source" not in outlines.fontNames[0] + outlines[0].FullName


def test_an_offline_site_carries_the_runtimes_licences(site, offline):
    text = (site.parent / "offline/assets/licences.txt").read_text("utf-8")
    for words in (
        f"Pyodide {PYODIDE}",
        "https://mozilla.org/MPL/2.0/",
        "https://github.com/pyodide/pyodide",
        "PYTHON SOFTWARE FOUNDATION LICENSE",
        "NumPy Developers",
    ):
        assert words in text


def test_the_credits_give_terms_for_each_data_set_that_the_site_carries(site):
    rows = article(site, "reference/data").select_one("#data ~ table").select("tbody tr")
    assert len(rows) == len(PUBLISHED)
    for name in PUBLISHED:
        (row,) = (row for row in rows if name in row.td.text.lower())
        assert re.search("CC BY|Unconfirmed", row.text)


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

    contents = text(2) + text(3)
    for title in ["1. Two routes to a label", "7. Counting parameters", "Hints and solutions"]:
        squeezed = title.replace(" ", "")
        assert f"{squeezed}{marks[title]}" in contents
        assert squeezed in text(marks[title])
        assert str(marks[title]) in text(marks[title])
    first_chapter = range(marks["1. Two routes to a label"], marks["2. Fitting a joint table"])
    assert "Allthreecount" not in "".join(map(text, first_chapter))
    assert "Allthreecount" in text(marks["Hints and solutions"])
