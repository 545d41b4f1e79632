"""Live figures in Chromium: from a movement to the frame that shows it."""

from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.timing import print_table
from book.handling import FIGURES, Held
from gdbook.outputs.chromium import QUIET, find_chromium
from support import ROOT, run, served

WATCH = """figure => {
    window.delays = [];
    let moved;
    const note = (event) => (moved = event.timeStamp);
    for (const kind of ["pointermove", "keydown"]) figure.addEventListener(kind, note, true);
    const shown = () => delays.push(performance.now() - moved);
    new MutationObserver(() => requestAnimationFrame(shown)).observe(figure.querySelector(".panel"), {childList: true});
}"""
GRIPS = {
    "areas": "Prior",
    "counts": "spam, input 11",
    "far": "Point 17",
    "threshold": "Share of spam",
    "few-labels": "Label 1",
    "neighbours": "Message 3 alone",
    "guided": "Guidance strength",
}


def dragging(held, grip, across=0.5, down=0.5):
    x, y = held.pixel(grip, across, down)
    held.tab.mouse.move(x, y)
    held.tab.mouse.down()
    for step in range(20):
        yield held.tab.mouse.move(x + (25 if across < 0.5 else -3) * (step % 8), y + 7 * step)
    held.tab.mouse.up()


def movements(held, name):
    if name == "message":
        return map(held.figure.get_by_role("textbox").press, "free money for you !")
    if name == "unknowns":
        return (held.tab.keyboard.press("ArrowRight") for _ in range(20))
    return dragging(held, "Brush", 0.06, 0.06) if name == "pad" else dragging(held, GRIPS[name])


def timed(held, name):
    held.figure.evaluate(WATCH)
    for _ in movements(held, name):
        held.readout()
        held.tab.wait_for_timeout(40)
    delays = held.tab.evaluate("delays")
    return f"{median(delays):.0f} ms", f"{max(delays):.0f} ms"


def measurements(browser, address):
    for name, page in FIGURES.items():
        with browser.new_page() as tab:
            tab.goto(f"{address}/chapters/{page}.html")
            held, title = Held(tab, name), f"Chapter {int(page[:2])}"
            yield title, *timed(held, name)
            if name == "pad":
                held.choose("Brush", "hide")
                yield f"{title}, hiding pixels", *timed(held, name)


def report(*_):
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        run("gdbook", "build", "--offline", "--out", folder, cwd=ROOT).check_returncode()
        with served(folder) as address:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
            rows = list(measurements(browser, address))
    print_table(["Live figure", "Median", "Slowest"], rows)
