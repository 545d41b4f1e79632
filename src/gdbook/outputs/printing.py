"""A printable page in the book's style, in one file that needs nothing else."""

import re
from base64 import b64encode
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from gdbook.fonts import web_font
from gdbook.project import ROOT, cache_folder


def printable(title: str, body: str) -> str:
    """Return a whole HTML document, with its style sheets and fonts inside it."""
    sheets = "".join(
        (ROOT / f"docs/assets/{name}.css").read_text("utf-8") for name in ("theme", "book", "print")
    )
    with TemporaryDirectory() as scratch:
        cache = cache_folder(ROOT) or Path(scratch)

        def inline(match: re.Match[str]) -> str:
            return f"url(data:font/woff2;base64,{b64encode(web_font(match[1], cache)).decode()})"

        sheets = re.sub(r"url\(fonts/([\w-]+)\.woff2\)", inline, sheets)
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title><style>{sheets}</style>'
        f'<body data-md-color-scheme="default"><main class="md-content"><div class="md-typeset">{body}</div></main></html>'
    )
