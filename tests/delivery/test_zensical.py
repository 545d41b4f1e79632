"""Zensical, the successor of Material for MkDocs, builds the same book from the same files."""

import shutil

from support import PAGES, ROOT, printed, run


def project(folder):
    shutil.copy(ROOT / "mkdocs.yml", folder)
    return shutil.copytree(ROOT / "docs", folder / "docs").parent


def test_it_prints_the_same_values_and_is_given_the_same_files(tmp_path, site, cache):
    built = run("zensical", "build", "--clean", cwd=project(tmp_path))
    assert built.returncode == 0, built.stdout
    for page in PAGES:
        assert printed(tmp_path / "site", page) == printed(site, page), page

    finished = run("gdbook", "finish", cwd=tmp_path, GDBOOK_CACHE=cache)
    assert finished.returncode == 0, finished.stdout
    assets = ("fonts/*", "python/*", "scripts/*", "*.whl", "licences.txt")
    for pattern in ("chapters/*", *(f"assets/{part}" for part in assets)):
        names = [{path.name for path in root.glob(pattern)} for root in (site, tmp_path / "site")]
        assert names[0] == names[1] != set()


def test_a_broken_block_stops_it(tmp_path):
    for page in project(tmp_path).glob("docs/**/*.md"):
        page.write_text("# Page\n", "utf-8")
    assert run("zensical", "build", "--clean", cwd=tmp_path).returncode == 0
    (tmp_path / "docs/index.md").write_text('# Page\n\n```python exec="on"\n1 / 0\n```\n', "utf-8")
    built = run("zensical", "build", "--clean", cwd=tmp_path)
    assert built.returncode != 0
    assert "ZeroDivisionError" in built.stdout
