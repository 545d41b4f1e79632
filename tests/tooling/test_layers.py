"""Imports run one way, and whatever is imported is declared."""

import ast
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions

import pytest

from support import ROOT

LAYERS = [  # each may import only itself and those before it
    "gdtext._arrays",
    "gdtext._inputs",
    "gdtext.tables",
    "gdtext.minka",
    "gdtext.densities",
    "gdtext.models",
    "gdtext.evaluation",
    "gdtext.classifiers",
    "gdtext.datasets",
    "gdtext",
    *(f"gdbook.{name}" for name in ("errors", "project", "storage", "fonts", "values")),
    "gdbook.drawing",
    "gdbook.exercises",
    "gdbook.content",
    "gdbook.execution",
    "gdbook.typesetting",
    "gdbook.answers",
    "gdbook.outputs",
    "gdbook",  # the entry points
]
SOURCES = {
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(ROOT.glob("src/**/*.py"))
}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def imports(path):
    """Every module that a file imports, at the top or inside a function."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for inner in (f"{node.module}.{alias.name}" for alias in node.names):
                yield inner if inner in SOURCES else node.module


def layer(module):
    """A new folder or file at the top of gdtext has no place until it is listed."""
    parts = module.split(".")
    name = ".".join(parts[:2])
    is_entry_point = parts[0] == "gdbook" and SOURCES[name].name != "__init__.py"
    return LAYERS.index("gdbook" if name not in LAYERS and is_entry_point else name)


def test_no_module_imports_a_later_layer():
    upward = [
        f"{module} imports {other}"
        for module, path in SOURCES.items()
        for other in imports(path)
        if other in SOURCES and layer(other) > layer(module)
    ]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle():
    graph = {module: set(imports(path)) & set(SOURCES) for module, path in SOURCES.items()}
    assert set(TopologicalSorter(graph).static_order()) == set(SOURCES)


def test_an_init_file_only_re_exports():
    for path in ROOT.glob("src/**/__init__.py"):
        for node in ast.parse(path.read_text("utf-8")).body[1:]:
            assert isinstance(node, ast.ImportFrom) or ast.unparse(node).startswith("__all__ ="), (
                path
            )


def names(requirements):
    return {re.match(r"[\w.-]+", line)[0].lower().replace("_", "-") for line in requirements}


@pytest.mark.parametrize("folder", ["src", "tests"])
def test_whatever_is_imported_is_declared(folder):
    declared = names(PROJECT["project"]["dependencies"])
    if folder == "tests":
        declared |= names(line for group in PROJECT["dependency-groups"].values() for line in group)
    own = {path.stem for path in (ROOT / folder).iterdir()} | {"gdtext", "gdbook"}
    used = {name.split(".")[0] for path in ROOT.glob(f"{folder}/**/*.py") for name in imports(path)}
    homes = packages_distributions()
    apart = {"torch", "transformers"}  # the recorder's, which has an environment of its own
    outside = used - own - apart - sys.stdlib_module_names
    homes |= {name: [name] for name in outside - set(homes)}  # not installed
    assert [name for name in outside if not names(homes[name]) & declared] == []


def test_the_plain_install_has_no_tool_that_only_tests_import():
    homes = packages_distributions()

    def distributions(folder):
        used = {n.split(".")[0] for path in ROOT.glob(f"{folder}/**/*.py") for n in imports(path)}
        return names(home for name in used for home in homes.get(name, []))

    only_tests = distributions("tests") - distributions("src")
    assert only_tests & names(PROJECT["project"]["dependencies"]) == set()
