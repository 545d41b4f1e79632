"""A stale number is the worst fault that the book can have."""

import os

import pytest

from support import copy_source, edit, run, small_book

PAGE = """# Home

```python exec="on"
import os, pathlib
open(os.environ["RUNS"], "a").write("x")
import gdbook.drawing.colours
from gdtext.datasets import FLAGGED
notes = sorted(pathlib.Path("src/notes").glob("*.json"))
extra = "".join(note.read_text() for note in notes) + os.environ.get("EXTRA", "")
book.val(word=FLAGGED[0] + extra)
```

The word is \\val{word}.
"""
CONVERT = """
import markdown, pathlib
settings = {"gdbook.extension": {"cache": ".cache"}}
text = pathlib.Path("docs/index.md").read_text()
print(markdown.markdown(text, extensions=["gdbook.extension"], extension_configs=settings))
"""


class Project:
    def __init__(self, folder):
        self.folder, self.source = small_book(folder, index=PAGE), copy_source(folder)
        self.page, self.settings = folder / "docs/index.md", {}
        (self.source / "notes").mkdir()
        (self.source / "notes/a.json").write_text("")

    def build(self, *command, **extra):
        """Return what was printed, and whether the block ran."""
        runs = self.folder / "runs"
        runs.write_text("")
        settings = {
            "PYTHONPATH": str(self.source),
            "RUNS": str(runs),
            **self.settings,
        }
        built = run(*(command or ("python", "-c", CONVERT)), cwd=self.folder, **settings, **extra)
        assert built.returncode == 0, built.stdout
        return built.stdout, bool(runs.read_text())

    def entry(self):
        return next((self.folder / ".cache/pages").iterdir())


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    assert project.build()[1]
    return project


def test_prose_runs_no_code(project):
    edit(project.page, "# Home\n", "# Home\n\nA new paragraph.\n")
    html, ran = project.build()
    assert ("A new paragraph" in html, ">claim<" in html, ran) == (True, True, False)


def test_what_a_page_did_not_read_runs_no_code(project):
    edit(project.source / "gdbook/content/bibliography.toml", "2021", "2022")
    edit(project.source / "gdbook/content/ng-jordan-figure-1.csv", ".405", ".4")
    edit(project.source / "gdbook/typesetting/floats.py", "captioned", "titled")
    (project.source / "gdtext/.#lock.py").symlink_to("nobody@nowhere")
    assert not project.build()[1]


def edit_unnoticeably(path, old, new):
    """Keep the size and the time, which is all that Python's cached bytecode looks at."""
    before = path.stat()
    edit(path, old, new)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


CHANGES = {
    "code": (lambda p: edit(p.page, "[0]", "[1]"), "click"),
    "a file that it read": (lambda p: (p.source / "notes/a.json").write_text("ed"), "claimed"),
    "a folder that it listed": (lambda p: (p.source / "notes/b.json").write_text("s"), "claims"),
    "a variable that it read": (lambda p: p.settings.update(EXTRA="ant"), "claimant"),
    "gdtext": (
        lambda p: edit_unnoticeably(
            p.source / "gdtext/datasets/messages.py", '("claim"', '("bonus"'
        ),
        "bonus",
    ),
    "gdbook": (lambda p: edit(p.source / "gdbook/drawing/colours.py", "0009", "0010"), "claim"),
    "a library": (lambda p: (p.source / "numpy-99.dist-info").mkdir(), "claim"),
    "a data package": (lambda p: (p.source / "mlba-99.dist-info").mkdir(), "claim"),
    "a damaged entry": (
        lambda p: p.entry().write_bytes(p.entry().read_bytes().replace(b"claim", b"wrong")),
        "claim",
    ),
    "a half-written entry": (lambda p: p.entry().write_bytes(p.entry().read_bytes()[:60]), "claim"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_runs_the_page_again(project, change):
    make, word = CHANGES[change]
    make(project)
    html, ran = project.build()
    assert (f">{word}<" in html, ran) == (True, True)


def test_mkdocs_uses_the_cache_except_in_ci_and_logs_each_page(tmp_path):
    project = Project(tmp_path)
    builds = [project.build("mkdocs", "build", CI=ci, GDBOOK_CACHE="") for ci in ("", "", "true")]
    assert [ran for _, ran in builds] == [True, False, True]
    assert "building index.md" in builds[0][0]
