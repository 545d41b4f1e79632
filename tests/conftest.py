"""Fixtures import what they need, since `pytest --answers` loads this file too."""

import os
import shutil

import pytest

# NumPy, SciPy and each worker would all start a thread for every core, and spend the time waiting.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def common(tmp_path_factory):
    """A folder that all the workers of this run share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def cache(common):
    """Where this run keeps the pages' results. In CI it starts empty."""
    from support import ROOT

    return str(common / "cache" if os.environ.get("CI") else ROOT / ".cache")


def built_once(folder, cache, *command):
    """Run a build, unless another worker has done so."""
    from filelock import FileLock

    from support import ROOT, run

    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            built = run(*command, folder, cwd=ROOT, GDBOOK_CACHE=cache)
            assert built.returncode == 0, built.stdout
    return folder


@pytest.fixture(scope="session")
def site(common, cache):
    """The book, built as a reader would build it."""
    return built_once(common / "www/book", cache, "mkdocs", "build", "--strict", "--site-dir")


@pytest.fixture(scope="session")
def offline(site, address, cache):
    """The address of the book built with Python inside it."""
    from support import need

    need("npm", shutil.which("npm"))
    built_once(site.with_name("offline"), cache, "gdbook", "build", "--offline", "--out")
    return address.replace("/book/", "/offline/")


@pytest.fixture(scope="session")
def chromium():
    from gdbook.outputs.chromium import find_chromium
    from support import need

    return need("Chromium", find_chromium())


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import sync_playwright

    from gdbook.outputs.chromium import QUIET

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, address):
    """Opens a page. A script error, a missing file or a request to another site fails the test."""
    contexts, faults = [], []

    def stay_inside(route):
        if route.request.url.startswith(address.removesuffix("book/")):
            route.continue_()
        else:
            faults.append(route.request.url)
            route.abort()

    def visit(page, root=address, script="", **options):
        contexts.append(browser.new_context(**options))
        contexts[-1].route("**/*", stay_inside)
        contexts[-1].add_init_script(script or "0")
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: faults.append(error.message))
        tab.on("response", lambda response: response.status < 400 or faults.append(response.url))
        tab.goto(f"{root}{page}.html")
        return tab

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def address(site):
    """Where the built book is served, below a sub-path."""
    from support import served

    with served(site.parent) as root:
        yield f"{root}/{site.name}/"
