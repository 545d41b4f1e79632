"""What a page read while it ran, so that its results are kept exactly as long as they hold.

Installed libraries count by their versions. Everything else counts by its content: each module,
file and folder, and each environment variable that the book's own code looked at.
"""

import os
import site
import sys
import sysconfig
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

Reads = dict[
    tuple[str, str], str | None
]  # (kind, name): a digest, or None if there is no such thing

SOURCE = Path(__file__).parents[2]
OURS = tuple(f"{SOURCE / name}{os.sep}" for name in ("gdtext", "gdbook"))
LIBRARIES = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
ELSEWHERE = tuple(f"{folder}{os.sep}" for folder in [*LIBRARIES, "/dev", "/proc", "/sys"])


def is_library(path: str) -> bool:
    whole = f"{Path(path).absolute()}{os.sep}"
    return path.startswith("<frozen") or (
        whole.startswith(ELSEWHERE) and not whole.startswith(OURS)
    )


def digest(kind: str, name: str) -> str | None:
    """Return a fingerprint of a "file", a "folder" or a "variable" as it is now."""
    with suppress(OSError, KeyError):
        if kind == "file":
            return sha256(Path(name).read_bytes()).hexdigest()
        if kind == "folder":
            entries = sorted(p.name for p in Path(name).iterdir() if p.name != "__pycache__")
            return sha256(repr(entries).encode()).hexdigest()
        return sha256(os.fsencode(os.environ[name])).hexdigest()
    return None


def still_hold(reads: Reads) -> bool:
    return all(digest(*thing) == then for thing, then in reads.items())


class Recorder:
    """Notes what this process reads from now on. It cannot be removed, so it is for a page's own."""

    def __init__(self) -> None:
        self.reads: Reads = {}
        self._written: set[str] = set()
        self._busy = False
        for module in list(sys.modules.values()):
            self._note("file", getattr(module, "__file__", None))
        sys.addaudithook(self._audit)
        self._watch_variables()
        _compile_from_source()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path, _, flags = arguments
            if flags & os.O_WRONLY or flags & os.O_TRUNC or flags & os.O_EXCL:
                self._written.add(os.fsdecode(path))
            self._note("file", path)
        elif event in ("os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            is_import = sys._getframe(1).f_globals.get("__name__", "").startswith(IMPORTERS)
            self._note("folder", None if is_import else arguments[0] or ".")

    def _note(self, kind: str, path: Any) -> None:
        if path is None or self._busy:
            return
        name = os.fsdecode(path)
        if (kind, name) in self.reads or name in self._written:
            return
        self._busy = True  # since taking the digest reads it too
        try:
            if kind == "variable" or not is_library(name):
                self.reads[kind, name] = digest(kind, name)
        finally:
            self._busy = False

    def _watch_variables(self) -> None:
        plain = type(os.environ).__getitem__

        def watched(environment: Any, name: str) -> Any:
            caller: Any = sys._getframe(1)
            while caller.f_globals.get("__name__") in ("os", "collections.abc"):
                caller = caller.f_back
            if not is_library(caller.f_code.co_filename):
                self._note("variable", name)
            return plain(environment, name)

        type(os.environ).__getitem__ = watched  # type: ignore[method-assign]


IMPORTERS = ("importlib._bootstrap", "_frozen_importlib", "importlib.metadata")


def _compile_from_source() -> None:
    """Cached bytecode cannot tell two edits in one second apart, so use it only for libraries."""
    cached = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if is_library(loader.path):
            return cached(loader, name)
        return loader.source_to_code(loader.get_data(loader.path), loader.path)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]
