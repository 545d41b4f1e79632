from fractions import Fraction as F
from random import Random

import numpy as np

from derivations import Near, bayes, simulated

T0, T1 = np.meshgrid(*[np.linspace(0.02, 0.98, 25)] * 2)


def experiment(copies, repeats=1500):
    """Simulate message by message, and return (bias, scatter, error) for each model."""
    rng, truth = Random(0), 2 / 3 if copies else 0.8
    joint = {(y, k): t**k * (1 - t) ** (2 - k) for y, t in enumerate((T0, T1)) for k in range(3)}
    conditional = {(y, k): joint[y, k] / (joint[0, k] + joint[1, k]) for y, k in joint}
    logs = [{cell: np.log(p) for cell, p in table.items()} for table in (joint, conditional)]

    def message():
        y = rng.random() < 0.5
        first, second = (rng.random() < (0.4, 0.8)[y] for _ in range(2))
        return y, first + (first if copies else second)

    def predict(data, log):
        return np.average(conditional[1, 2], weights=np.exp(sum(log[cell] for cell in data)))

    sets = ([message() for _ in range(100)] for _ in range(repeats))
    errors = np.array([[predict(data, log) for log in logs] for data in sets]).T - truth
    return [summaries(own) for own in errors]


def summaries(errors):
    """The bias, scatter and error, each within the noise of the book's 400 training sets."""

    def root(square):
        return Near(square.centre**0.5, square.margin / (2 * square.centre**0.5))

    variance = simulated((errors - errors.mean()) ** 2, 400)
    return [simulated(errors, 400), root(variance), root(simulated(errors**2, 400))]


VALUES = {
    "points": 40**2, "pairs": 40**4, "rate0": F(20, 50), "rate1": F(40, 50), "repeats": 400,
    "observed": F(40, 60), "doubled": bayes(F(1, 2), F(16, 25), F(4, 25)),
}  # fmt: skip
TABLES = {"errors": experiment(copies=False) + experiment(copies=True)}


def grid_posterior(thetas, ones, zeros):
    scores = [F(str(t)) ** ones * (1 - F(str(t))) ** zeros for t in thetas]
    return [score / sum(scores) for score in scores]


MEMBERS = {
    "a00": 0.6, "a01": 0.1, "a10": 0.1, "a11": 0.2, "b00": 0.1, "b01": 0.4, "b10": 0.1, "b11": 0.4,
    "sees_a": 0.3, "sees_b": 0.8,
}  # fmt: skip
verdicts = {"tied": F(2, 2 + 4), "free": bayes(F(1, 2), F(2, 3), F(1, 2)), "phi": F(3, 3 + 8)}
coupled = F(3, 11) * F(9, 10) + F(8, 11) * F(1, 10)  # by way of φ's posterior
EXERCISES = {
    "two-coins": (
        {
            "low": F(1, 4), "high": F(3, 4), "m": 4, "ones": 3, "like_low": F(3, 256),
            "like_high": F(27, 256), "posterior": F(9, 10),
        },
        {"posterior": F(9, 10)},
    ),
    "tied-or-free": ({**MEMBERS, **verdicts, "says_a": F(2, 3), "says_b": F(1, 2)}, verdicts),
    "no-label": (
        {
            **MEMBERS, "same": 0.9, "differ": 0.1, "score_a": 0.35, "score_b": 0.75,
            "free": F(1, 2), "coupled": coupled, "tied": F(3, 11),
        },
        {"free": F(1, 2), "coupled": coupled},
    ),
    "write-grid": ({}, {"function": grid_posterior}),
    "many-copies": (
        {
            "copies": 3, "rate0": F(2, 5), "rate1": F(4, 5), "ratio": 2, "odds": 8,
            "tied": F(64, 64 + 8), "free": F(2, 3),
        },
        {"generative": F(8, 9), "discriminative": F(2, 3)},
    ),
    "bad-input-model": ({}, {"harm": "no"}),
}  # fmt: skip
