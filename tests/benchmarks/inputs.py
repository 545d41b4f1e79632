"""Random problems of each kind and shape."""

import numpy as np
import pandas as pd
from scipy import sparse

SHAPES = [
    (300, 10, 2),
    (1_000, 60, 2),
    (10_000, 40, 5),
    (2_000, 300, 2),
    (200_000, 50, 2),
]  # rows, features, classes


def shapes(rng, *, vary):
    stretch = rng.uniform(0.6, 1.5, (len(SHAPES), 2)) if vary else np.ones((len(SHAPES), 2))
    return [(int(m * a), int(n * b), k) for (m, n, k), (a, b) in zip(SHAPES, stretch, strict=True)]


def measurements(rng, m, n, classes):
    """Correlated features, in mixed units, that overlap between the classes."""
    y = rng.integers(classes, size=m)
    X = rng.normal(size=(m, n)) + rng.normal(size=(m, 1)) / 2
    X += rng.normal(size=(classes, n))[y] * 1.5 / np.sqrt(n)
    return X * rng.uniform(0.5, 3, n) + rng.normal(size=n), y


def words(rng, m, n, classes):
    """Sparse counts over a vocabulary a hundred times the width, with a few common words."""
    y, n = rng.integers(classes, size=m), 100 * n
    columns = (n ** rng.random((m, 40))).astype(np.int32) - 1
    columns[:, :4] = (columns[:, :4] * (y[:, None] + 1) + y[:, None]) % n
    rows = np.repeat(np.arange(m, dtype=np.int32), 40)
    return sparse.csr_array((np.ones(columns.size), (rows, columns.ravel())), (m, n)), y


def codes(X):
    """A number from 0 to 3 in place of each measurement, with every one of them in every column."""
    return np.digitize((X - X.mean(axis=0)) / X.std(axis=0), [-1, 0, 0.5])


def texts(X):
    """Four words in place of each number."""
    return np.array(["low", "fair", "high", "very high"], object)[codes(X)]


def mixed(X):
    """A frame in which every other column is text."""
    columns = {f"x{j}": texts(x) if j % 2 else x for j, x in enumerate(X.T)}
    return pd.DataFrame(columns)


def data(kind, rng, shape):
    if kind.startswith("sparse"):
        X, y = words(rng, *shape)
        return (X.sign() if kind == "sparse binary" else X), y
    X, y = measurements(rng, *shape)
    if kind in ("strings", "mixed frame"):  # whose labels are text too
        y = np.array([f"class {k}" for k in range(shape[2])])[y]
    return {
        "dense": lambda: X,
        "frame": lambda: pd.DataFrame(X).add_prefix("x"),
        "binary": lambda: (X > 0).astype(float),
        "counts": lambda: np.abs(X).round(),
        "codes": lambda: codes(X),
        "six codes": lambda: codes(X[:, :6]),
        "strings": lambda: pd.DataFrame(texts(X)).add_prefix("x"),
        "mixed frame": lambda: mixed(X),
    }[kind](), y
