"""No way of guessing beats chance, and slips that are the same everywhere are named."""

import re
from math import log

import pytest

from gdbook.content.catalogue import CHAPTERS, pose_all
from gdbook.exercises.quantities import Deviation, Logarithm, Probability
from gdbook.exercises.questions import TRY_THE_HINT, Choice, Function, Number
from programs import RIGHT, WRONG

POSED = list(pose_all())
QUESTIONS = {key: question for posed in POSED for key, question in posed.questions.items()}
CHOICES = [question for question in QUESTIONS.values() if isinstance(question, Choice)]


def beats_chance(guess):
    """Does a rule score more than one standard deviation above guessing, where it applies?"""
    tried = [question for question in CHOICES if guess(question) in question.options]
    chances = [1 / len(question.options) for question in tried]
    right = sum(guess(question) == question.answer for question in tried)
    return right > sum(chances) + sum(p * (1 - p) for p in chances) ** 0.5


@pytest.mark.parametrize(
    "guess",
    [
        lambda question: question.options[0],
        lambda question: question.options[-1],
        lambda question: max(question.options, key=len),
        lambda question: "no",
        lambda question: "yes",
    ],
    ids=["first", "last", "longest", "no", "yes"],
)
def test_no_rule_of_thumb_beats_chance(guess):
    assert not beats_chance(guess)


def test_no_title_names_the_answer_to_its_choice():
    named = [
        key
        for posed in POSED
        for key, question in posed.questions.items()
        if isinstance(question, Choice)
        and re.search(rf"(?i)\b{re.escape(question.answer)}\b", posed.exercise.title)
    ]
    assert named == []


def test_knowing_the_answers_beats_chance():
    assert beats_chance(lambda question: question.answer)


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [
        (Probability("", 0.3), 0.7, "opposite"),
        (Probability("", 0.3), 30, "% sign"),
        (Number("", 0.3), 30, TRY_THE_HINT),  # perhaps a sum of a hundred, in place of their mean
        (Number("", 0.3), 0.7, TRY_THE_HINT),
        (Logarithm("", log(8)), 3, "base 2"),
        (Logarithm("", log(100)), 2, "base 10"),
        (Deviation("", 0.2), 0.04, "square root"),
    ],
)
def test_common_slips(question, answer, advice):
    assert advice in question.check(answer)


def test_no_listed_mistake_could_be_a_common_slip_instead():
    assert [
        (key, advice)
        for key, question in QUESTIONS.items()
        if isinstance(question, Number)
        for advice, wrong in question.mistakes.items()
        for slip in question.slips()
        if abs(wrong - slip.value) <= 2 * question.tolerance
    ] == []


def test_every_function_is_tried_on_random_inputs():
    assert [key for key, q in QUESTIONS.items() if isinstance(q, Function) and not q.draw] == []


@pytest.mark.parametrize("chapter", [number for number in CHAPTERS if number > 1])
def test_a_chapter_has_its_exercises(chapter):
    kinds = [posed.problem.kind for posed in POSED if posed.chapter == chapter]
    assert len(kinds) >= 8
    assert chapter < 5 or kinds.count("proof") >= 2
    assert chapter < 9 or "lab" in kinds


@pytest.mark.parametrize("key", [key for key, q in QUESTIONS.items() if isinstance(q, Function)])
def test_wrong_programs_are_refused_and_right_ones_pass(key):
    question, name = QUESTIONS[key], key.partition(".")[0]
    assert [question.check(program) for program in RIGHT[name]] == [None] * len(RIGHT[name])
    assert [i for i, program in enumerate(WRONG[name]) if question.check(program) is None] == []
