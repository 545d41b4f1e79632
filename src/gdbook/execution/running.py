"""Run a page's blocks, and let no fault in them pass.

markdown-exec's own runner publishes a traceback and carries on, and its sessions outlive the
page. So the book runs the blocks, and markdown-exec only shows them.
"""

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

from gdbook.errors import BookError
from gdbook.execution.fences import Fence
from gdbook.execution.names import PAGE, parse
from gdbook.execution.reads import is_library
from gdbook.execution.results import Results


def run_blocks(fences: Iterable[Fence]) -> Results:
    """Run the blocks in order, in a namespace that holds nothing but `book`."""
    results, namespace = Results(), ModuleType("gdbook_page")
    vars(namespace)["book"] = results
    sys.modules[namespace.__name__] = namespace  # dataclasses look their module up
    with warnings.catch_warnings(), np.errstate(all="warn", under="ignore"):
        warnings.simplefilter("error", RuntimeWarning)
        for fence in fences:
            with _watching_imports() as modules:
                results.printed.append(_run(fence, namespace))
            results.imported.append(modules)
    return results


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
    code = compile(parse(fence), PAGE, "exec", optimize=0)
    try:
        with redirect_stdout(StringIO()) as printed:
            exec(code, vars(namespace))
    except (Exception, SystemExit) as error:
        raise _explained(error, fence) from None
    return printed.getvalue()


def _explained(error: BaseException, fence: Fence) -> BookError:
    """Name the block's line and, if the error came from deeper, the last line that is the book's."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    line = frames[0].lineno or fence.line
    message = "".join(traceback.format_exception_only(error)).strip()
    message += "\n    " + fence.code.split("\n")[line - fence.line - 1].strip()
    in_python = [frame for frame in frames if not frame.filename.endswith(".pyx")]
    last = [frame for frame in in_python if not is_library(frame.filename)][-1]
    if last is not frames[0]:
        place = "this page" if last.filename == PAGE else last.filename
        message += f"\n  raised in {place}, line {last.lineno}"
    return BookError(message, line)
