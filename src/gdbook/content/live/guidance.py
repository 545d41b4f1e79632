"""Chapter 19: samples that are guided towards one of three classes, as strongly as the reader likes."""

from functools import cache, partial

import numpy as np

from gdbook.drawing.charts import Chart, Grip, Track, chart, ticks
from gdbook.drawing.colours import GENERATIVE, INK, MUTED
from gdbook.drawing.live import Options, Preset, Scene
from gdtext._arrays.types import Array
from gdtext.models.diffusion import NoisyGaussians, reverse

NAMES = ("left", "right", "top")
MEANS = np.array([[-0.7, -0.7], [0.7, -0.7], [0, 0.5]])
SPREAD, SAMPLES, EDGE, STRONGEST = 0.7, 150, 3.4, 6
CLASSES = NoisyGaussians.of(np.full(3, 1 / 3), MEANS, SPREAD**2 * np.eye(2))
LEVELS = np.geomspace(12, 0.1, 70)


@cache
def walked(wanted: str, strength: float) -> tuple[Array, float]:
    """Return the samples, always from the same noise, and the share that are read as wanted."""
    k, rng = NAMES.index(wanted), np.random.default_rng(0)
    score = partial(CLASSES.score, k=k, strength=strength)
    *_, X = reverse(score, LEVELS[0] * rng.standard_normal((SAMPLES, 2)), LEVELS, rng)
    return X, float(np.mean(CLASSES.class_scores(X, 0)[1].argmax(axis=1) == k))


def figure(wanted: str = "top", strength: float = 3) -> Scene:
    alt = "Three overlapping circles and a cloud of samples, above a scale of strength."
    plane = chart(alt, (340, 400), (-EDGE, EDGE), (-EDGE, EDGE), left=14, top=4, bottom=84)
    plane.frame()
    turn = np.linspace(0, 2 * np.pi, 48)
    for name, mean in zip(NAMES, MEANS, strict=True):
        ring = mean + 2 * SPREAD * np.column_stack([np.cos(turn), np.sin(turn)])
        chosen = name == wanted
        plane.curve(ring.tolist(), INK if chosen else MUTED, 1.8 if chosen else 1, not chosen)
    X, share = walked(wanted, strength)
    for point in X[abs(X).max(axis=1) < EDGE].tolist():
        plane.dot(point, GENERATIVE, 2.5)
    _slider(plane, strength)

    offset = np.linalg.norm(X.mean(axis=0) - MEANS[NAMES.index(wanted)])
    readout = (
        f"Strength {strength:.1f}: {share:.0%} of the samples are read as “{wanted}”. Their centre is "
        f"{offset / SPREAD:.1f} deviations from the class's."
    )
    controls: list[Options | Preset] = [
        Options("wanted", "Ask for the class on the", NAMES),
        Preset("Ignore the label", {"strength": 0}),
        Preset("Bayes' rule", {"strength": 1}),
    ]
    return Scene([plane], readout, controls)


def _slider(plane: Chart, strength: float) -> None:
    line = plane.inset((0, STRONGEST), (0, 1), left=14, top=340, bottom=46)
    line.x_axis("guidance strength, w", ticks(range(STRONGEST + 1)))
    line.dot((strength, 0), GENERATIVE, 11)
    track = Track("strength", 0, STRONGEST, 0.1)
    line.grips.append(Grip("Guidance strength", f"{strength:.1f}", (strength, 0), track))
