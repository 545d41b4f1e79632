"""Running a reader's code, and telling them of an error in their own lines only."""

import ast
import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from types import ModuleType
from typing import Any

MOST_OUTPUT = 100_000


class Output(StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MOST_OUTPUT:
            raise RuntimeError(f"stopped after printing {MOST_OUTPUT:,} characters")
        return super().write(text[: MOST_OUTPUT + 1])


@contextmanager
def captured() -> Iterator[Output]:
    with redirect_stdout(output := Output()), redirect_stderr(output):
        yield output


def fresh_namespace(name: str = "__main__") -> dict[str, Any]:
    sys.modules[name] = ModuleType(name)  # dataclasses look their module up
    return vars(sys.modules[name])


def execute(source: str, name: str, namespace: dict[str, Any], *, echo: bool = False) -> str | None:
    """Run some code, and return its error, if any. With `echo`, show its last value, as a notebook does."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    try:
        body = ast.parse(source, name).body
        last = [body.pop()] if echo and body and isinstance(body[-1], ast.Expr) else []
        exec(compile(ast.Module(body, []), name, "exec"), namespace)
        if last:
            exec(compile(ast.Interactive(last), name, "single"), namespace)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not set(frame.filename) & set("/\\<")]
        lines = [f"Line {frame.lineno} of {frame.filename}: {frame.line}\n" for frame in own[-3:]]
        return "".join(lines + traceback.format_exception_only(error)).strip()
    return None
