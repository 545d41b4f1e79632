"""Tables and labels as users have them: read rightly, or refused with the cause."""

import pickle
from fractions import Fraction as F

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score

import gdtext as gd
from gdtext import Categorical, Gaussian, LogisticRegression, Mixed
from gdtext import GenerativeClassifier as Generative

GUESSING = [Generative(Mixed()), LogisticRegression()]  # those that must tell what a column is
CLEAN = pd.DataFrame({
    "size": [1.5, 2.0, 7.0, 8.5, 3.0, 6.0],
    "colour": ["red", "red", "blue", "blue", "blue", "red"],
    "seen": [True, False, True, True, False, False],
})  # fmt: skip
LABELS = ["ham", "ham", "spam", "spam", "ham", "spam"]


@pytest.mark.parametrize("model", GUESSING, ids=repr)
@pytest.mark.parametrize(
    "changed",
    [
        CLEAN.convert_dtypes(),
        CLEAN.astype({"colour": "category", "size": "float32"}),
        CLEAN.astype(object),
        CLEAN.astype({"seen": int}),
        CLEAN.assign(colour=["red", " red", "blue ", "blue\u00a0", "blue", "red"]),
    ],
)
def test_frames_as_users_have_them(model, changed):
    expected = model.fit(CLEAN, LABELS).predict_proba(CLEAN)
    model = pickle.loads(
        pickle.dumps(model.fit(changed, pd.Series(["ham ", *LABELS[1:]], dtype="category")))
    )
    np.testing.assert_allclose(model.predict_proba(changed), expected)
    assert model.classes_.tolist() == ["ham", "spam"]
    assert model.score(changed, LABELS) == 1


@pytest.mark.parametrize("model", GUESSING, ids=repr)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            {"size": ["1.5", "2", "?", "8.5", "3", "6"]},
            r"'size' should hold numbers, but row 2 is '\?'",
        ),
        ({"size": ["1,5", "2,0", "7,0", "8,5", "3,0", "6,0"]}, "row 0 is '1,5'.*decimal="),
        ({"size": ["$1", "$2", "$7", "$8", "$3", "6%"]}, "should hold numbers"),
        (
            {"size": ["n/a", "-", "?", "8", "3", "6"]},
            "should hold numbers",
        ),
        ({"size": ["1 kg", "2 kg", "7 kg", "8kg", "3 kg", "6 kg"]}, "row 0 is '1 kg'"),
        ({"size": pd.date_range("2020-01-01", periods=6)}, "should hold numbers"),
        ({"colour": ["red", "Red", "blue", "blue", "blue", "red"]}, "'colour' holds both"),
    ],
)
def test_what_might_be_misread_is_refused(model, change, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(CLEAN.assign(**change), LABELS)


def test_a_frame_draws_a_frame_and_nullable_gaps_are_gaps():
    model = Generative(Mixed()).fit(CLEAN, LABELS)
    drawn, labels = model.sample(50, rng=0)
    assert (list(drawn), set(drawn.colour), drawn.seen.dtype) == (
        list(CLEAN),
        {"red", "blue"},
        bool,
    )
    assert model.score(drawn, labels) > 0.8
    empty = CLEAN.convert_dtypes().mask(CLEAN.notna())
    assert model.predict_proba(empty) == pytest.approx(np.full((6, 2), 0.5))
    with pytest.raises(ValueError, match=r"no p\(x\).*row 0 of column 'size'"):
        LogisticRegression().fit(CLEAN, LABELS).predict(empty)


@pytest.mark.parametrize("model", GUESSING, ids=repr)
def test_another_spelling_is_refused_and_the_known_one_is_offered(model):
    with pytest.raises(ValueError, match="'RED', in row 0; if it means 'red'"):
        model.fit(CLEAN, LABELS).predict(CLEAN.assign(colour=CLEAN.colour.str.upper()))


@pytest.mark.parametrize("model", GUESSING, ids=repr)
def test_a_stray_mark_does_not_turn_measurements_into_categories(model):
    X = pd.DataFrame({"weight": ["?", *(f"{60 + i % 20} kg" for i in range(99))]})
    with pytest.raises(ValueError, match="'weight' should hold numbers"):
        model.fit(X, np.arange(100) % 2)


def test_a_density_that_needs_numbers_reads_plain_numerals():
    model, text = Generative(Gaussian()), [[" 1.5"], ["2"], ["7.0 "], ["8.5"], ["3"], ["6e0"]]
    expected = model.fit(CLEAN[["size"]], LABELS).predict_proba([[4]])
    assert model.fit(text, LABELS).predict_proba([["4"]]) == pytest.approx(expected)


@pytest.mark.parametrize(("a", "b"), [("2.1", "2.10"), ("1e3", "1000"), ("+1", "1"), ("m²", "m2")])
def test_different_texts_never_merge(a, b):
    texts, y = [a] * 4 + [b] * 4, [0] * 4 + [1] * 4
    model = Generative(Categorical()).fit([[text] for text in texts], y)
    assert model.predict_proba([[a]])[0, 0] == pytest.approx(5 / 6)
    assert len(Generative(Categorical()).fit([[v] for v in y], texts).classes_) == 2
    assert gd.error_rate([a, b], [b, b]) == 0.5


def test_one_text_in_two_encodings_is_one_value():
    model = Generative(Categorical()).fit([["caf\u00e9"], ["tea"]], [0, 1])
    assert model.predict([["cafe\u0301"]]).tolist() == [0]


def test_a_number_and_its_numeral_are_not_silently_kept_apart():
    with pytest.raises(ValueError, match="both 1 and '1'"):
        Generative(Categorical()).fit([[1], ["1"], [2]], [0, 1, 1])
    with pytest.raises(ValueError, match="both"):
        gd.error_rate(["1", "2"], [1, 2])
    with pytest.raises(ValueError, match="both numbers and text"):
        gd.error_rate(["ham", "spam"], [0, 1])


@pytest.mark.parametrize("model", [Generative(Gaussian()), LogisticRegression()], ids=repr)
def test_classes_are_in_numpys_order(model):
    rng = np.random.default_rng(0)
    y = rng.choice(["9", "10"], 100)
    X = rng.normal(size=(100, 1)) + 3 * (y == "9")[:, None]
    assert model.fit(X, y).classes_.tolist() == np.unique(y).tolist()
    assert cross_val_score(model, X, y, scoring="roc_auc").min() > 0.9
    p = model.predict_proba(X)
    assert gd.roc_auc(y, p) == pytest.approx(roc_auc_score(y, p[:, 1]))


@pytest.mark.parametrize("model", GUESSING, ids=repr)
def test_numerals_in_text_are_refused_with_both_cures(model):
    X = pd.DataFrame({"zip": ["10001", "60601", "94103"] * 4})
    y = [0, 1, 0] * 4
    with pytest.raises(ValueError, match=r"'zip'.*to_numeric.*\"category\""):
        model.fit(X, y)
    assert model.fit(X.astype("category"), y).score(X, y) == 1


@pytest.mark.parametrize("model", GUESSING, ids=repr)
@pytest.mark.parametrize(
    "levels",
    [
        ("2WD", "4WD"),
        ("<1 yr", "1-5 yrs"),
        ("18-24", "65+"),
        ("1st", "2nd"),
        ("0", "1-2", "3+"),
        tuple(f"{n}th" for n in range(5, 13)),
    ],
)
def test_ordinary_categories_are_categories(model, levels):
    X, y = pd.DataFrame({"kind": levels * 6}), list(range(len(levels))) * 6
    assert model.fit(X, y).score(X, y) == 1
    assert set(model.weights().names) == {f"kind={level}" for level in levels}


@pytest.mark.parametrize("model", [Generative(Mixed()), gd.Tuned([Generative(Mixed())])], ids=repr)
@pytest.mark.parametrize("kind", [np.array, pd.DataFrame])
def test_a_split_does_not_change_what_a_column_is(model, kind):
    y = np.arange(40) % 2
    X = kind(np.c_[np.r_[2, y[1:]], y + np.random.default_rng(0).normal(size=40) / 9])
    assert gd.held_out(model, X, y).mean() < 0.1
    assert gd.cross_validate(model, X, y).mean() < 0.1
    assert gd.learning_curve({"": model}, X, y, [20], 9).errors[""].mean() < 0.1


@pytest.mark.parametrize("density", [Categorical, gd.FullTable, Mixed])
def test_an_unseen_category_can_be_a_gap(density):
    X = pd.DataFrame({"sky": ["sun", "sun", "rain"], "wind": ["calm", "gale", "gale"]})
    model = Generative(density(unseen="gap")).fit(X, [0, 0, 1])
    unseen, gap = model.predict_proba(pd.DataFrame({"sky": ["snow", None], "wind": ["gale"] * 2}))
    assert unseen == pytest.approx(gap)
    assert gap[0] == pytest.approx(5 / 8 if density is gd.FullTable else 3 / 5)
    with pytest.raises(ValueError, match="if it means 'sun'"):
        model.predict(X.assign(sky="Sun"))
    with pytest.raises(ValueError, match="unseen must be"):
        Generative(density(unseen="ignore")).fit(X, [0, 0, 1])


@pytest.mark.parametrize("labelled", [pd.Series, dict])
def test_a_distribution_is_read_by_its_labels(labelled):
    joint, prior = gd.fit_joint(*gd.datasets.six_messages()), labelled({1: 0.9, 0: 0.1})
    assert gd.shift_prior(joint, prior).p(y=1) == pytest.approx(0.9)
    assert gd.decide(prior) == 1
    assert gd.estimate_prior([0.9] * 3, prior) == pytest.approx([0.1, 0.9])
    named = labelled({"spam": 0.9, "ham": 0.1})
    assert Generative(Mixed(), named).fit(CLEAN, LABELS).prior_ == pytest.approx([0.1, 0.9])
    with pytest.raises(ValueError, match=r"names \['spam', 'ham'\]"):
        gd.shift_prior(joint, named)


def test_frames_of_numbers_are_read_by_their_labels():
    table = pd.DataFrame([[4, 1], [2, 3]], index=[1, 0], columns=[1, 0])
    assert gd.Table.normalise("y, x", table).p(y=1, x=1) == F(2, 5)
    p = pd.DataFrame({"spam": [0.8, 0.2], "ham": [0.2, 0.8]})
    assert gd.log_loss(["spam", "ham"], p) == pytest.approx(-np.log(0.8))
    assert gd.log_loss(["spam", "spam"], p) == pytest.approx(-np.log(0.4))
    costs = pd.DataFrame({"spam": {"spam": 0, "ham": 1e12}, "ham": {"spam": 1, "ham": 0}})
    assert gd.recalibrate(["spam", "ham"], p)(p)[0, 1] > 0.8
    assert gd.average_cost([0, 1], [1, 1], {1: [5, 0], 0: [0, 1]}) == 0.5
    assert gd.average_cost(["spam", "ham"], ["ham", "ham"], costs) == 0.5
    assert set(LogisticRegression().fit(CLEAN, LABELS).decide(CLEAN, costs)) == {"ham"}


@pytest.mark.parametrize("model", GUESSING, ids=repr)
def test_frames_of_other_libraries(model):
    expected, frame = (
        model.fit(CLEAN, LABELS).predict_proba(CLEAN),
        pl.DataFrame(CLEAN.to_dict("list")),
    )
    for X in (frame, frame.with_columns(pl.col("colour").cast(pl.Categorical))):
        assert model.fit(X, pl.Series(LABELS)).predict_proba(X) == pytest.approx(expected)
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame.select("seen", "colour", "size"))
    with pytest.raises(ValueError, match="same order"):
        model.predict([CLEAN.iloc[0][::-1]])


def test_rows_in_another_order_are_refused():
    y = pd.Series(LABELS)[::-1]
    for attempt in (Generative(Mixed()).fit, LogisticRegression().fit):
        with pytest.raises(ValueError, match=r"different orders.*y.loc\[X.index\]"):
            attempt(CLEAN, y)
    with pytest.raises(ValueError, match="different orders"):
        gd.held_out(LogisticRegression(), CLEAN, y)
    with pytest.raises(ValueError, match="different orders"):
        gd.error_rate(y, pd.Series(LABELS))


def test_a_mask_marks_gaps():
    rng, y = np.random.default_rng(0), np.arange(60) % 2
    X = np.where(rng.random((60, 3)) < 0.2, -999, rng.normal(size=(60, 3)) + y[:, None])
    masked, holed = np.ma.masked_equal(X, -999), np.where(X == -999, np.nan, X)
    model = Generative(Gaussian(diagonal=True))
    for score in (
        lambda X: model.fit(X, y).predict_proba(X),
        lambda X: model.predict_proba(list(X)),
        lambda X: model.explain(X[1]).values,
        lambda X: gd.held_out(model, X, y, gd.log_loss),
        lambda X: gd.learning_curve({"": model}, X, y, [30], 5).errors[""],
    ):
        np.testing.assert_allclose(score(masked), score(holed))
    with pytest.raises(ValueError, match="no label in row 1"):
        model.fit(holed, np.ma.masked_equal(y, 1))


@pytest.mark.parametrize("measure", [gd.log_loss, gd.brier_score, gd.reliability, gd.recalibrate])
def test_measures_do_not_guess_the_classes(measure):
    p = [[0.8, 0.1, 0.1], [0.1, 0.8, 0.1]]
    for unlabelled in (p, pd.DataFrame(p)):
        with pytest.raises(ValueError, match="classes="):
            measure([1, 2], unlabelled)
    with pytest.raises(ValueError, match="classes="):
        measure([1, 1], [[0.8, 0.2]] * 2)
    assert (
        gd.log_loss([1, 2], p, [1, 2, 3]) == gd.log_loss([0, 1], p) == pytest.approx(-np.log(0.8))
    )


def test_rounded_probabilities_are_accepted():
    for row in (np.array([0.5, 0.25, 0.2499973], np.float32), [0.5, 0.25, 0.249]):
        assert gd.log_loss([0], [row]) == pytest.approx(np.log(2), abs=2e-3)
        assert gd.decide(row) == 0
    with pytest.raises(ValueError, match="must sum to 1"):
        gd.log_loss([0], [[0.5, 0.25, 0.24]])


@pytest.mark.parametrize("kind", [pl.Int64, pl.UInt64])
def test_long_codes_in_a_polars_column_with_gaps_stay_apart(kind):
    X = pl.DataFrame({"code": pl.Series([2**60, 2**60 + 1, None, None], dtype=kind)})
    p = Generative(Categorical()).fit(X, [0, 1, 0, 1]).predict_proba(X)[:, 1]
    assert p == pytest.approx([1 / 3, 2 / 3, 1 / 2, 1 / 2])
