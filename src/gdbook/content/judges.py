"""The last experiment of Chapter 15: two discriminators, set on three generators of digits."""

import numpy as np

import gdtext as gd
from gdtext._arrays.types import Array


def speckle(X: Array, y: Array, rng: np.random.Generator) -> Array:
    """Draw from Gaussian naive Bayes, and round to real shades."""
    model = gd.GenerativeClassifier(gd.Gaussian(diagonal=True)).fit(X, y)
    return np.asarray(model.sample(len(X), rng)[0].clip(0, 16).round())


def blend(X: Array, y: Array, rng: np.random.Generator) -> Array:
    """Mix each image with another of the same digit."""
    partners = [rng.choice(np.flatnonzero(y == k)) for k in y]
    share = rng.random((len(X), 1))
    return np.asarray((share * X + (1 - share) * X[partners]).round())


def copies(X: Array, y: Array, rng: np.random.Generator) -> Array:
    return X


GENERATORS = {"Naive Bayes": speckle, "Blends": blend, "Copies of training images": copies}


def with_squares(X: Array) -> Array:
    return np.hstack([X / 8, (X / 8) ** 2])


def accuracies() -> dict[str, Array]:
    """Return, for each generator, the held-out accuracy by discriminator and split."""
    X, y, _ = gd.datasets.digits()
    rng, found = np.random.default_rng(0), {}
    for name, generate in GENERATORS.items():
        errors = []
        for known, new in gd.splits(y, 10, 898):
            both = np.vstack([X[new], generate(X[known], y[known], rng)])
            is_real = [1] * len(new) + [0] * len(known)
            plain = gd.held_out(gd.LogisticRegression(), both, is_real, repeats=1)
            sharp = gd.held_out(gd.LogisticRegression(), with_squares(both), is_real, repeats=1)
            errors.append([plain[0], sharp[0]])
        found[name] = 1 - np.transpose(errors)
    return found
