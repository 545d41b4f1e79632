"""Laplace smoothing: α imaginary examples of each outcome.

    p(outcome) = (count + α) / (total + α × outcomes)

This is the peak of the log-likelihood plus α Σ ln p(outcome).
"""

from gdtext._arrays.logspace import log, ratio
from gdtext._arrays.types import Array


def smoothed(counts: Array, alpha: float) -> Array:
    """Turn the counts along the last axis into probabilities. With nothing to go on, they are equal."""
    outcomes = counts.shape[-1]
    totals = counts.sum(axis=-1, keepdims=True)
    return ratio(counts + alpha, totals + alpha * outcomes, otherwise=1 / outcomes)


def smoothing_term(alpha: float, *probabilities: Array) -> float:
    """Return α Σ ln p. With no α, a p of 0 is harmless."""
    return alpha * sum(float(log(p).sum()) for p in probabilities) if alpha else 0.0
