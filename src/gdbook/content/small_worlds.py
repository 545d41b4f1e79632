"""The races of Chapters 4 and 7, in worlds so small that every error rate is exact."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.special import expit

from gdtext import FactorGraph, Table
from gdtext._arrays.types import Array


def mail_world(features: int, echo: float) -> Table:
    """Return a strong clue and some weak ones. Each may repeat the weak one before."""
    weak = np.array([[0.7, 0.3], [0.3, 0.7]])
    later = (1 - echo) * weak[:, None] + echo * np.eye(2)
    return FactorGraph(
        Table("y", [0.5, 0.5]),
        Table("x1 | y", [[0.85, 0.15], [0.15, 0.85]]),
        Table("x2 | y", weak),
        *(Table(f"x{j} | y, x{j - 1}", later) for j in range(3, features + 1)),
    ).joint()


def samples(world: Table, sizes: Sequence[int], repeats: int) -> tuple[Array, Array]:
    """Return the world's p(y, x), and counts[size, repeat, y, x] drawn from it."""
    inputs = [name for name in world.variables if name != "y"]
    joint = world.scores.arranged(["y", *inputs]).astype(float).reshape(2, -1)
    rng = np.random.default_rng(0)
    counts = np.array([rng.multinomial(m, joint.ravel(), repeats) for m in sizes])
    return joint, counts.reshape(len(sizes), repeats, 2, -1)


def error_rates(scores: Array, joint: Array) -> Array:
    """Return the exact error of choosing the higher score. A coin settles a tie."""
    lead = scores[..., 1, :] / scores.sum(axis=-2) - 0.5
    says_spam = (np.sign(lead.round(12)) + 1) / 2
    return np.asarray(says_spam @ joint[0] + (1 - says_spam) @ joint[1])


def at_its_best(fit: Callable[[Array, float], Array], counts: Array, joint: Array) -> Array:
    """Return errors[size, repeat], with the best of five smoothings at each size."""
    runs = np.array([error_rates(fit(counts, a), joint) for a in (0.01, 0.1, 1, 10, 100)])
    return np.asarray(runs[runs.mean(axis=2).argmin(axis=0), range(len(counts))])


def pattern_counter(counts: Array, alpha: float) -> Array:
    """Return scores in proportion to the full conditional table."""
    return counts + alpha


def nearest_patterns(counts: Array, alpha: float) -> Array:
    """Count the messages that differ in fewest words. Further ones only break a tie."""
    X = _patterns(counts)
    differences = (X[:, None] != X).sum(axis=2)
    return np.asarray(counts @ 0.001**differences)


def full_table(counts: Array, alpha: float) -> Array:
    members = counts.sum(axis=-1, keepdims=True)
    return np.asarray(members * (counts + alpha) / (members + alpha * counts.shape[-1]))


def naive_bayes(counts: Array, alpha: float) -> Array:
    members, X = counts.sum(axis=-1, keepdims=True), _patterns(counts)
    theta = (counts @ X + alpha) / (members + 2 * alpha)
    return np.asarray(members * np.exp(np.log(theta) @ X.T + np.log(1 - theta) @ (1 - X).T))


def neighbours(counts: Array, alpha: float) -> Array:
    """The same, but each feature from the third on depends on the one before."""
    scores, X = counts.sum(axis=-1, keepdims=True), _patterns(counts)
    for j in range(X.shape[1]):
        alike = X[:, j - 1, None] == X[:, j - 1] if j > 1 else np.ones((len(X), len(X)), bool)
        same = alike & (X[:, j, None] == X[:, j])
        scores = scores * (np.tensordot(counts, 1.0 * same, 1) + alpha)
        scores = scores / (np.tensordot(counts, 1.0 * alike, 1) + 2 * alpha)
    return np.asarray(scores)


def logistic(counts: Array, l2: float) -> Array:
    """Fit every training set at once, by Newton's method."""
    A = np.column_stack([2 * _patterns(counts) - 1, np.ones(counts.shape[-1])]) / 2
    products = (A[:, :, None] * A[:, None]).reshape(len(A), -1)
    penalty = np.diag([l2] * (A.shape[1] - 1) + [0.01])
    totals, w = counts.sum(axis=-2), np.zeros((*counts.shape[:-2], A.shape[1]))
    for _ in range(10):
        q = expit(w @ A.T)
        gradient = (totals * q - counts[..., 1, :]) @ A + w @ penalty
        hessian = ((totals * q * (1 - q)) @ products).reshape(*w.shape, -1) + penalty
        w -= np.linalg.solve(hessian, gradient[..., None])[..., 0]
    return np.stack([expit(-w @ A.T), expit(w @ A.T)], axis=-2)


def _patterns(counts: Array) -> Array:
    features = counts.shape[-1].bit_length() - 1
    return np.array(list(np.ndindex(*[2] * features)), float)
