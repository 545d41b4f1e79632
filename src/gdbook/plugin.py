"""The MkDocs plugin: it names the page of a fault, keeps the server alive, and adds files.

The rest of the book's code is imported where it is used, since `mkdocs serve` reloads it.
"""

import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents

PACKAGES = [Path(__file__).parent.with_name(name) for name in ("gdtext", "gdbook")]
RENDERED = ("content", "toc", "_title_from_render", "present_anchor_ids", "links_to_anchors")
log = get_plugin_logger("gdbook")


class BookPlugin(BasePlugin):  # type: ignore[no-untyped-call, type-arg]
    """A fault stops `mkdocs build`; under `mkdocs serve` it is shown in the page's place."""

    def __init__(self) -> None:
        self.serving, self.edits = False, _last_edits()
        self.scratch = TemporaryDirectory()  # the cache, when the usual one is off
        self.remembered: dict[str, tuple[str, dict[str, Any], bytes]] = {}  # by page, while serving

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        if self.serving:  # cached bytecode cannot tell two edits in one second apart
            sys.dont_write_bytecode = True

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        for package in PACKAGES:
            server.watch(str(package))

    def on_shutdown(self) -> None:
        self.scratch.cleanup()

    def on_config(self, config: MkDocsConfig) -> None:
        self.broken = False
        if self.serving and (edits := _last_edits(config.config_file_path)) != self.edits:
            self.edits, self.remembered = edits, {}
            for name in [n for n in sys.modules if n.partition(".")[0] in ("gdtext", "gdbook")]:
                del sys.modules[name]
            importlib.invalidate_caches()

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        if not self.serving:
            from gdbook.outputs.site.commands import check_site_folder

            with self._reporting():
                check_site_folder(Path(config.site_dir))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self.site_dir = Path(config.site_dir)
        pages = {file.src_uri: file.content_string for file in files.documentation_pages()}
        with self._reporting():
            from gdbook.outputs.site.ahead import run_ahead
            from gdbook.outputs.site.assets import generated_files
            from gdbook.project import cache_folder

            self.cache = cache_folder(Path(config.config_file_path).parent) or Path(
                self.scratch.name
            )
            config.mdx_configs["gdbook.extension"] = {"cache": str(self.cache)}
            run_ahead(
                {n: text for n, text in pages.items() if n not in self.remembered},
                self.cache,
                log.info,
            )
            for path, content in generated_files(pages, self.cache).items():
                files.append(File.generated(config, path, content=content))

    def on_pre_page(self, page: Page, /, **_: Any) -> None:
        render, name = page.render, page.file.src_uri

        def guarded(config: MkDocsConfig, files: Files) -> None:
            markdown = page.markdown or ""
            try:
                from gdbook.outputs.site.assets import notebook_of, notebook_path

                path = notebook_path(name, markdown)
                if self.remembered.get(name, [None])[0] != markdown or "\n::: " in markdown:
                    log.info(f"building {name}")
                    render(config, files)
                    parts = {part: getattr(page, part) for part in RENDERED}
                    self.remembered[name] = (
                        markdown,
                        parts,
                        notebook_of(markdown, self.cache) if path else b"",
                    )
                vars(page).update(self.remembered[name][1])
                if path:
                    files.append(File.generated(config, path, content=self.remembered[name][2]))
            except Exception as error:
                page.content, page.toc = self._report(page, *_described(error)), TableOfContents([])
                self.broken = True

        page.render = guarded  # type: ignore[method-assign]

    def on_page_content(self, html: str, /, **_: Any) -> str:
        """Keep the package's source out of the search index, which every visit downloads."""
        listing = '<details class="mkdocstrings-source"'
        return html.replace(listing, f"{listing} data-search-exclude")

    @event_priority(-100)  # after mkdocstrings has resolved its references
    def on_env(self, env: Environment, /, *, files: Files, **_: Any) -> None:
        if self.broken:  # a page that failed to run would break every link to it
            return
        from gdbook.outputs.site.links import broken_links

        pages = {file.url: file.page for file in files.documentation_pages() if file.page}
        content = {url: page.content or "" for url, page in pages.items()}
        for url, error in broken_links(content, {file.url for file in files}):
            page = pages[url]
            line = error.line_in(page.markdown or "")
            page.content = self._report(page, str(error), line) + (page.content or "")

    @event_priority(-100)
    def on_post_build(self, **_: Any) -> None:
        if not self.serving and hasattr(self, "site_dir"):
            from gdbook.outputs.site.commands import record_site_folder

            record_site_folder(self.site_dir)

    def on_build_error(self, **_: Any) -> None:
        self.on_post_build()  # what a failed build leaves behind is ours too

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Stop a build on a fault that belongs to no one page. A server goes on to the pages."""
        try:
            yield
        except Exception as error:
            if not self.serving:
                raise PluginError(_described(error)[0]) from None
            log.error(_described(error)[0])

    def _report(self, page: Page, message: str, line: int | None) -> str:
        place = page.file.src_uri
        if line is not None:  # MkDocs has cut off any front matter
            cut = page.file.content_string.count("\n") - (page.markdown or "").count("\n")
            place += f", line {line + cut}"
        if not self.serving:
            raise PluginError(f"{place}: {message}")
        log.error(f"{place}: {message}")
        return f'<pre class="fault" role="alert">{escape(f"{place}: {message}")}</pre>'


def _described(error: Exception) -> tuple[str, int | None]:
    from gdbook.errors import BookError, Refusal

    if isinstance(error, BookError):
        return error.message, error.line
    return str(error) if isinstance(error, Refusal) else "".join(
        traceback.format_exception(error, limit=-3)
    ), None


def _last_edits(*more: str) -> dict[Path, int]:
    files = [*map(Path, more), *(path for package in PACKAGES for path in package.rglob("*.*"))]
    return {path: path.stat().st_mtime_ns for path in files if path.suffix != ".pyc"}
