"""Repairing a model's probabilities with a second, very small, model (Chapter 13).

    p′(y = k) ∝ exp(a ln p(y = k) + c_k)

With two classes that is Platt scaling on the log-odds, and with more it is temperature scaling
with an intercept for each class. The fit minimises

    Σ −ln p′(y) + (λ/2) [(a − 1)² + Σ_k c_k²]

The penalty is a prior that the model needs no repair. A few rows cannot outweigh it, and many can.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from gdtext._arrays.iteration import converge, line_search
from gdtext._arrays.logspace import log_normalise, normalise
from gdtext._arrays.types import Array
from gdtext._inputs.labelled import as_plain
from gdtext._inputs.labels import read_forecasts, read_labels
from gdtext._inputs.numbers import Numbers, as_distributions

PENALTY = 4.0  # λ: before any rows are seen, a and each c have a standard deviation of ½


@dataclass(frozen=True, eq=False)
class Recalibration:
    """A logistic regression on a model's log-odds. Call it on that model's probabilities.

    Attributes:
        slopes: Shape (K, K − 1). With two classes, `slopes[1, 0]` multiplies the log-odds. With
            more, that same slope multiplies each class's log-odds against the first.
        intercepts: Shape (K,).
    """

    slopes: Array
    intercepts: Array
    _classes: list[Any] | None = field(default=None, repr=False)  # to read a frame's columns by

    def __call__(self, p: Numbers) -> Array:
        log_odds = _log_odds(as_distributions(as_plain(p), "p", self._classes))
        if log_odds.shape[1] != len(self.slopes):
            raise ValueError(f"p has {log_odds.shape[1]} classes, not {len(self.slopes)}")
        repaired = normalise(log_odds[:, 1:] @ self.slopes.T + self.intercepts)
        return repaired if np.ndim(as_plain(p)) == 2 else repaired[:, 1]


def recalibrate(y: Any, p: Numbers, classes: Any = None) -> Recalibration:
    """Learn to correct a model's probabilities, from examples that it was not trained on.

    The correction is one slope on the log-odds, and an intercept for each class. It is drawn
    towards no change, so a model that is calibrated is left as it is, and a handful of examples
    can do little harm. Pass all the columns of `predict_proba`: a probability that rounds to 1 has
    lost its log-odds.

    Examples:
        >>> repair = recalibrate([0, 0, 0, 1, 0, 1, 1, 1] * 100, ([0.01] * 4 + [0.99] * 4) * 100)
        >>> repair([0.01, 0.5, 0.99]).round(2).tolist()
        [0.25, 0.5, 0.75]
    """
    truth, rows = read_forecasts(y, p, classes)
    slope, *intercepts = converge(_newton(_log_odds(rows), truth), 1e-12, 500, "check p")
    slopes = slope * np.eye(len(intercepts))[:, 1:]
    names = np.asarray(read_labels(y)[0] if classes is None else classes).tolist()
    known = names if len(names) == len(intercepts) else None
    return Recalibration(slopes, np.array(intercepts) - intercepts[0], known)


def _newton(Z: Array, truth: Array) -> Iterator[tuple[Array, float]]:
    """Yield ever better (a, c_0, c_1, …) for the log-odds Z, each with what its step gained."""
    classes, each = Z.shape[1], np.arange(len(Z))
    no_change = np.append(1, np.zeros(classes))
    Z = Z - Z[each, truth, None]  # measured from the true class, which changes no probability

    def loss(w: Array) -> Array:
        log_p = log_normalise(w[0] * Z + w[1:])
        return np.asarray(-log_p[each, truth].sum() + PENALTY * np.square(w - no_change).sum() / 2)

    def loss_after(w: Array, step: Array, share: Array) -> Array:
        return loss(w - share * step)

    w = no_change
    while True:
        Q = normalise(w[0] * Z + w[1:])
        expected = (Q * Z).sum(axis=1, keepdims=True)
        gradient = np.append(expected.sum(), Q.sum(axis=0) - np.bincount(truth, minlength=classes))
        gradient += PENALTY * (w - no_change)
        hessian = PENALTY * np.eye(len(w))
        hessian[0, 0] += (Q * (Z - expected) ** 2).sum()
        hessian[0, 1:] = hessian[1:, 0] = (Q * (Z - expected)).sum(axis=0)
        hessian[1:, 1:] += np.diag(Q.sum(axis=0)) - Q.T @ Q
        step = np.linalg.solve(hessian, gradient)
        share, _ = line_search(partial(loss_after, w, step), loss(w))
        w = w - share * step
        yield w, float(share * gradient @ step)


def _log_odds(rows: Array) -> Array:
    """Return each class's log-odds against the first. A probability of 0 counts as a tiny one."""
    logs = np.log(np.maximum(rows, np.finfo(float).tiny))
    return np.asarray(logs - logs[:, :1])
