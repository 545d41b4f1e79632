"""Python for the browser: the book's own package and data, and on request Pyodide itself."""

import json
import subprocess
import sys
import tarfile
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gdbook.errors import Refusal
from gdbook.project import PACKAGE
from gdbook.storage import load, store
from gdtext.datasets.files import FILES, read_bytes

PYODIDE = "314.0.7"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
NUMPY = ["numpy==2.6.0", "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
CORE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
ARCHIVES = (f"gdtext-{version('gdtext')}-py3-none-any.whl", "data.zip")
PUBLISHED = ("boston", "digits", "spambase")  # no newsgroup post is ever published
CHECKER = (
    "__init__.py",
    "browser.py",
    "errors.py",
    "values.py",
    "exercises/*.py",
    "content/__init__.py",
    "content/catalogue.py",
    "content/exercises/*.py",
)


def own_files() -> dict[str, bytes]:
    """Return a wheel of `gdtext` with the answer checker, and the data laid out as its packages are."""
    paths = [
        *PACKAGE.with_name("gdtext").rglob("*.py"),
        *(p for part in CHECKER for p in PACKAGE.glob(part)),
    ]
    wheel = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    data = {FILES[name][1]: read_bytes(name) for name in PUBLISHED}
    for name in PUBLISHED:
        data |= _metadata(FILES[name][0], "0")
    return dict(
        zip(
            ARCHIVES,
            map(_zipped, (wheel | _metadata("gdtext", version("gdtext")), data)),
            strict=True,
        )
    )


def pyodide_files(cache: Path) -> dict[str, bytes]:
    """Return the runtime, which npm and pip fetch the first time."""
    place, key = cache / "pyodide", repr((PYODIDE, NUMPY, CORE))
    with ZipFile(BytesIO(load(place, key) or store(place, key, _zipped(_fetch())))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _fetch() -> dict[str, bytes]:
    if not (npm := which("npm")):
        raise Refusal("placing Python in the site needs npm, to fetch Pyodide once")
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary", ":all:", *NUMPY]
    with TemporaryDirectory() as scratch:
        for command in ([npm, "pack", f"pyodide@{PYODIDE}"], pip):
            if (
                result := subprocess.run(command, cwd=scratch, capture_output=True, text=True)
            ).returncode:
                raise Refusal(f"could not fetch the runtime:\n{result.stderr}")
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            files = {
                name: part.read()
                for name in CORE
                if (part := package.extractfile(f"package/{name}"))
            }
        wheel = next(Path(scratch).glob("*.whl"))
        files[wheel.name] = wheel.read_bytes()
    lock = json.loads(files["pyodide-lock.json"])
    entry = {
        "file_name": wheel.name,
        "version": wheel.name.split("-")[1],
        "sha256": sha256(files[wheel.name]).hexdigest(),
    }
    lock["packages"] = {"numpy": lock["packages"]["numpy"] | entry}
    return files | {"pyodide-lock.json": json.dumps(lock).encode()}


def _metadata(name: str, release: str) -> dict[str, bytes]:
    folder = f"{name.replace('-', '_')}-{release}.dist-info"
    return {
        f"{folder}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n".encode(),
        f"{folder}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{folder}/RECORD": b"",
    }


def _zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED, 1)  # with a fixed date
    return buffer.getvalue()
