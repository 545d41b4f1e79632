"""`explain`, and fitted densities as tables."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, special, stats

import gdtext as gd
from gdtext import Bernoulli, Categorical, FullTable, Gaussian, Mixed, Multinomial
from gdtext import GenerativeClassifier as Generative

DENSITIES = [
    Bernoulli(threshold=0),
    Categorical(),
    Multinomial(),
    FullTable(),
    Mixed(),
    Mixed([(["c", "a"], Gaussian()), ("b", Categorical())]),
    *(Gaussian(diagonal=d, shared=s) for d in (True, False) for s in (True, False)),
]
DISCRIMINATIVE = [gd.LogisticRegression(), gd.RandomSeparator(0, 20)]
HYBRID = gd.HybridClassifier(Gaussian(True, epsilon=0.1), 1)  # on counts, ε = 0 has no best fit
WEATHER = pd.DataFrame({"sky": ["sun", "sun", "rain", "rain", "sun"], "heat": [20, 24, 9, 11, 13]})
PLAY = ["yes", "yes", "no", "no", "no"]


def counts(classes):
    y = np.arange(90) % classes
    return pd.DataFrame(
        np.random.default_rng(0).binomial(3, (1 + y[:, None]) / 5, (90, 3)), columns=list("abc")
    ), y


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "model",
    [*map(Generative, DENSITIES), *DISCRIMINATIVE, HYBRID],
    ids=repr,
)
def test_the_lines_add_up_to_the_posterior(model, classes):
    X, y = counts(classes)
    ask = X[:6] if model in DISCRIMINATIVE else X[:6].mask(np.eye(6, 3, dtype=bool))
    for i, expected in enumerate(model.fit(X, y).predict_proba(ask)):
        row = ask.iloc[i]
        for form in (row, row[::-1], dict(row), row.tolist(), row.to_numpy(), ask.iloc[[i]]):
            assert special.softmax(np.asarray(model.explain(form)).sum(axis=0)) == pytest.approx(
                expected
            )


def test_each_line_is_its_features_own_factor():
    table = Generative(Mixed()).fit(WEATHER, PLAY).explain({"heat": 15, "sky": "sun"})
    assert (table.rows, table.columns) == (["prior", "sky = sun", "heat = 15"], ["no", "yes"])
    bells = stats.norm([11, 22], [(8 / 3) ** 0.5, 2]).pdf(15)
    assert np.exp(table) == pytest.approx(np.array([[3 / 5, 2 / 5], [2 / 5, 3 / 4], bells]))
    assert table.to_frame().loc["prior", "no"] == pytest.approx(np.log(3 / 5))


def test_a_category_has_one_line_in_logistic_regression():
    model = gd.LogisticRegression().fit(WEATHER, PLAY)
    table, (_, sun, heat) = model.explain(["sun", 15]), model.coef_[0]
    assert table.rows == ["intercept", "sky = sun", "heat = 15"]
    assert table.values[:, 1] == pytest.approx([model.intercept_[0], sun, 15 * heat])


def test_dependent_features_share_a_line():
    X, y = counts(2)
    assert Generative(DENSITIES[5]).fit(X, y).explain([1, 2, None]).rows == [
        "prior",
        "b = 2",
        "c is missing, a = 1",
    ]


def test_a_long_explanation_prints_its_most_telling_lines():
    X = sparse.csr_array(([9, 1, 1, 9], ([0, 0, 1, 1], [7, 500, 7, 500])), (2, 1000))
    table = Generative(Multinomial()).fit(X, [0, 1]).explain(X[[0]], [f"w{j}" for j in range(1000)])
    short = table.largest(1)
    assert (len(table.rows), short.rows) == (1001, ["prior", "w7 = 9", "the other 999"])
    assert short.values.sum(axis=0) == pytest.approx(table.values.sum(axis=0))
    assert "w500 = 1" in repr(table)
    assert len(repr(table).splitlines()) < 30


def test_refusals_name_their_cause():
    model = Generative(Categorical(0)).fit([[0, 0], [1, 1]], [0, 1])
    for row, names, cause in [
        ([[0, 0], [1, 1]], None, "one row, but got 2"),
        ([0, 1], None, r"p\(x\) = 0"),
        ([0, 0], ["a"], "names has 1 entries"),
    ]:
        with pytest.raises(ValueError, match=cause):
            model.explain(row, names)


def test_a_density_prints_by_feature_level_and_class():
    assert repr(Generative(Mixed()).fit(WEATHER, PLAY).density_).splitlines() == [
        "p(x | y)             no   yes",
        "sky = rain          0.6  0.25",
        "sky = sun           0.4  0.75",
        "mean of heat         11    22",
        "variance of heat  2.667     4",
    ]


@pytest.mark.parametrize(
    ("density", "row", "expected"),
    [
        (Bernoulli(0, threshold=0), "b = 1", lambda X: (X.b > 0).mean()),
        (Multinomial(0), "b", lambda X: X.b.sum() / X.sum().sum()),
        (FullTable(0), "a = 1, b = 0, c = 1", lambda X: (X == [1, 0, 1]).all(axis=1).mean()),
        (Gaussian(), "covariance of a, c", lambda X: X.cov(ddof=0).a.c),
    ],
)
def test_each_printed_parameter_is_under_its_own_name(density, row, expected):
    X, y = counts(3)
    table = Generative(density).fit(X, y).density_.as_table().to_frame()
    assert table.loc[row].tolist() == pytest.approx([expected(X[y == k]) for k in range(3)])
