"""Building and serving the book, wherever it is installed."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from gdbook.errors import Refusal
from gdbook.project import ROOT

MANIFEST = "assets/gdbook-files.txt"


def build(out: Path, *, offline: bool = False) -> Path:
    """Build the site. MkDocs empties the folder first, so it must hold nothing but an earlier build."""
    check_site_folder(out)
    command, settings = _mkdocs("build", "--site-dir", str(out.resolve()), offline=offline)
    if subprocess.run(command, env=settings).returncode:
        raise Refusal("the book could not be built")
    return out


def serve(port: int, *, offline: bool = False) -> None:
    """Become the server, so that stopping this process stops it."""
    command, settings = _mkdocs("serve", "--dev-addr", f"127.0.0.1:{port}", offline=offline)
    os.execve(sys.executable, command, settings)


def check_site_folder(folder: Path) -> None:
    """Refuse a folder that holds any file which the last build did not put there."""
    if folder.is_file():
        raise Refusal(f"{folder} is a file; name a folder")
    manifest = folder / MANIFEST
    ours = set(manifest.read_text("utf-8").splitlines()) if manifest.is_file() else set()
    if stranger := next((name for name in _files(folder) if name not in ours), None):
        raise Refusal(
            f"{folder} holds {stranger}, which is not from a build of the book, and building would "
            "delete it; choose an empty or new folder"
        )


def record_site_folder(folder: Path) -> None:
    (folder / MANIFEST).parent.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).write_text("\n".join(sorted({MANIFEST, *_files(folder)})), "utf-8")


def pages_by_part() -> Iterator[tuple[str, str]]:
    """Yield each page in reading order, without its suffix, with the title of its part."""
    nav: list[dict[str, Any]] = yaml.safe_load((ROOT / "mkdocs.yml").read_text("utf-8"))["nav"]
    for ((title, content),) in (entry.items() for entry in nav):
        for page in [content] if isinstance(content, str) else content:
            yield "" if isinstance(content, str) else title, page.removesuffix(".md")


def _files(folder: Path) -> Iterator[str]:
    """Yield what MkDocs would delete, which is everything but hidden entries at the top."""
    for top in folder.glob("[!.]*"):
        inside = top.rglob("*") if top.is_dir() and not top.is_symlink() else [top]
        yield from (
            path.relative_to(folder).as_posix()
            for path in inside
            if not path.is_dir() or path.is_symlink()
        )


def _mkdocs(*arguments: str, offline: bool) -> tuple[list[str], dict[str, str]]:
    """Return a MkDocs command for this book, and its environment."""
    settings = {"NO_MKDOCS_2_WARNING": "1", **({"GDBOOK_RUNTIME": "local"} if offline else {})}
    config = ["--config-file", str(ROOT / "mkdocs.yml")]
    return [sys.executable, "-m", "mkdocs", *arguments, *config], os.environ | settings
