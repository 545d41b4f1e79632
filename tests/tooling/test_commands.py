"""`mkdocs build` and `mkdocs serve`, run as an author runs them."""

import re
import socket
import subprocess
from functools import partial

import pytest

from support import command, copy_source, edit, environment, free_port, run, small_book, wait_for

FAULTS = {
    '```python exec="on"\nraise SystemExit(0)\n```': "line 4: SystemExit",
    '```python exec="on"\nassert False\n```': "line 4: AssertionError",
    '```python exce="on"\n1\n```': "line 3: mistyped fence",
    "$\\fraq$": "line 3: bad formula",
    "It is 0.4.": "line 3: typed number 0.4",
    "[gone](gone.md)": "line 3: broken link to gone.md",
    "[gone](index.md#gone)": "line 3: broken link to index.md#gone",
    "![gone](gone.png)": "line 3: broken link to gone.png",
    "[gone][gdtext.gone]": "line 3: broken link",
    "\\cite{ng2001}": "line 3: broken link to #ref-ng2001",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_stops_a_quiet_build(tmp_path, fault):
    book = small_book(tmp_path, index="# Home", chapter=f"# 19. Chapter\n\n{fault}\n")
    built = run("mkdocs", "build", "-q", cwd=book)
    assert built.returncode != 0
    assert f"chapter.md, {FAULTS[fault]}" in built.stdout
    assert "Traceback" not in built.stdout


def test_lines_count_the_front_matter_and_assertions_survive_optimisation(tmp_path):
    page = '---\ntitle: A\n---\n\n# A\n\n```python exec="on"\nassert False\n```\n'
    built = run("mkdocs", "build", cwd=small_book(tmp_path, index=page), PYTHONOPTIMIZE="1")
    assert "index.md, line 8: AssertionError" in built.stdout


def test_the_server_shows_faults_survives_them_and_reloads_the_source(tmp_path):
    page = """# Home

```python exec="on"
from gdtext.datasets.messages import FLAGGED
book.val(word=FLAGGED[0])
```

The word is \\val{wrod}.

::: gdtext.datasets.six_messages
"""
    book, source = small_book(tmp_path, index=page), copy_source(tmp_path)
    host = f"127.0.0.1:{free_port()}"
    serve = command("mkdocs", "serve", "--livereload", "-a", host)

    with subprocess.Popen(serve, cwd=book, env=environment(PYTHONPATH=str(source))) as server:
        shows = partial(wait_for, server, f"http://{host}/")
        try:
            shows("index.md, line 8: unknown value")
            (source / "gdtext/.#minka.py").symlink_to("nobody@nowhere")  # an editor's lock
            edit(book / "docs/index.md", "wrod", "word")
            shows(">claim</span>")
            edit(source / "gdtext/datasets/messages.py", '("claim",', '(<claim",')
            shows("SyntaxError")
            edit(source / "gdtext/datasets/messages.py", '(<claim",', '("bonus",')
            shows(">bonus</span>")
        finally:
            server.terminate()


def test_the_server_keeps_the_links_and_search_entries_of_pages_that_were_not_saved(tmp_path):
    home = "# Home\n\nAardvark [table][gdtext.Table]"
    book = small_book(tmp_path, index=home, other="# Other\n\nBison\n\n::: gdtext.Table")
    host = f"127.0.0.1:{free_port()}"
    serve = command("mkdocs", "serve", "--livereload", "-a", host)
    with subprocess.Popen(serve, cwd=book, env=environment()) as server:
        try:
            wait_for(server, f"http://{host}/", "Aardvark")
            edit(book / "docs/index.md", "Aardvark [table]", "Civet [joint]")
            wait_for(server, f"http://{host}/", 'href="other.html#gdtext.Table">joint</a>')
            wait_for(server, f"http://{host}/assets/_mkdocstrings.css", ".doc-symbol")
            for word in ("Civet", "Bison"):
                wait_for(server, f"http://{host}/search/search_index.json", word)
        finally:
            server.terminate()


def test_an_experiment_that_was_undone_under_the_server_is_not_published(tmp_path):
    block = '# {}\n\n```python exec="on"\nimport gdtext.datasets as d\n{}\n```\n'
    shown = block.format("Home", "book.val(word=d.FLAGGED[0])") + "\n\\val{word} first"
    book = small_book(tmp_path, index=shown, other=block.format("Other", "print('plain')"))
    host, settings = f"127.0.0.1:{free_port()}", {"GDBOOK_CACHE": str(tmp_path / ".cache")}
    serve = command("mkdocs", "serve", "--livereload", "-a", host)
    with subprocess.Popen(serve, cwd=book, env=environment(**settings)) as server:
        try:
            wait_for(server, f"http://{host}/", "first")
            edit(
                book / "docs/other.md", "print('plain')", "d.FLAGGED = ['altered']; print('tried')"
            )
            wait_for(server, f"http://{host}/other.html", "tried")
            edit(
                book / "docs/index.md",
                "[0])\n```\n\n\\val{word} first",
                "[0] )\n```\n\n\\val{word} next",
            )
            wait_for(server, f"http://{host}/", "claim</span> next")
        finally:
            server.terminate()
    assert run("mkdocs", "build", cwd=book, **settings).returncode == 0
    assert "claim</span> next" in (book / "site/index.html").read_text("utf-8")


def test_text_faults_come_together_before_any_block_runs(tmp_path):
    runs = '```python exec="on"\nopen("ran", "w")\nsecret = 1\n```\n'
    shown = '```python exec="on" source="above"\nprint(secret)\n```'
    book = small_book(
        tmp_path,
        index=f"# Home\n\n{runs}\nIt is 0.4 or 0.5.\n\n{shown}",
        other="# Other\n\n[a][gdtext.Table]\n$\\fraq$ \\val{x}\n[b][gdtext.Tabel]. [c](index.md#no)\n\n::: gdtext.Table",
        sound=f"# Sound\n\n{runs}",
    )
    built = run("mkdocs", "build", "-q", cwd=book)
    assert re.findall(r"(\w+)\.md, line (\d+): (\w+)", built.stdout) == [
        ("index", "8", "typed"),
        ("index", "8", "typed"),
        ("index", "11", "this"),
        ("other", "4", "bad"),
        ("other", "4", "unknown"),
        ("other", "5", "broken"),
        ("other", "5", "broken"),
    ]
    assert not (book / "ran").exists()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_build_that_fails_or_is_killed_leaves_the_last_site_and_blocks_nothing(tmp_path):
    book = small_book(tmp_path, index="# Home\n\nGood.", old="# Old")
    assert run("mkdocs", "build", cwd=book).returncode == 0
    good = contents(book / "site")
    small_book(book, index='# Home\n\n```python exec="on"\n1 / 0\n```')
    assert (run("mkdocs", "build", cwd=book).returncode, contents(book / "site")) == (1, good)

    small_book(book, index="# Home\n\nNew.")
    edit(book / "mkdocs.yml", "index.md]", "index.md, gone.md]")  # which is only a warning
    assert (run("mkdocs", "build", "--strict", cwd=book).returncode, contents(book / "site")) == (
        1,
        good,
    )

    killing = "import os, signal\nos.kill(os.getppid(), signal.SIGKILL)"
    small_book(book, index=f'# Home\n\n```python exec="on"\n{killing}\n```')
    assert (run("mkdocs", "build", cwd=book).returncode, contents(book / "site")) == (-9, good)

    (book / "docs/old.md").unlink()
    assert run("mkdocs", "build", cwd=small_book(book, index="# Home\n\nNew.")).returncode == 0
    assert "New." in (book / "site/index.html").read_text("utf-8")
    assert not [*book.glob("site/old.html"), *book.glob("site/.*")]


def test_a_build_replaces_its_own_output_and_nothing_else(tmp_path):
    book = small_book(tmp_path, index="# Home")
    (book / "site").mkdir()
    (book / "site/CNAME").write_text("mine")
    assert run("mkdocs", "build", cwd=book).returncode == 0
    (book / "site/notes.html").write_text("mine")
    assert run("mkdocs", "build", cwd=book).returncode == 0
    refused = run("mkdocs", "build", cwd=small_book(book, index="# Home", notes="# Notes"))
    assert "holds notes.html, which is not from a build" in refused.stdout
    assert [(book / "site" / name).read_text() for name in ("CNAME", "notes.html")] == ["mine"] * 2
    assert "choose an empty or new folder" in run("gdbook", "build", "--out", ".", cwd=book).stdout


@pytest.mark.parametrize("program", ["mkdocs", "gdbook"])
def test_a_busy_port_or_a_folder_that_cannot_be_made_gets_a_plain_message(tmp_path, program):
    book = small_book(tmp_path, index="# Home")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        where = ["-a", f"127.0.0.1:{port}"] if program == "mkdocs" else ["--port", str(port)]
        served = run(program, "serve", *where, cwd=book)
    built = run(
        program, "build", "-d" if program == "mkdocs" else "--out", "mkdocs.yml/site", cwd=book
    )
    for done, cause in [(served, "choose another port"), (built, "Not a directory")]:
        assert (done.returncode, cause in done.stdout, "Traceback" in done.stdout) == (
            1,
            True,
            False,
        )


def test_homework_that_was_cut_short_can_be_written_again(tmp_path):
    words = ["gdbook", "homework", "--seed", "1", "--chapters", "1", "--out", "week"]
    assert run(*words, cwd=tmp_path).returncode == 0
    whole = contents(tmp_path / "week")
    (tmp_path / "week/key.html").unlink()
    assert (run(*words, cwd=tmp_path).returncode, contents(tmp_path / "week")) == (0, whole)


def test_only_a_built_book_is_finished(tmp_path):
    refused = run("gdbook", "finish", "--out", ".", cwd=tmp_path)
    assert "build the book into that folder first" in refused.stdout
    assert list(tmp_path.iterdir()) == []
