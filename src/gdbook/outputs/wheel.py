"""The wheel that the site serves: both packages and the book's pages, for pip to install.

It is put together from the files that are in use and the installed metadata, so a checkout and an
installed package give the same wheel, and neither needs a build tool or a network.
"""

import csv
from base64 import urlsafe_b64encode
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution, version
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from gdbook.project import PACKAGE, ROOT

VERSION = version("gdtext")
WHEEL = f"gdtext-{VERSION}-py3-none-any.whl"
BOOK = "gdbook/book"  # where a wheel carries the pages
TAGS = "Wheel-Version: 1.0\nGenerator: gdbook\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
READABLE_FILE = 0o100644


def wheel() -> bytes:
    """Return the wheel, the same whenever its files are."""
    installed = distribution("gdtext")
    headers, _, _readme = (installed.read_text("METADATA") or "").partition("\n\n")
    metadata = {
        "METADATA": f"{headers.rstrip()}\n",
        "WHEEL": TAGS,
        "entry_points.txt": installed.read_text("entry_points.txt") or "",
    }
    folder = f"gdtext-{VERSION}.dist-info"
    files = {name: path.read_bytes() for name, path in (package_files() | _pages()).items()}
    files |= {f"{folder}/{name}": text.encode() for name, text in metadata.items()}
    record = f"{folder}/RECORD"
    return zipped(files | {record: _record(files, record)})


def package_files() -> dict[str, Path]:
    """Return the files of both packages, without the pages, by their names in a wheel."""
    files = _files(PACKAGE.with_name("gdtext"), "gdtext") | _files(PACKAGE, "gdbook")
    return {name: path for name, path in files.items() if not name.startswith(f"{BOOK}/")}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return an archive that records nothing of when or where it was made."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, whose permissions follow
            entry.external_attr = READABLE_FILE << 16
            archive.writestr(entry, files[name], ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def _pages() -> dict[str, Path]:
    settings = {f"{BOOK}/{path.name}": path for path in ROOT.glob("mkdocs.yml")}
    theme = _files(ROOT / "docs/.theme", f"{BOOK}/docs/.theme")
    return settings | theme | _files(ROOT / "docs", f"{BOOK}/docs")


def _files(folder: Path, name: str) -> dict[str, Path]:
    """Return the files below a folder, by their paths if it had this name."""
    files: dict[str, Path] = {}
    for path in folder.glob("*"):
        if _is_litter(path.name):
            continue
        if path.is_dir():
            files |= _files(path, f"{name}/{path.name}")
        elif path.is_file():
            files[f"{name}/{path.name}"] = path
    return files


def _is_litter(name: str) -> bool:
    """Tell hidden files, bytecode, and editors' locks and backups from the book's own files."""
    return name.startswith((".", "#")) or name.endswith(("~", ".pyc")) or name == "__pycache__"


def _record(files: Mapping[str, bytes], own_name: str) -> bytes:
    text = StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, content in sorted(files.items()):
        digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
        writer.writerow([name, f"sha256={digest}", len(content)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()
