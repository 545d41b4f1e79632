"""The last experiment of Chapter 18: a feature that predicts the label, until it is reversed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import gdtext as gd
from gdtext._arrays.types import Array

REPEATS = 20
WORLDS = {  # the shortcut's size, its noise, and how often it has the label's sign in training
    "loud": (3, 0, 0.9),
    "steady": (0.2, 0.01, 1),
}


def world(
    name: str, rows: int, rng: np.random.Generator, reverse: bool = False
) -> tuple[Array, Array]:
    """Return the core feature, the shortcut and fifty features of noise, with the labels."""
    size, jitter, agreement = WORLDS[name]
    y = np.arange(rows) % 2
    sign = 2 * y - 1
    follows = np.where(rng.random(rows) < (0 if reverse else agreement), sign, -sign)
    core = sign + 0.3 * rng.normal(size=rows)
    shortcut = size * follows + jitter * rng.normal(size=rows)
    return np.column_stack([core, shortcut, 0.6 * rng.normal(size=(rows, 50))]), y


@dataclass
class SparseLogistic:
    """Logistic regression with an L1 penalty: step downhill, and then shrink each weight."""

    l1: float

    def fit(self, X: Array, y: Array) -> "SparseLogistic":
        rate = 4 / np.linalg.norm(X, 2) ** 2
        self.w = ahead = np.zeros(X.shape[1])
        for step in range(150):
            w = ahead - rate * (expit(X @ ahead) - y) @ X
            w = np.sign(w) * np.maximum(abs(w) - rate * self.l1, 0)
            self.w, ahead = w, w + step / (step + 3) * (w - self.w)  # momentum
        return self

    def predict(self, X: Array) -> Array:
        return np.asarray(X @ self.w > 0)


def learners() -> dict[str, list[Any]]:
    """Return four settings of each learner. A tie goes to the first."""
    grid = (1, 0.1, 10, 0.01)
    return {
        "Naive Bayes": [gd.GenerativeClassifier(gd.Gaussian(True, True, g / 1000)) for g in grid],
        "LDA": [gd.GenerativeClassifier(gd.Gaussian(False, True, g / 10)) for g in grid],
        "Logistic": [gd.LogisticRegression(g) for g in grid],
        "… standardised": [make_pipeline(StandardScaler(), gd.LogisticRegression(g)) for g in grid],
        "… L1 penalty": [SparseLogistic(g) for g in grid],
    }


def errors(name: str, rows: int) -> Array:
    """Return the errors by learner, then before and after the reversal, then by simulation."""

    def error(model: Any, data: tuple[Array, Array]) -> float:
        return float(np.mean(model.predict(data[0]) != data[1]))

    rng, found = np.random.default_rng(0), []
    for _ in range(REPEATS):
        train, check = world(name, rows, rng), world(name, 200, rng)
        tests = world(name, 500, rng), world(name, 500, rng, reverse=True)
        for models in learners().values():
            losses = [error(model.fit(*train), check) for model in models]
            found.append([error(models[np.argmin(losses)], test) for test in tests])
    return np.reshape(found, (REPEATS, -1, 2)).transpose(1, 2, 0)
