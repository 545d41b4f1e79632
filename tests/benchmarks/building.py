"""Importing the package, building the book, and saving an edit under `mkdocs serve`."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import once, print_table, seconds
from support import ROOT, free_port, wait_for

DEAREST = "chapters/12-learning-curves"
UNSET = dict.fromkeys(["CI", "GDBOOK_CACHE", "PYTHONDONTWRITEBYTECODE"], "")
SETTINGS = os.environ | UNSET | {"NO_MKDOCS_2_WARNING": "1"}


def python(*words, cwd=None):
    return lambda: subprocess.run([sys.executable, *words], cwd=cwd, env=SETTINGS, check=True)


def without_code(folder):
    """Write a configuration for the same pages, whose blocks and formulas stay plain text."""
    settings = (folder / "mkdocs.yml").read_text("utf-8")
    plain = re.sub(r"  - (gdbook|markdown-exec).*\n", "", settings)
    (folder / "plain.yml").write_text(f"{plain}site_dir: plain\n", "utf-8")
    for page in folder.glob("docs/**/*.md"):
        page.write_text(re.sub(r"(?m)^(```python) .*", r"\1", page.read_text("utf-8")), "utf-8")
    return python("-m", "mkdocs", "build", "-q", "-f", "plain.yml", cwd=folder)


def prose_edit(folder):
    host = f"127.0.0.1:{free_port()}"
    page, address = folder / f"docs/{DEAREST}.md", f"http://{host}/{DEAREST}.html"

    def save(word):
        page.write_text(f"{page.read_text('utf-8')}\n{word}\n", "utf-8")
        wait_for(server, address, word)

    serve = [sys.executable, "-m", "mkdocs", "serve", "-q", "--livereload", "-a", host]
    with subprocess.Popen(serve, cwd=folder, env=SETTINGS) as server:
        try:
            wait_for(server, address, "Takeaways")
            return sorted(once(lambda w=w: save(w))[0] for w in ("Aardvark", "Bison", "Civet"))[1]
        finally:
            server.terminate()


def measurements(folder):
    ours, numpy = (seconds(python("-c", f"import {name}"), 3) for name in ("gdtext", "numpy"))
    yield "`import gdtext` / `import numpy`", f"{ours / numpy:.2f}"
    build = python("-m", "mkdocs", "build", "-q", cwd=folder)
    yield "The whole book from cold", f"{once(build)[0]:.0f} s"
    yield "From saving prose to seeing it", f"{prose_edit(folder):.1f} s"
    warm = seconds(build)
    yield "Rebuild / a build that runs no code", f"{warm / seconds(without_code(folder)):.2f}"


def report(*_):
    with TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "docs", Path(folder, "docs"))
        shutil.copy(ROOT / "mkdocs.yml", folder)
        print_table(["What", "Measured"], measurements(Path(folder)))
