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

CONFIG = ["--config-file", str(ROOT / "mkdocs.yml")]


def build(out: Path, *, offline: bool = False) -> Path:
    """Build the site. If that fails, the folder is left as it was."""
    command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", str(out.resolve()), *CONFIG]
    if subprocess.run(command, env=os.environ | _settings(offline)).returncode:
        raise Refusal("the book could not be built")
    return out


def serve(port: int, *, offline: bool = False) -> None:
    """Run the server in this process, so that stopping the process stops it."""
    os.environ |= _settings(offline)
    from mkdocs.__main__ import cli

    cli(["serve", "--dev-addr", f"127.0.0.1:{port}", *CONFIG], prog_name="gdbook")


def pages_by_part() -> Iterator[tuple[str, str]]:
    """Yield each page in reading order, without its suffix, with the title of its part."""
    nav: list[dict[str, Any]] = yaml.safe_load((ROOT / "mkdocs.yml").read_text("utf-8"))["nav"]
    for ((title, content),) in (entry.items() for entry in nav):
        for page in [content] if isinstance(content, str) else content:
            yield "" if isinstance(content, str) else title, page.removesuffix(".md")


def _settings(offline: bool) -> dict[str, str]:
    return {"NO_MKDOCS_2_WARNING": "1", **({"GDBOOK_RUNTIME": "local"} if offline else {})}
