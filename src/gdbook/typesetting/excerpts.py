r"""`\source{gdtext.module.name}`: a piece of the package, shown as it stands."""

import inspect
from pkgutil import resolve_name
from textwrap import dedent

from gdbook.errors import BookError


def excerpt(name: str) -> str:
    """Return the Markdown of one function or method, under its full name."""
    try:
        source = dedent(inspect.getsource(resolve_name(name))).rstrip()
    except (AttributeError, ImportError, TypeError, ValueError):
        raise BookError(f"broken link: there is no source for {name}") from None
    opening = f'<div class="excerpt" data-search-exclude markdown="1">\n\n`{name}`\n{{.title}}'
    return f"{opening}\n\n````python\n{source}\n````\n\n</div>"
