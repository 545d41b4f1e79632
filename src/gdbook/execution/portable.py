"""Which visible blocks can run in a browser, where there is NumPy and no other library."""

from collections.abc import Sequence

from gdbook.execution.fences import Fence
from gdbook.execution.names import reads_and_binds

LIBRARIES = {"scipy": "SciPy", "pandas": "pandas", "sklearn": "scikit-learn"}


def obstacles(blocks: Sequence[Fence], imported: Sequence[set[str]]) -> dict[int, str]:
    """Return what each block that cannot run there needs, by its line.

    A block needs what it imported while it ran, and whatever was needed to make a name that it reads.
    """
    needs: dict[int, str] = {}
    made_with: dict[str, str | None] = {}
    for block, modules in zip(blocks, imported, strict=True):
        if block.visible:
            reads, binds = reads_and_binds(block)
            found = ["the newsgroup posts"] if "newsgroups(" in block.code else []
            found += [need for name in sorted(reads - binds) if (need := made_with.get(name))]
            found += [title for module, title in LIBRARIES.items() if module in modules]
            made_with |= dict.fromkeys(binds, found[0] if found else None)
            needs |= {block.line: found[0]} if found else {}
    return needs
