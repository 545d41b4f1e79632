from fractions import Fraction as F
from math import log

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from keys import World, bits, coin, yes_if


def price_of_certainty(wrong, bold):
    right = bits(100 - wrong, wrong)
    return {
        "modest": log_loss(right, [np.mean(right)] * 100),
        "brash": log_loss(right, [float(bold)] * 100),
    }


def tone_it_down(root, power):
    z = np.linspace(-10, 10, 100)
    changed = (expit(z) > 0.5) != (expit(z / power) > 0.5)
    return {"probability": expit(log(root**power) / power), "decisions": yes_if(changed.any())}


def rebalanced(claimed, prior):
    """Among payments like this one, put back the honest ones that were thrown away."""
    frauds, honest = 10_000 * prior, 10_000 * (1 - prior)
    alike = World("fraud", {(1,): claimed, (0,): (1 - claimed) * honest / frauds})
    return {"probability": alike.p(fraud=1)}


def honest_score(share):
    mail = World.of_bits("y", lambda y: coin(share, y))
    grid = [F(k, 100) for k in range(101)]

    def brier(q):
        return mail.mean(lambda message: (q - message.y) ** 2)

    def absolute(q):
        return mail.mean(lambda message: abs(q - message.y))

    return {"least": min(map(brier, grid)), "absolute": min(grid, key=absolute)}


def reweigh(old, new):
    tested, met = (bits(int(1000 * long), int(1000 * (1 - long))) for long in (old, new))
    weight = {kind: met.count(kind) / tested.count(kind) for kind in (0, 1)}
    weights = np.array([weight[kind] for kind in tested])
    return {
        "weight": weight[1],
        "error": np.mean([0.3 if long else 0.05 for long in met]),
        "worth": weights.sum() ** 2 / (weights**2).sum(),
    }


def fill_or_average(factor, low):
    def posterior(x):
        return expit(-log(low) + x * log(factor))

    return {"filled": posterior(0.5), "averaged": np.mean([posterior(0), posterior(1)])}


def cause_or_effect(common):
    old = World("x y", {(1, 1): F(10), (1, 0): 5, (0, 1): 5, (0, 0): F(80)})
    epidemic = World.of_bits("x y", lambda x, y: coin(common, y) * old.given(y=y).p(x=x))
    mine = World.of_bits("x y", lambda x, y: coin(common, x) * old.given(x=x).p(y=y))
    return {"fever": epidemic.given(x=1).p(y=1), "mine": mine.given(x=1).p(y=1)}
