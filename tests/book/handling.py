"""Doing to a page what a reader does."""

import re

FIGURES = {
    "areas": "01-two-routes",
    "counts": "06-two-parameter-sets",
    "unknowns": "08-missing-inputs",
    "message": "09-naive-bayes",
    "pad": "10-gaussian",
    "far": "11-logistic",
    "threshold": "13-calibration",
    "few-labels": "14-unlabelled",
    "neighbours": "17-sequences",
    "guided": "19-diffusion",
}


def press(place, name):
    """Press a button that runs Python, and wait until it has finished."""
    button = place.get_by_role("button", name=re.compile(f"^{name}"))
    button.click()
    button.wait_for(timeout=180_000)


class Held:
    """A live figure, with Python running."""

    def __init__(self, tab, name):
        self.tab, self.figure = tab, tab.locator(f"#figure-{name}")
        self.still = self.figure.locator("output").inner_text()
        self.button("Take hold").click()
        self.button("Stop").wait_for(state="hidden", timeout=180_000)
        assert self.figure.locator(".notice").inner_text() == ""
        self.readout()

    def button(self, name):
        return self.figure.get_by_role("button", name=name)

    def grip(self, name):
        return self.figure.get_by_role("slider", name=name)

    def choose(self, group, option):
        self.figure.get_by_role("radiogroup", name=group).get_by_label(option, exact=True).check()

    def readout(self):
        """Wait until the picture has caught up."""
        self.figure.and_(self.tab.locator('[aria-busy="false"]')).wait_for(timeout=180_000)
        return self.figure.locator("output").inner_text()

    def place(self, name):
        """The numbers with which a grip tells a screen reader where it is."""
        self.readout()
        text = self.grip(name).get_attribute("aria-valuetext")
        return [float(number) for number in re.findall(r"-?\d+\.?\d*", text)]

    def pixel(self, name, across=0.5, down=0.5):
        self.grip(name).evaluate("grip => grip.scrollIntoView({block: 'center'})")
        box = self.grip(name).bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, start, right, down, steps=20):
        self.tab.mouse.move(*start)
        self.tab.mouse.down()
        self.tab.mouse.move(start[0] + right, start[1] + down, steps=steps)
        self.tab.mouse.up()
