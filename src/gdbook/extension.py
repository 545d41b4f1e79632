"""The Python-Markdown extension that runs a page and typesets it."""

from contextvars import ContextVar
from pathlib import Path

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

_inside_page = ContextVar("inside_page", default=False)


class BookPreprocessor(Preprocessor):
    """Runs the page, and hands on ordinary Markdown."""

    def __init__(self, md: Markdown, cache: str) -> None:
        super().__init__(md)
        self.cache = Path(cache) if cache else None

    def run(self, lines: list[str]) -> list[str]:
        if _inside_page.get():  # markdown-exec is converting a block of the page
            return lines
        # Imported late, so that `mkdocs serve` can show a fault in the import as a page's fault.
        from gdbook.outputs.site.web import WebPage
        from gdbook.typesetting.page import Page

        token = _inside_page.set(True)
        try:
            return WebPage(Page("\n".join(lines), self.cache), self.md).render().split("\n")
        finally:
            _inside_page.reset(token)


class BookExtension(Extension):
    """Runs before fences are highlighted, while line numbers are still the author's."""

    def __init__(self, **settings: str) -> None:
        self.config = {"cache": ["", "A folder in which to keep the pages' results"]}
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(
            BookPreprocessor(md, self.getConfig("cache")), "gdbook", priority=28
        )


def makeExtension(**settings: str) -> BookExtension:
    return BookExtension(**settings)
