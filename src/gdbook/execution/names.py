"""The names that a block reads and binds, found without running it."""

import ast
import builtins
from collections.abc import Iterator, Sequence
from symtable import SymbolTable, symtable

from gdbook.errors import BookError
from gdbook.execution.fences import Fence

PAGE = "<page>"


def parse(block: Fence) -> ast.Module:
    """Parse a block so that Python's line numbers are the page's."""
    try:
        tree = ast.parse("\n" * block.line + block.code, PAGE)
        compile(tree, PAGE, "exec")  # which finds the rest, such as a `return` outside a function
    except SyntaxError as error:
        message = f"SyntaxError: {error.msg}\n    {(error.text or '').strip()}"
        raise BookError(message, error.lineno or block.line) from None
    return tree


def reads_and_binds(block: Fence) -> tuple[set[str], set[str]]:
    """Return the page-wide names that a block uses, and those that it gives a value."""
    top = symtable(block.code, PAGE, "exec")
    binds = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    return set(_global_reads(top)), binds


def hidden_dependencies(blocks: Sequence[Fence]) -> Iterator[BookError]:
    """Find visible blocks that would not work, or would print something else, if pasted."""
    hidden = {"book"}  # the names whose present value came from a block that the reader cannot see
    shown = set(vars(builtins))
    for block in blocks:
        reads, binds = reads_and_binds(block)
        if not block.visible:
            imported = {
                s.get_name()
                for s in symtable(block.code, PAGE, "exec").get_symbols()
                if s.is_imported()
            }
            hidden |= binds - (imported & shown)
            continue
        for name in sorted((reads - binds) & hidden):
            uses = (n for n in ast.walk(parse(block)) if isinstance(n, ast.Name) and n.id == name)
            message = f"this visible block uses {name}, which a hidden block sets"
            yield BookError(message, min(use.lineno for use in uses))
        hidden -= binds
        shown |= binds


def _global_reads(scope: SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in scope.get_symbols() if s.is_referenced() and s.is_global())
    for inner in scope.get_children():
        yield from _global_reads(inner)
