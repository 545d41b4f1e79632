"""What the browser's Python worker calls. Requests and replies are JSON."""

import json
import linecache
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from types import ModuleType
from typing import Any

MOST_OUTPUT = 100_000


class Output(StringIO):
    def write(self, text: str) -> int:
        if self.tell() > MOST_OUTPUT:
            raise RuntimeError(f"stopped after printing {MOST_OUTPUT:,} characters")
        return super().write(text[: MOST_OUTPUT + 1])


def handle(request: str) -> str:
    task = json.loads(request)
    return json.dumps(
        check(task["key"], task["code"]) if "key" in task else run(task["earlier"], task["code"])
    )


def run(earlier: list[str], code: str) -> dict[str, Any]:
    """Run a block in a fresh namespace, after the blocks before it, and return what it printed."""
    namespace = _fresh()
    for number, source in enumerate(earlier, start=1):
        if error := _execute(source, f"earlier block {number}", namespace)[1]:
            return {"output": "", "error": f"An earlier block on this page failed.\n{error}"}
    output, error = _execute(code, "this block", namespace)
    return {"output": output, "error": error}


def check(key: str, code: str) -> dict[str, Any]:
    """Check the code of a function, as `pytest --answers` would."""
    from gdbook.content.catalogue import pose_all

    question: Any = next(posed.questions[key] for posed in pose_all() if key in posed.questions)
    namespace, name = _fresh(), question.answer.__name__
    if (
        error := _execute("from fractions import Fraction\nimport numpy as np", "", namespace)[1]
        or _execute(code, "your answer", namespace)[1]
    ):
        return {"advice": error, "runs": False}
    if name not in namespace:
        return {"advice": f"keep the function's name, {name}", "runs": False}
    with redirect_stdout(Output()):
        return {"advice": question.check(namespace[name]), "runs": True}


def _fresh() -> dict[str, Any]:
    sys.modules["__main__"] = ModuleType("__main__")
    return vars(sys.modules["__main__"])


def _execute(source: str, name: str, namespace: dict[str, Any]) -> tuple[str, str | None]:
    """Return what some code printed, and any error, with only the reader's own lines in it."""
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    with redirect_stdout(output := Output()), redirect_stderr(output):
        try:
            exec(compile(source, name, "exec"), namespace)
        except (Exception, SystemExit) as error:
            own = [f for f in traceback.extract_tb(error.__traceback__) if "/" not in f.filename]
            lines = [f"Line {f.lineno} of {f.filename}: {f.line}\n" for f in own[-3:]]
            lacking = isinstance(error, ImportError | FileNotFoundError)
            note = (
                "\nThe browser has NumPy, gdtext and three data sets. Use the notebook for more."
                * lacking
            )
            return output.getvalue(), "".join(
                lines + traceback.format_exception_only(error)
            ).strip() + note
    return output.getvalue(), None
