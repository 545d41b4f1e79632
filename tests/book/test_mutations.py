"""Break the mathematics on purpose: both the tests and the book's own build must notice."""

import pytest

from support import ROOT, copy_source, edit, run, small_book

MUTATIONS = {
    "no smoothing": ("tables/fitting.py", "counts + as_pseudocount(alpha))", "counts)"),
    "double smoothing": (
        "tables/fitting.py",
        "+ as_pseudocount(alpha))",
        "+ 2 * as_pseudocount(alpha))",
    ),
    "Bayes' rule with its axes crossed": (
        "tables/table.py",
        "join_names(variables, parents), kept.values)",
        "join_names(variables, parents), kept.values.T)",
    ),
}


@pytest.mark.parametrize("mutation", MUTATIONS)
def test_a_broken_formula_is_caught(tmp_path, mutation):
    name, old, new = MUTATIONS[mutation]
    source = copy_source(tmp_path)
    edit(source / "gdtext" / name, old, new)

    tests = ["tests/maths/test_fitting.py", "-x", "-p", "no:cacheprovider"]
    tested = run("pytest", *tests, cwd=ROOT, PYTHONPATH=str(source))
    assert "1 failed" in tested.stdout

    chapter = (ROOT / "docs/chapters/02-joint-table.md").read_text("utf-8")
    built = run("mkdocs", "build", cwd=small_book(tmp_path, index=chapter), PYTHONPATH=str(source))
    assert built.returncode != 0
    assert "AssertionError" in built.stdout
