"""The package, installed into new environments and used far from the checkout."""

import hashlib
import re
import subprocess

import pytest

from environments import call, new_environment
from support import PAGES, ROOT, environment, free_port, printed, wait_for


def fingerprint(env, pattern="*"):
    packages = next(env.glob("lib/*/site-packages"))
    return {
        path.relative_to(packages): hashlib.sha256(path.read_bytes()).digest()
        for path in packages.glob(f"{pattern}/**/*")
        if path.is_file() and "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def packaged(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    call("uv", "build", "--out-dir", folder, cwd=ROOT)
    return {
        "wheel": next(folder.glob("*.whl")),
        "sdist": next(folder.glob("*.tar.gz")),
        "git": f"git+{ROOT.as_uri()}",
    }


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_each_install_holds_the_whole_book_and_checks_answers(packaged, tmp_path, kind):
    env = new_environment(tmp_path, [packaged[kind]])
    before = fingerprint(env, "gd*")
    needed = [f"docs/{page}.md" for page in PAGES] + ["docs/.theme/main.html", "mkdocs.yml"]
    assert {f"gdbook/book/{name}" for name in needed} <= {path.as_posix() for path in before}

    assert "Added" in call(env / "bin/gdbook", "answers", cwd=tmp_path)
    stored = (ROOT / "tests/stored/answers-format-1.txt").read_text("utf-8")
    (tmp_path / "mine.py").write_text(stored, "utf-8")
    assert " passed" in call(env / "bin/pytest", "--answers", "mine.py", cwd=tmp_path)
    assert fingerprint(env, "gd*") == before


@pytest.fixture(scope="module")
def oldest(packaged, tmp_path_factory):
    """The wheel, beside the lowest version of everything that it asks for."""
    lowest = ["--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml"]
    lowest += ["--group", f"{ROOT / 'pyproject.toml'}:dev"]
    folder = tmp_path_factory.mktemp("oldest")
    return new_environment(folder, lowest, ["--no-deps", packaged["wheel"]])


def test_the_mathematics_holds_with_the_oldest_libraries(oldest):
    call(oldest / "bin/pytest", "-q", "-p", "no:cacheprovider", "tests/maths", cwd=ROOT)


OPTIMISED = {  # SciPy's versions stop at slightly different fields, and at different networks
    "chapters/17-sequences": 0.003,
    "chapters/18-networks": 0.05,
}


def numbers(cells):
    found = re.findall(
        r"(\d+\.?\d*)(%?)", " ".join(word for cell in cells for word in cell).replace(" ±", "%")
    )
    return [float(number) / (100 if percent else 1) for number, percent in found]


def test_the_wheel_builds_and_serves_the_same_book_with_the_oldest_libraries(
    oldest, site, tmp_path
):
    before, settings = (
        fingerprint(oldest),
        {"GDBOOK_CACHE": "", "CI": "", "XDG_CACHE_HOME": str(tmp_path)},
    )
    call(oldest / "bin/gdbook", "build", "--out", "book", cwd=tmp_path, **settings)
    for page in PAGES:
        ours, theirs = printed(site, page), printed(tmp_path / "book", page)
        if page in OPTIMISED:
            assert numbers(theirs) == pytest.approx(numbers(ours), abs=OPTIMISED[page]), page
        else:
            assert theirs == ours, page

    serve = [oldest / "bin/gdbook", "serve", "--port", str(port := free_port())]
    with subprocess.Popen(serve, cwd=tmp_path, env=environment(**settings)) as server:
        try:
            wait_for(server, f"http://127.0.0.1:{port}/", "Probability primer")
        finally:
            server.terminate()
    assert fingerprint(oldest) == before
