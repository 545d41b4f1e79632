r"""`\cite{key}` and `\reference{key}`, from the one list of sources."""

import tomllib
from functools import cache
from importlib.resources import files

from gdbook.errors import BookError


@cache
def sources() -> dict[str, dict[str, str]]:
    """Return every source, by key."""
    return tomllib.loads(files("gdbook.content").joinpath("bibliography.toml").read_text("utf-8"))


def cite(key: str) -> str:
    """Return "Author (year)", linked to the entry on the same page."""
    entry = _entry(key)
    year = f" ({entry['year']})" if "year" in entry else ""
    return f"[{entry['short']}{year}](#ref-{key})"


def reference(key: str) -> str:
    """Return the full entry."""
    entry = _entry(key)
    year = f" ({entry['year']})" if "year" in entry else ""
    title = f"[{entry['title']}]({entry['url']})" if "url" in entry else entry["title"]
    stop = "" if entry["title"].endswith("?") else "."
    return (
        f'<span id="ref-{key}"></span>{entry["authors"]}{year}. *{title}*{stop} {entry["place"]}.'
    )


def _entry(key: str) -> dict[str, str]:
    if key not in sources():
        raise BookError(f"broken link: bibliography.toml has no source {key!r}")
    return sources()[key]
