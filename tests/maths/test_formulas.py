"""Each formula, on an example small enough to work by hand.

The mutation tests run these one at a time, so this file imports nothing slow.
"""

from fractions import Fraction
from math import exp, pi, sqrt

import numpy as np
import pytest

import gdtext as gd
from gdtext.models.coordinates import Logits
from gdtext.models.hybrid import Coupled

CLOUD = [[-2, -2], [0, 2], [2, 2], [4, 2]]  # mean (1, 1), variances 5 and 3, covariance 3


def likelihood(density, rows, x):
    """p(x | y = 0), where class 0 has these rows. The other class has them too, and no prior."""
    labels = [0] * len(rows) + [1] * len(rows)
    model = gd.GenerativeClassifier(density, prior=[1, 0]).fit(rows + rows, labels)
    return exp(model.score_samples([x])[0])


def bell(x, mean, variance):
    return exp(-((x - mean) ** 2) / (2 * variance)) / sqrt(2 * pi * variance)


def test_bernoulli_by_hand():
    found = likelihood(gd.Bernoulli(2), [[1, 0], [1, 1], [1, 0]], [1, 0])
    assert found == pytest.approx(5 / 7 * 4 / 7)


def test_multinomial_by_hand():
    found = likelihood(gd.Multinomial(), [[3, 2, 0], [2, 0, 0]], [2, 0, 1])
    assert found == pytest.approx(3 * 0.6**2 * 0.1)


def test_categorical_by_hand():
    rows = [["sun", "hot"], ["sun", "cold"], ["rain", "cold"], ["snow", "cold"]]
    assert likelihood(gd.Categorical(2), rows, ["sun", "hot"]) == pytest.approx(4 / 10 * 3 / 8)


def test_full_table_by_hand():
    rows = [[0, 0], [1, 1], [1, 1]]
    assert likelihood(gd.FullTable(), rows, [1, 1]) == pytest.approx(3 / 7)
    assert likelihood(gd.FullTable(), rows, [1, None]) == pytest.approx(3 / 7 + 1 / 7)


def test_mixed_by_hand():
    rows = [[1.0, "red"], [1.0, "red"], [5.0, "red"], [5.0, "blue"]]
    assert likelihood(gd.Mixed(), rows, [4.0, "red"]) == pytest.approx(bell(4, 3, 4) * 4 / 6)


def test_diagonal_gaussian_by_hand():
    found = likelihood(gd.Gaussian(diagonal=True, epsilon=1), CLOUD, [3, 0])
    assert found == pytest.approx(bell(3, 1, 6) * bell(0, 1, 4))


def test_full_gaussian_by_hand():
    """p(x1) p(x2 | x1). With ε the variances are 6 and 4, so x2 has a slope of ½ on x1."""
    found = likelihood(gd.Gaussian(epsilon=1), CLOUD, [3, 0])
    assert found == pytest.approx(bell(3, 1, 6) * bell(0, 1 + 2 / 2, 4 - 3 / 2))


def test_a_gaussian_gap_by_hand():
    assert likelihood(gd.Gaussian(), CLOUD, [3, None]) == pytest.approx(bell(3, 1, 5))


def test_a_gaussian_fitted_round_a_gap_by_hand():
    """A row that is all gaps says nothing, so the fit is that of the other rows."""
    rows = [*CLOUD, [None, None]]
    found = likelihood(gd.Gaussian(), rows, [3, 2])
    assert found == pytest.approx(bell(3, 1, 5) * bell(2, 1 + 2 * 3 / 5, 3 - 9 / 5), rel=1e-4)


def test_the_linear_discriminant_by_hand():
    """The means are 1 and 5, and the pooled variance is 5/2."""
    model = gd.GenerativeClassifier(gd.Gaussian(shared=True))
    legitimate, spam = model.fit([[0], [2], [3], [7]], [0, 0, 1, 1]).predict_proba([[4]])[0]
    assert spam / legitimate == pytest.approx(bell(4, 5, 2.5) / bell(4, 1, 2.5))


def test_bayes_rule_by_hand():
    model = gd.GenerativeClassifier(gd.Bernoulli()).fit([[0], [0], [1], [1]], [0, 0, 0, 1])
    scores = np.array([3 / 4 * 2 / 5, 1 / 4 * 2 / 3])
    assert exp(model.score_samples([[1]])[0]) == pytest.approx(scores.sum())
    assert model.predict_proba([[1]])[0] == pytest.approx(scores / scores.sum())


@pytest.mark.parametrize("classes", [2, 3])
def test_logistic_weights_balance_the_errors(classes):
    """At the minimum, Σ (y − q) x = λw, and Σ (y − q) = 0 for the intercept."""
    X, y = np.arange(7.0)[:, None], np.array([0, 0, 1, 0, 2, 1, 2]) % classes
    model = gd.LogisticRegression(l2=3).fit(X, y)
    errors = np.eye(classes)[y] - model.predict_proba(X)
    assert errors.sum(axis=0) == pytest.approx(0, abs=1e-6)
    assert (errors.T @ X)[-len(model.coef_) :] == pytest.approx(3 * model.coef_, abs=1e-6)


def test_em_ends_at_a_fixed_point():
    """Counting the model's own soft labels, each at half weight, gives the model back."""
    known, unknown = np.array([[0, 0], [1, 1]]), np.array([[1, 1], [1, 1], [1, 1], [0, 0]])
    model = gd.GenerativeClassifier(gd.Bernoulli())
    model.fit(known, [0, 1], unlabelled=unknown, unlabelled_weight=0.5)
    weights = np.vstack([np.eye(2), model.predict_proba(unknown) / 2]).T
    theta = (weights @ np.vstack([known, unknown]) + 1) / (weights.sum(axis=1, keepdims=True) + 2)
    assert model.density_.theta == pytest.approx(theta, abs=1e-4)


def test_the_hybrids_objective_by_hand():
    """One feature, which is 0 in class 0, 1 in class 1, and 1 in a row with no label."""
    X = np.array([[0.0], [1.0], [1.0]])
    fitted = gd.GenerativeClassifier(gd.Bernoulli()).fit(X[:2], [0, 1]).density_

    def joint_and_smoothing(parameters):
        prior = np.exp(parameters[:2]) / np.exp(parameters[:2]).sum()
        rates = 1 / (1 + np.exp(-parameters[2:]))
        return prior * np.array([1 - rates, rates]), np.log(rates * (1 - rates)).sum()

    def loss(model, point):
        theta, phi, _ = model.split(point)
        joint, smoothing = joint_and_smoothing(theta)
        labels = np.log(joint.diagonal() / joint.sum(axis=1)).sum() + smoothing / 2
        joint, smoothing = joint_and_smoothing(phi)
        inputs = np.log(joint.sum(axis=1)[[0, 1, 1]]).sum() + smoothing / 2
        return np.sum((theta - phi) ** 2) / (2 * model.sigma**2) - labels - inputs

    point, steps = np.array([0.3, -1, 2, 0.5, 1, -0.2, -0.7, 0.4]), 1e-6 * np.eye(8)
    for sigma in (0.3, 3):
        model = Coupled(Logits(fitted), X, np.eye(2), sigma)
        value, gradient = model.loss(point)
        slopes = [(loss(model, point + h) - loss(model, point - h)) / 2e-6 for h in steps]
        assert value == pytest.approx(loss(model, point))
        assert gradient == pytest.approx(slopes, abs=1e-6)


def test_a_word_chain_forgets_its_oldest_word_first():
    """Of 4 words counted, the end included, each has 1/4. After "b", "c" has (1 + 1/4) / 2."""
    chain = gd.WordChain(["a b c"], memory=2, alpha=1)
    assert chain.next_word("a b")["c"] == (1 + Fraction(5, 8)) / 2
