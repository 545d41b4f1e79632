"""Run the pages side by side, before MkDocs asks for them one at a time."""

import os
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from gdbook.errors import BookError
from gdbook.execution.cache import results_of, stored_results
from gdbook.execution.fences import running_blocks, title_of


def run_ahead(pages: Mapping[str, str], folder: Path, report: Callable[[str], None]) -> None:
    """Fill the cache, with a process for each page. A page that fails is left for MkDocs to meet."""

    def is_stale(markdown: str) -> bool:
        with suppress(BookError):
            blocks = running_blocks(markdown)
            return bool(blocks) and stored_results(blocks, title_of(markdown), folder) is None
        return False

    def run(name: str) -> None:
        start = time.monotonic()
        with suppress(BookError):
            results_of(running_blocks(pages[name]), title_of(pages[name]), folder)
        report(f"ran {name} in {time.monotonic() - start:.1f} s")

    stale = [name for name, markdown in pages.items() if is_stale(markdown)]
    if len(stale) > 1:
        report(f"running {len(stale)} pages")
        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            list(pool.map(run, reversed(stale)))  # the later chapters are the slow ones
