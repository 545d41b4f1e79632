"""Plots in the book's style, through matplotlib."""

import re
from collections.abc import Iterator, Sequence
from io import StringIO
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.container import BarContainer
from matplotlib.figure import Figure

from gdbook.drawing.colours import FAINT, INK, MUTED
from gdbook.fonts import font_path
from gdtext._arrays.types import Array

for _font in ("sans", "sans-bold"):  # text is measured in the face that the page shows it in
    font_manager.fontManager.addfont(font_path(_font))

STYLE: Any = {
    "font.family": "Source Sans Pro",
    "font.size": 14,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 14,
    "axes.titleweight": "semibold",
    "axes.titlelocation": "left",
    "axes.prop_cycle": f"cycler(color=['{INK}'])",
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "lines.linewidth": 2,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 13,
    "ytick.labelsize": 13,
    "svg.fonttype": "none",
}
matplotlib.rcdefaults()  # an author's own matplotlibrc must not change the book
matplotlib.rcParams.update(STYLE)


def plot(xlabel: str, ylabel: str, size: tuple[int, int] = (440, 270), **settings: Any) -> Axes:
    """Return labelled axes of a size in CSS pixels. Two panels 330 wide fit side by side."""
    figure = Figure(figsize=(size[0] / 72, size[1] / 72), dpi=72, layout="constrained")
    axes = figure.add_subplot(xlabel=xlabel, ylabel=ylabel)
    axes.set(**settings)
    return axes


def log_ticks(axes: Axes, ticks: Sequence[float], axis: str = "x") -> None:
    """Make an axis logarithmic, with these ticks written as ordinary numbers."""
    axes.set(**{f"{axis}scale": "log"})
    line = axes.xaxis if axis == "x" else axes.yaxis
    line.set_ticks(ticks, [f"{tick:,.10g}" for tick in ticks])
    line.set_ticks([], minor=True)


def label(
    axes: Axes, at: tuple[float, float], text: str, colour: str = INK, side: str = "above"
) -> None:
    """Write beside a point: `side` is above or below, left or right, or one of each."""
    dx = ("right" in side) - ("left" in side)
    dy = ("above" in side) - ("below" in side)
    axes.annotate(
        text,
        (float(at[0]), float(at[1])),
        (6 * dx, 5 * dy),
        textcoords="offset points",
        color=colour,
        ha=["center", "left", "right"][dx],
        va=["center", "bottom", "top"][dy],
        annotation_clip=False,
    )


def point_out(
    axes: Axes, at: tuple[float, float], text: str, colour: str, away: tuple[float, float]
) -> None:
    """Write somewhere clear, with a thin line to the point that is meant."""
    line = {"arrowstyle": "-", "color": colour, "lw": 0.8, "relpos": (0, 0.5)}
    axes.annotate(text, at, away, color=colour, va="center", arrowprops=line)


def band(axes: Axes, x: Sequence[float], runs: Array, colour: str, style: str = "-") -> Array:
    """Plot the mean of `runs[point, repeat]` in a band of two standard errors, and return it."""
    mean, error = runs.mean(axis=1), runs.std(axis=1, ddof=1) / runs.shape[1] ** 0.5
    axes.plot(x, mean, color=colour, ls=style)
    axes.fill_between(x, mean - 2 * error, mean + 2 * error, color=colour, alpha=0.2, lw=0)
    return np.asarray(mean)


def to_svg(axes: Axes, name: str) -> tuple[float, float, str]:
    """Return a plot's width, height and SVG shapes, the same on every build."""
    figure, buffer = axes.figure, StringIO()
    assert isinstance(figure, Figure)
    with matplotlib.rc_context({"svg.hashsalt": name}):
        figure.savefig(buffer, format="svg", transparent=True)
    if lost := _marks_outside(axes):
        raise ValueError(f"the axes of {name} cut off {lost} of its points: widen their limits")
    body = (
        buffer.getvalue().partition("</style>")[2].partition("</defs>")[2].rpartition("</svg>")[0]
    )
    body = re.sub(r'<g id="[^"]*"', "<g", body)
    body = re.sub(r"font-family: [^;\"]*;? ?", "", body)
    body = re.sub(r"(?<=\d\.\d\d)\d+(?![^<]*</text>)", "", body)  # a hundredth of a pixel is enough
    body = re.sub(r">\s+<", "><", " ".join(body.split())).replace("xlink:href", "href")
    width, height = figure.get_size_inches() * 72
    return round(width), round(height), f'<g class="plot">{body}</g>'


def _marks_outside(axes: Axes) -> int:
    """Count the dots, and the ends of bars, that lie beyond the axes. A line may run off them."""
    frame = axes.bbox.padded(0.5)
    return sum(not frame.contains(x, y) for x, y in _marks(axes) if np.isfinite(x + y))


def _marks(axes: Axes) -> Iterator[Array]:
    """Yield the place of each dot and of each bar's end, in pixels."""
    for line in axes.lines:
        if line.get_marker() != "None":
            yield from line.get_transform().transform(line.get_xydata())
    for dots in axes.collections:
        if isinstance(dots, PathCollection):
            yield from dots.get_offset_transform().transform(dots.get_offsets())
    for bars in axes.containers:
        if isinstance(bars, BarContainer):
            yield from (axes.transData.transform(bar.get_corners()[2]) for bar in bars)
