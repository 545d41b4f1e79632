"""Keep each page's results until something that they depend on changes."""

import pickle
import platform
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from sys import path as import_path
from threading import current_thread, main_thread

from gdbook.execution.apart import run_apart
from gdbook.execution.fences import Fence
from gdbook.execution.results import Results
from gdbook.execution.running import run_blocks
from gdbook.storage import load, store

SOURCE = Path(__file__).parents[2]


def stored_results(blocks: Sequence[Fence], title: str, folder: Path | None) -> Results | None:
    """Return the results of an earlier run of these blocks, if they still hold."""
    entry = load(_place(folder, title), _key(blocks, _loaded_source())) if folder else None
    return None if entry is None else pickle.loads(entry)


def results_of(blocks: Sequence[Fence], title: str, folder: Path | None) -> Results:
    """Return what the blocks produce, running them only if they must be run."""
    if not blocks:
        return Results()
    if (results := stored_results(blocks, title, folder)) is None:
        results = (run_blocks if current_thread() is main_thread() else run_apart)(blocks)
        if folder and _read_source() == _loaded_source():  # or it was edited while this one ran
            store(_place(folder, title), _key(blocks, _loaded_source()), pickle.dumps(results))
    return results


def _place(folder: Path, title: str) -> Path:
    return folder / "pages" / sha256(title.encode()).hexdigest()[:16]


def _key(blocks: Sequence[Fence], source: dict[str, str]) -> str:
    """Name the code, the packages and the libraries. Exercises count only for a page that uses them."""
    code = [(block.code, block.options) for block in blocks]
    exercises = any("exercises" in block.code for block in blocks)
    files = {name: text for name, text in source.items() if exercises or "/exercises/" not in name}
    return repr((code, files, platform.python_version(), platform.machine(), _libraries()))


def _read_source() -> dict[str, str]:
    paths = sorted(path for name in ("gdtext", "gdbook") for path in (SOURCE / name).rglob("*.*"))
    return {
        path.relative_to(SOURCE).as_posix(): sha256(path.read_bytes()).hexdigest()
        for path in paths
        if path.suffix in (".py", ".csv", ".toml") and path.is_file()
    }


@cache
def _loaded_source() -> dict[str, str]:
    """The source as it was when this process, or the server's last reload, first looked."""
    return _read_source()


@cache
def _libraries() -> list[str]:
    """The name and version of everything installed. The data sets are installed packages too."""
    return sorted({path.name for folder in import_path for path in Path(folder).glob("*.*-info")})
