"""Which visible blocks can run in a browser, where there is NumPy and no other library."""

import ast
from collections.abc import Sequence

from gdbook.execution.fences import Fence

LIBRARIES = {"scipy": "SciPy", "pandas": "pandas", "sklearn": "scikit-learn"}


def obstacles(blocks: Sequence[Fence], imported: Sequence[set[str]]) -> dict[int, str]:
    """Return what each block that cannot run there needs, by its line.

    A block needs what it imported while it ran, and whatever was needed to make a name that it reads.
    """
    needs: dict[int, str] = {}
    made_with: dict[str, str | None] = {}
    for block, modules in zip(blocks, imported, strict=True):
        if block.visible:
            reads, binds = _names(block.code)
            found = ["the newsgroup posts"] * ("newsgroups(" in block.code)
            found += [need for name in sorted(reads - binds) if (need := made_with.get(name))]
            found += [title for module, title in LIBRARIES.items() if module in modules]
            made_with |= dict.fromkeys(binds, found[0] if found else None)
            needs |= {block.line: found[0]} if found else {}
    return needs


def _names(code: str) -> tuple[set[str], set[str]]:
    reads, binds = set[str](), set[str]()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Name):
            (reads if isinstance(node.ctx, ast.Load) else binds).add(node.id)
        elif isinstance(node, ast.alias):
            binds.add(node.asname or node.name)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            binds.add(node.name)
    return reads, binds
