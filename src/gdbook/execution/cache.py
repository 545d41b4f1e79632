"""Keep each page's results until its blocks, or something that they read, changes."""

import os
import pickle
import platform
import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from gdbook.execution.fences import Fence
from gdbook.execution.process import run_in_new_process
from gdbook.execution.reads import SOURCE, Reads, still_hold
from gdbook.execution.results import Results
from gdbook.storage import load, store

_in_memory: dict[str, tuple[str, Reads, Results]] = {}  # by title, with the key


def stored_results(blocks: Sequence[Fence], title: str, folder: Path | None) -> Results | None:
    """Return the results of an earlier run of these blocks, if they still hold."""
    key = _key(blocks)
    then, reads, results = _in_memory.get(title, (None, {}, None))
    if then == key and still_hold(reads):
        return results
    if entry := folder and load(_place(folder, title), key):
        reads, pickled = pickle.loads(entry)
        if still_hold(reads):  # and so the classes that were pickled are still the same
            _in_memory[title] = key, reads, pickle.loads(pickled)
            return _in_memory[title][2]
    return None


def results_of(blocks: Sequence[Fence], title: str, folder: Path | None) -> Results:
    """Return what the blocks produce, running them only if they must be run."""
    if not blocks:
        return Results()
    if (results := stored_results(blocks, title, folder)) is None:
        key = _key(blocks)
        results, reads = run_in_new_process(blocks)
        if still_hold(reads):  # or something was edited while the page ran
            _in_memory[title] = key, reads, results
            if folder:
                store(_place(folder, title), key, pickle.dumps((reads, pickle.dumps(results))))
    return results


def _place(folder: Path, title: str) -> Path:
    return folder / "pages" / sha256(title.encode()).hexdigest()[:16]


def _key(blocks: Sequence[Fence]) -> str:
    """Name the code, where its imports come from, and the version of everything installed."""
    code = [(block.code, block.options) for block in blocks]
    libraries = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    machine = platform.python_version(), platform.machine()
    return repr((code, str(SOURCE), os.environ.get("PYTHONPATH"), machine, sorted(libraries)))
