"""What figures say is true: in either theme, on paper, and at every stop of a slider."""

import re
from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

import gdtext
from gdbook.drawing import plots, tables
from gdbook.drawing.readouts import probability
from gdbook.drawing.svg import finish
from support import CHAPTERS, PAGES, article

ONE_THEME = r"dark(er|est)?|light(er|est)|paler?|bright(er)?|black|white"
SCREEN_ONLY = r"try it|drag|you like|slider|click"


@pytest.mark.parametrize("page", PAGES)
def test_captions_hold_in_both_themes_and_on_paper(site, page):
    for figure in article(site, page).select("figure:has(svg)"):
        texts = [figure.figcaption.text, *(svg["aria-label"] for svg in figure("svg"))]
        assert not re.search(rf"\b({ONE_THEME}|{SCREEN_ONLY})\b", " ".join(texts), re.I)


@pytest.mark.parametrize("page", CHAPTERS)
def test_no_read_out_rounds_to_zero_or_breaks_a_tie(site, page):
    for frame in article(site, page).select("template[data-readout]"):
        result = frame["data-readout"].partition(":")[2]
        assert not re.search(r"(?<![\d.])(0\.0+(?!\d)|0%)", result)
        assert "= 1/2, so the label is" not in result


@pytest.mark.parametrize(
    ("p", "spec", "text"),
    [
        (Fraction(5, 8), ".2f", "0.63"),
        (1 / 6562, ".3f", "0.0002"),
        (0.0011, ".0%", "0.1%"),
        (0.9996, ".2f", "0.9996"),
        (0, ".2f", "0.00"),
        (1.0, ".0%", "100%"),
    ],
)
def test_only_certainty_is_printed_as_certainty(p, spec, text):
    assert probability(p, spec) == text


@pytest.mark.parametrize("alpha", [Fraction(1, 2), 1, 3, 100])
def test_the_parts_of_a_mosaic_add_up(alpha):
    joint = gdtext.fit_joint([0, 0, 1, 1, 1, 1], [0, 0, 1, 1, 0, 1], alpha)
    svg = finish(tables.mosaic(joint, "Title", spec=".2f"), "mosaic", "")
    labels = [label.text for label in BeautifulSoup(svg, "html.parser")("text")]
    numbers = [Fraction(label) for label in labels if label[0].isdigit()]
    for whole, left, right in (numbers[:3], numbers[3:]):
        assert left + right == whole


@pytest.mark.parametrize(
    "draw",
    [
        lambda axes, heights: axes.plot([1, 2], heights, "o"),
        lambda axes, heights: axes.scatter([1, 2], heights),
        lambda axes, heights: axes.bar([1, 2], heights),
    ],
    ids=["dots", "scatter", "bars"],
)
def test_a_point_beyond_the_axes_stops_the_build(draw):
    axes = plots.plot("x", "y", ylim=(0, 1))
    draw(axes, [0, 1])
    plots.to_svg(axes, "inside")
    draw(axes, [0.5, 1.1])
    with pytest.raises(ValueError, match="cut off 1 of its points"):
        plots.to_svg(axes, "outside")
