"""Files that are whole or absent, and a cache on disk that can be slow but never wrong.

An entry of the cache starts with a digest of its key and content, so one that is stale, damaged or half written
counts as absent. A folder that cannot be written means no cache.
"""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Write beside a file and then swap, so that being cut short leaves it as it was."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.draft")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        draft.write_bytes(content)
        if path.exists():
            path.open("ab").close()  # a read-only file is to stay as it is
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def load(path: Path, key: str) -> bytes | None:
    """Return what was stored under this key, if it is whole."""
    with suppress(OSError):
        entry = path.read_bytes()
        if entry[:32] == _digest(key, entry[32:]):
            return entry[32:]
    return None


def store(path: Path, key: str, content: bytes) -> bytes:
    """Keep some content, and return it."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_digest(key, content) + content)
    return content


def _digest(key: str, content: bytes) -> bytes:
    return sha256(key.encode() + content).digest()
