"""The book's models, as a ladder of pairs."""

from collections.abc import Sequence

from gdbook.drawing.colours import DISCRIMINATIVE, GENERATIVE, MUTED
from gdbook.drawing.svg import Canvas

LEFT, RIGHT, ROW = 88, 292, 76


def ladder(rungs: Sequence[tuple[str, str, str]]) -> Canvas:
    """Draw each generative model and its partner, under the idea that the two share."""
    canvas = Canvas(380, 26 + ROW * len(rungs))
    canvas.text((LEFT, 10), "Models p(x, y)", GENERATIVE, bold=True)
    canvas.text((RIGHT, 10), "Models p(y | x)", DISCRIMINATIVE, bold=True)
    for i, (idea, generative, discriminative) in enumerate(rungs):
        y = 78 + ROW * i
        canvas.text(((LEFT + RIGHT) / 2, y - 34), idea, MUTED, size=13)
        canvas.line((LEFT + 86, y), (RIGHT - 86, y))
        for x, name, colour in [
            (LEFT, generative, GENERATIVE),
            (RIGHT, discriminative, DISCRIMINATIVE),
        ]:
            canvas.box((x, y), (172, 42), colour)
            canvas.text((x, y), name)
    return canvas
