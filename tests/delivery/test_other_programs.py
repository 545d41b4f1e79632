"""The site behind stock nginx, and in Firefox."""

import shutil
import subprocess

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette

from support import free_port, need, wait_for


@pytest.fixture
def nginx(site, offline, tmp_path):
    """The address of the offline build, served with nginx's own table of file types."""
    program, port = need("nginx", shutil.which("nginx")), free_port()
    folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{name}_temp_path {tmp_path};" for name in folders)
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {tmp_path}/pid; events {{}}
        http {{
            include /etc/nginx/mime.types; default_type application/octet-stream;
            access_log off; {temporary}
            server {{ listen 127.0.0.1:{port}; root {site.parent}; }}
        }}
    """)
    with subprocess.Popen([program, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as server:
        try:
            wait_for(server, address := f"http://127.0.0.1:{port}/offline/", "Probability primer")
            yield address
        finally:
            server.terminate()


def test_an_offline_build_runs_code_behind_nginx(browser, nginx):
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto(f"{nginx}chapters/01-two-routes.html")
        block = tab.locator(".block[data-run]").first
        block.get_by_role("button", name="Run").click()
        block.get_by_role("button", name="Run").wait_for(timeout=180_000)
        assert block.locator(".result").text_content() == "[0 0 1 1 1 1]\n"


@pytest.fixture
def firefox(tmp_path):
    """The installed Firefox, driven by Mozilla's own client. Playwright needs a patched one."""
    program = need("Firefox", shutil.which("firefox-esr") or shutil.which("firefox"))
    driver = Marionette(
        bin=program, headless=True, port=free_port(), gecko_log=str(tmp_path / "log")
    )
    driver.start_session()
    yield driver
    driver.quit()
    driver.instance.close(clean=True)


def test_firefox_sets_the_formulas_checks_an_answer_and_runs_code(firefox, offline):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def click(selector):
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [find(selector)])
        find(selector).click()

    firefox.navigate(f"{offline}chapters/04-judging.html")
    top, bottom = (find(f"#eq-threshold mfrac > :nth-child({i})").rect for i in (1, 2))
    assert top["y"] + top["height"] / 2 < bottom["y"]
    assert bottom["x"] < top["x"] < bottom["x"] + bottom["width"]

    letter, script = (find(f"#eq-threshold msub > :nth-child({i})") for i in (1, 2))
    sizes = [float(part.value_of_css_property("font-size")[:-2]) for part in (script, letter)]
    assert sizes[0] < 0.8 * sizes[1]

    part = '[data-exercise="rare-spam"] [data-part="posterior"]'
    for typed, verdict in [("0.08", "divide by p(x)"), ("2 × 11⁻¹ ≈ 0,182", "✓ Right.")]:
        find(f"{part} input").clear()
        find(f"{part} input").send_keys(typed)
        click(f"{part} button")
        assert verdict in find(f"{part} .verdict").text

    shown = find(".block[data-run] .language-text code").text
    click(".block[data-run] .tools button")
    Wait(firefox, timeout=180).until(lambda _: find(".block[data-run] .tools button").text == "Run")
    assert find(".block[data-run] .result").text == shown
