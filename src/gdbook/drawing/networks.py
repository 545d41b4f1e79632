"""A network of two inputs, two hidden units and one output, with a number in each."""

from collections.abc import Sequence

import numpy as np

from gdbook.drawing.colours import DISCRIMINATIVE, INK, MUTED
from gdbook.drawing.readouts import signed
from gdbook.drawing.svg import Canvas
from gdtext._arrays.types import Array

RADIUS = 23
PLACES = np.array([(34, 78), (34, 178), (164, 78), (164, 178), (290, 128)])


def passes(title: str, weights: Sequence[Array], texts: Sequence[str], backwards: bool) -> Canvas:
    """Draw one pass. The output's weights are the last row of the second layer."""
    canvas, (U, _, W, _) = Canvas(330, 204), weights
    colour = DISCRIMINATIVE if backwards else INK
    canvas.text((4, 10), title, colour, anchor="start", bold=True)
    for x, name in [(34, "inputs"), (164, "hidden units"), (290, "log-odds")]:
        canvas.text((x, 38), name, MUTED, size=13)
    links = [(i, 2 + j, U[j, i]) for i in (0, 1) for j in (0, 1)] + [
        (2 + j, 4, W[-1, j]) for j in (0, 1)
    ]
    for source, target, weight in links:
        step = PLACES[target] - PLACES[source]
        rim = step * (RADIUS + 2) / np.hypot(*step)
        ends = tuple(PLACES[source] + rim), tuple(PLACES[target] - rim)
        if backwards and target < 4:
            canvas.line(*ends)
        else:
            canvas.arrow(*(ends[::-1] if backwards else ends), colour=colour)
        canvas.text(
            tuple(PLACES[source] + 0.32 * step + [3, -12]), signed(weight, "g"), MUTED, size=13
        )
    for place, text in zip(PLACES.tolist(), texts, strict=True):
        canvas.box(place, (2 * RADIUS, 2 * RADIUS), colour if text else MUTED, radius=RADIUS)
        canvas.text(place, text)
    return canvas
