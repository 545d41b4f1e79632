"""Run a page's blocks through markdown-exec, and let no fault in them pass.

markdown-exec's own runner publishes a traceback and carries on, and its sessions outlive the
page. Its public `base_format` takes any runner, so the book supplies a strict one.
"""

import ast
import builtins
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from io import StringIO
from types import ModuleType
from typing import Any

import numpy as np
from markdown import Markdown
from markdown_exec import base_format

from gdbook.errors import BookError
from gdbook.execution.fences import Fence
from gdbook.execution.results import Results

PAGE = "<page>"


def run_blocks(fences: Iterable[Fence]) -> Results:
    """Run the blocks in order, in a namespace that holds nothing but `book`."""
    results, namespace = Results(), ModuleType("gdbook_page")
    vars(namespace)["book"] = results
    sys.modules[namespace.__name__] = namespace  # dataclasses look their module up
    with warnings.catch_warnings(), np.printoptions(), np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("error", RuntimeWarning)
        for fence in fences:
            with _watching_imports() as modules:
                results.printed.append(_run(fence, namespace))
            results.imported.append(modules)
    return results


def show_block(fence: Fence, printed: str, md: Markdown) -> str:
    """Return the HTML of a block that has run: its code, if visible, and what it printed."""
    html = base_format(
        language="python",
        run=lambda code, **options: printed.rstrip("\n"),
        code=fence.code,
        md=md,
        source="above" if fence.visible else "",
        result="text" if printed else "",
        id_prefix="",
        update_toc=False,
    )
    return str(html)


@contextmanager
def _watching_imports() -> Iterator[set[str]]:
    """Collect the packages that the page, or `gdtext` on its behalf, asks for."""
    modules, plain = set[str](), builtins.__import__

    def watched(name: str, scope: Any = None, *rest: Any, **more: Any) -> Any:
        if str((scope or {}).get("__name__")).startswith(("gdtext", "gdbook_page")):
            modules.add(name.partition(".")[0])
        return (
            plain(name, scope, *rest, **more) if scope is not None or rest else plain(name, **more)
        )

    builtins.__import__ = watched  # type: ignore[assignment]
    try:
        yield modules
    finally:
        builtins.__import__ = plain


def _run(fence: Fence, namespace: ModuleType) -> str:
    source = "\n" * fence.line + fence.code  # so that Python's line numbers are the page's
    try:
        with redirect_stdout(StringIO()) as printed:
            exec(compile(ast.parse(source, PAGE), PAGE, "exec", optimize=0), vars(namespace))
    except (Exception, SystemExit) as error:
        raise _explained(error, source, fence.line) from None
    return printed.getvalue()


def _explained(error: BaseException, source: str, opening: int) -> BookError:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == PAGE]
    if isinstance(error, SyntaxError) and error.filename == PAGE:
        lines, error = [error.lineno], SyntaxError(error.msg)
    line = (lines[0] if lines else None) or opening
    message = "".join(traceback.format_exception_only(error)).strip()
    message += "\n    " + source.split("\n")[line - 1].strip()
    if len(frames) > 2 and lines:
        place = "this page" if frames[-1].filename == PAGE else frames[-1].filename
        message += f"\n  raised in {place}, line {frames[-1].lineno}"
    return BookError(message, line)
