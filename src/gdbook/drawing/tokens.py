"""A bar of evidence for each token of a sentence."""

from collections.abc import Sequence

from gdbook.drawing.colours import CLASSES, MUTED
from gdbook.drawing.readouts import signed
from gdbook.drawing.svg import Canvas

MOST, ROW, MIDDLE, UNIT = 11, 21, 250, 34


def evidence_bars(tokens: Sequence[str], evidence: Sequence[float], names: Sequence[str]) -> Canvas:
    """Draw log-odds to the left for the first class, and to the right for the second."""
    canvas = Canvas(390, 30 + ROW * MOST)
    canvas.text((MIDDLE - 8, 10), f"for {names[0]}", CLASSES[0], anchor="end", bold=True)
    canvas.text((MIDDLE + 8, 10), f"for {names[1]}", CLASSES[1], anchor="start", bold=True)
    canvas.line((MIDDLE, 2), (MIDDLE, 26 + ROW * len(tokens)), width=0.8)
    for row, (token, value) in enumerate(zip(tokens, evidence, strict=True)):
        y, end, k = 36 + ROW * row, MIDDLE + UNIT * value, int(value > 0)
        canvas.text((84, y), token.strip(), anchor="end")
        corners = (MIDDLE, y - 7), (end, y - 7), (end, y + 7), (MIDDLE, y + 7)
        canvas.patch(*corners, colour=CLASSES[k], shade=0.7)
        place, anchor = (end + 5, "start") if k else (end - 5, "end")
        canvas.text((place, y), signed(value, "+.2f"), MUTED, size=13, anchor=anchor)
    return canvas
