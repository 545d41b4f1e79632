"""EM, and the hybrid."""

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, special
from sklearn.mixture import GaussianMixture

import gdtext
from gdtext import Bernoulli, Categorical, FullTable, Gaussian, HybridClassifier, Mixed, Multinomial
from gdtext import GenerativeClassifier as Generative
from gdtext.models.coordinates import Logits, MeansAndLogVariances
from gdtext.models.hybrid import Coupled

ROUND = [Gaussian(spherical=True), Gaussian(spherical=True, shared=True, epsilon=0.2)]
HYBRIDS = [
    Bernoulli(0.5, threshold=1),
    Gaussian(True),
    Gaussian(True, epsilon=0.3),
    Gaussian(True, True, 0.3),
    *ROUND,
]
ALL = [
    *HYBRIDS,
    Categorical(),
    FullTable(),
    Multinomial(),
    Gaussian(epsilon=0.1),
    Gaussian(shared=True),
]
ALL += [Mixed([([0], Categorical()), ([1, 2], Gaussian(epsilon=0.1))])]


def data(density=None, gaps=0.0, classes=3):
    rng = np.random.default_rng(0)
    y = np.arange(150) % classes
    X = rng.normal(size=(150, 3)) + 2 * np.eye(3)[y] + rng.normal(size=(150, 1)) / 2
    if not isinstance(density, Gaussian | Bernoulli):
        X = np.digitize(X, [0, 1.5]).astype(float)
    return np.where(rng.random(X.shape) < gaps, np.nan, X), y


@pytest.mark.parametrize("density", ALL, ids=repr)
@pytest.mark.parametrize(("gaps", "weight"), [(0, 1), (0, 0.2), (0.04, 1)])
def test_the_penalised_objective_never_falls(density, gaps, weight):
    X, y = data(density, gaps)
    model = Generative(density, prior_alpha=1).fit(
        X[:45], y[:45], unlabelled=X[45:], unlabelled_weight=weight
    )
    assert len(model.objectives_) > 2
    assert np.diff(model.objectives_).min() > -1e-8


@pytest.mark.parametrize("density", ALL, ids=repr)
def test_no_weight_is_the_supervised_fit_and_no_labels_still_climbs(density):
    X, y = data(density)
    ignoring = Generative(density).fit(X[:60], y[:60], unlabelled=X[60:], unlabelled_weight=0)
    np.testing.assert_allclose(
        ignoring.predict_proba(X),
        Generative(density).fit(X[:60], y[:60]).predict_proba(X),
        atol=1e-9,
    )
    objectives = Generative(density).fit(None, None, unlabelled=X, classes=2).objectives_
    assert np.diff(objectives).min() > -1e-8
    assert objectives[-1] > objectives[0]


@pytest.mark.parametrize(
    ("density", "kind"),
    [
        (Gaussian(), "full"),
        (Gaussian(True), "diag"),
        (Gaussian(shared=True), "tied"),
        (ROUND[0], "spherical"),
    ],
)
def test_clusters_agree_with_scikit_learn(density, kind):
    X, y = data(density, classes=2)
    X += 3 * y[:, None]
    ours = max(
        Generative(density)
        .fit(None, None, unlabelled=X, classes=2, rng=seed)
        .score_samples(X)
        .mean()
        for seed in range(4)
    )
    assert ours == pytest.approx(
        GaussianMixture(2, covariance_type=kind, reg_covar=0, tol=1e-10, random_state=0)
        .fit(X)
        .score(X)
    )


@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
def test_em_with_no_labels_starts_from_rows_that_differ(kind):
    X = kind(np.repeat([[0, 0, 0], [1, 1, 1]], 50, axis=0))
    for seed in range(12):
        model = Generative(Bernoulli()).fit(None, None, unlabelled=X, classes=2, rng=seed)
        assert sorted(model.density_.theta[:, 0]) == pytest.approx([1 / 52, 51 / 52], abs=1e-4)
    with pytest.raises(ValueError, match="3 classes among only 2 different rows"):
        Generative(Bernoulli()).fit(None, None, unlabelled=X, classes=3)


def test_unlabelled_rows_as_users_have_them():
    X, y = data()
    dense, thin = (
        Generative(Multinomial()).fit(k(X[:9]), y[:9], unlabelled=k(X[9:])).predict_proba(X)
        for k in (np.array, sparse.csr_array)
    )
    np.testing.assert_allclose(dense, thin)
    known, more = pd.DataFrame({"c": ["a", "b"]}), pd.DataFrame({"c": ["a", "new"]})
    assert Generative(Categorical()).fit(known, [0, 1], unlabelled=more).predict_proba(
        more
    ).shape == (2, 2)
    with pytest.raises(ValueError, match="feature names should match"):
        Generative(Categorical()).fit(known, [0, 1], unlabelled=more.add_prefix("x"))
    with pytest.raises(ValueError, match="how many classes"):
        Generative(Categorical()).fit(None, None, unlabelled=more)


def test_the_estimated_prior_maximises_the_likelihood():
    p = np.random.default_rng(0).beta(1, 3, 200)
    found = optimize.minimize_scalar(
        lambda s: -np.log(s * p / 0.3 + (1 - s) * (1 - p) / 0.7).sum(), bounds=(0, 1)
    )
    assert gdtext.estimate_prior(p, [0.7, 0.3])[1] == pytest.approx(found.x, abs=1e-4)


@pytest.mark.parametrize("density", HYBRIDS, ids=repr)
@pytest.mark.parametrize("sigma", [0, 0.3, 4, np.inf])
def test_the_hybrids_gradient_by_finite_differences(density, sigma):
    X, y = data(density, gaps=0.1)
    fitted = Generative(density).fit(X, y).density_
    binary = isinstance(density, Bernoulli)
    family = Logits(fitted) if binary else MeansAndLogVariances(fitted, X)
    objective = Coupled(
        family, np.where(np.isnan(X), X, X > 1) if binary else X, np.eye(3)[y[:30]], sigma
    )
    point = np.random.default_rng(0).normal(size=2 * (3 + len(family.start))) / 2
    steps = 1e-6 * np.eye(len(point))
    slopes = [(objective.loss(point + h)[0] - objective.loss(point - h)[0]) / 2e-6 for h in steps]
    np.testing.assert_allclose(objective.loss(point)[1], slopes, atol=1e-5)


@pytest.mark.parametrize("density", HYBRIDS, ids=repr)
@pytest.mark.parametrize("more", [False, True])
@pytest.mark.parametrize("sigma", [0, 1e-4])
def test_a_tight_coupling_is_the_generative_fit(density, more, sigma):
    X, y = data(density, gaps=0.05)
    models = (Generative(density), HybridClassifier(density, sigma))
    fits = [
        m.fit(X[:45], y[:45], unlabelled=X[45:] if more else None).predict_proba(X) for m in models
    ]
    np.testing.assert_allclose(*fits, atol=1e-3)


def test_no_coupling_is_the_conditional_fit_under_half_the_prior():
    X, y = data(Bernoulli(), classes=2)
    X = 1.0 * (X > 1)

    def log_posterior(v):
        logits = v[1:].reshape(2, 3)
        return special.log_softmax(
            X @ logits.T + special.log_expit(-logits).sum(axis=1) + [0, v[0]], axis=1
        )

    def loss(v):
        prior = (special.log_expit(v[1:]) + special.log_expit(-v[1:])).sum() / 2
        return -log_posterior(v)[range(60), y[:60]].sum() - prior

    expected = np.exp(log_posterior(optimize.minimize(loss, np.zeros(7)).x))
    for more in (None, X[60:]):
        found = HybridClassifier(Bernoulli(), np.inf).fit(X[:60], y[:60], unlabelled=more)
        np.testing.assert_allclose(found.predict_proba(X), expected, atol=1e-3)


def test_a_free_shared_gaussian_is_logistic_regression():
    X, y = data(Gaussian())
    hybrid, logistic = HybridClassifier(Gaussian(True, True), np.inf), gdtext.LogisticRegression(0)
    np.testing.assert_allclose(
        hybrid.fit(X, y).predict_proba(X), logistic.fit(X, y).predict_proba(X), atol=1e-3
    )


@pytest.mark.parametrize(
    ("density", "sigma", "cause"),
    [
        (Multinomial(), 1, "a hybrid needs.*not Multinomial"),
        (Gaussian(), 1, "a hybrid needs"),
        (Bernoulli(0), 1, "alpha above 0"),
        (Bernoulli(), -1, "sigma must be"),
        (Bernoulli(), np.nan, "sigma must be"),
        (Gaussian(True), np.inf, "separable"),
    ],
)
def test_refusals_name_their_cause(density, sigma, cause):
    with pytest.raises(ValueError, match=cause):
        HybridClassifier(density, sigma).fit([[0], [1], [5], [6]], [0, 0, 1, 1])
