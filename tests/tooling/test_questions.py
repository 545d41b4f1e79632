"""How an answer is read and what its author is told."""

from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest

from gdbook.content.catalogue import pose_all
from gdbook.exercises.questions import Choice, Function, Integer, Number
from typed_answers import TYPED

QUESTIONS = {key: question for posed in pose_all() for key, question in posed.questions.items()}
POSTERIOR, DECISION = QUESTIONS["rare-spam.posterior"], QUESTIONS["rare-spam.decision"]
COUNT, BAYES = Integer("How many?", 2046), QUESTIONS["write-bayes.function"]


@pytest.mark.parametrize(("key", "typed", "advice"), TYPED, ids=lambda value: str(value)[:20])
def test_typed_answers(key, typed, advice):
    found = QUESTIONS[key].check(typed)
    assert found is None if advice is None else advice in found


@pytest.mark.parametrize(
    "answer", [2 / 11, 0.182, F(2, 11), np.float32(2 / 11), np.array([0.182]), Decimal("0.182")]
)
def test_any_type_of_number(answer):
    assert POSTERIOR.check(answer) is None


def test_any_type_of_count_or_choice():
    assert [COUNT.check(answer) for answer in (2046, 2046.0, "2,046", np.int16(2046))] == [None] * 4
    assert [DECISION.check(answer) for answer in (np.str_("legitimate"), 0)] == [None] * 2


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [
        (POSTERIOR, 0.08, "that is the joint score; divide by p(x)"),
        (POSTERIOR, (0, 182), "use quotes"),
        (POSTERIOR, float("nan"), "cannot read"),
        (POSTERIOR, [0.182, 0.818], "expected one number"),
        (POSTERIOR, True, "expected one number"),
        (BAYES, lambda p, f: p * f, "divide by p(x)"),
        (BAYES, lambda p, f: None, "return statement"),
        (BAYES, lambda p, f: p[5], "raised IndexError on line"),
        (BAYES, lambda p: p, "raised TypeError"),
        (BAYES, lambda p, f: "yes", "returned 'yes'"),
        (BAYES, 0.5, "no brackets"),
        (BAYES, "def bayes_rule(p, f):\n  return p * f", "divide by p(x)"),
        (BAYES, "def bayes_rule(", "SyntaxError"),
        (BAYES, "def other(p, f): pass", "keep the function's name"),
        (COUNT, 10**400, "too large"),
    ],
    ids=lambda value: str(value)[:20] if not callable(value) else "function",
)
def test_advice(question, answer, advice):
    assert advice in question.check(answer)


def test_a_function_that_changes_its_arguments_spoils_nothing():
    def in_place(prior, likelihood):
        prior *= likelihood
        return prior / prior.sum()

    assert [BAYES.check(in_place), BAYES.check(BAYES.answer)] == [None, None]


@pytest.mark.parametrize("key", QUESTIONS)
def test_every_listed_mistake_gets_its_own_advice_and_not_the_answer(key):
    question = QUESTIONS[key]
    if isinstance(question, Choice):
        wrong = {o: question.advice[o] for o in question.options if o != question.answer}
        assert {option: question.check(option) for option in wrong} == wrong
    for advice, mistake in getattr(question, "mistakes", {}).items():
        assert advice in (question.check(mistake) or "accepted")
    if isinstance(question, Number):
        for form in question.printed().split()[::2]:
            assert question.check(form) is None
            assert len(form) < 3 or not any(form in advice for advice in question.mistakes)
    if isinstance(question, Function):
        assert question.check(question.answer) is None
