"""Simulations that more than one page uses."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gdtext import Table
from gdtext._arrays.types import Array


def counting_curves(world: Table, sizes: Sequence[int], repeats: int) -> dict[str, Any]:
    """Fit models with α = 1 to samples of a world p(y, x1, ...), and return their exact errors.

    Each model has an array (size, repeat); "best" is the least error possible.
    """
    inputs = [name for name in world.variables if name != "y"]
    joint = world.scores.arranged(["y", *inputs]).astype(float).reshape(2, -1)
    patterns = np.array(list(np.ndindex(*[2] * len(inputs))))
    rng = np.random.default_rng(0)
    counts = np.array([rng.multinomial(m, joint.ravel(), repeats) for m in sizes])
    counts = counts.reshape(len(sizes), repeats, 2, -1)
    members = counts.sum(axis=-1, keepdims=True)
    rates = (counts @ patterns + 1) / (members + 2)
    naive = np.exp(np.log(rates) @ patterns.T + np.log1p(-rates) @ (1 - patterns).T)

    def error(scores: Array) -> Array:
        lead = scores[..., 1, :] / scores.sum(axis=-2) - 0.5
        says_spam = (np.sign(lead.round(12)) + 1) / 2  # a tie is settled by a coin
        return np.asarray(says_spam @ joint[0] + (1 - says_spam) @ joint[1])

    return {
        "naive Bayes": error(members * naive),
        "full generative": error(members * (counts + 1) / (members + len(patterns))),
        "full conditional": error(counts + 1),
        "best": joint.min(axis=0).sum(),
    }
