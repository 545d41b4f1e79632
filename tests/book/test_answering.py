"""Answers checked on the page, and the progress that the browser keeps."""

import json

import pytest

from gdbook.content.catalogue import pose_all
from gdbook.exercises.questions import Choice, Number
from support import run
from typed_answers import TYPED

PAGE, QUESTIONS = "chapters/04-judging", {k: q for p in pose_all() for k, q in p.questions.items()}
FORMAT_1 = {
    "format": 1,
    "answers": {
        "rare-spam.posterior": {"text": "2/11", "right": True},
        "rare-spam.decision": {"text": "legitimate", "right": True},
        "write-decision.function": {
            "text": "def best_action(p, c):\n  return (p @ c).argmin()",
            "right": True,
            "runs": True,
        },
        "write-bayes.function": {"text": "def broken(", "right": False},
    },
}


def part(tab, key):
    return tab.locator('[data-exercise="{}"] [data-part="{}"]'.format(*key.split(".")))


def answer(tab, key, text):
    part(tab, key).get_by_role("textbox").fill(text)
    part(tab, key).get_by_role("textbox").press("Enter")
    return part(tab, key).locator(".verdict").inner_text()


def stored(text):
    return f"localStorage['gdbook-progress'] ??= {json.dumps(text)}"


def test_there_are_enough_exercises():
    exercises = list(pose_all())
    assert (len(exercises) >= 75, sum(bool(posed.questions) for posed in exercises) >= 60) == (
        True,
        True,
    )
    assert len({posed.exercise.id for posed in exercises}) == len(exercises)


def test_the_page_gives_the_same_diagnosis_as_pytest(visit):
    cases = [(key, typed) for key, typed, _ in TYPED]
    for key, question in QUESTIONS.items():
        if isinstance(question, Number):
            cases += [(key, str(value)) for value in (question.answer, *question.mistakes.values())]
        cases += (
            [(key, option) for option in question.options] if isinstance(question, Choice) else []
        )
    script = "cases => cases.map(([rules, typed]) => GDBOOK.diagnose(JSON.parse(rules), typed))"
    found = visit(PAGE).evaluate(
        script, [(json.dumps(QUESTIONS[k].rules()), typed) for k, typed in cases]
    )
    assert found == [QUESTIONS[key].check(typed) for key, typed in cases]


def test_answers_are_checked_kept_counted_and_exported_as_text(visit, address, tmp_path):
    tab, hostile = visit(PAGE), '"]; import os #<img src=x onerror=alert(1)>\\'
    assert "divide by p(x)" in answer(tab, "rare-spam.posterior", "0.08")
    assert "Right" in answer(tab, "rare-spam.posterior", "18,2%")
    assert "cannot read" in answer(tab, "tipping-point.prior", hostile)
    part(tab, "rare-spam.decision").get_by_label("legitimate").check()
    tab.reload()
    assert part(tab, "tipping-point.prior").get_by_role("textbox").input_value() == hostile
    assert (tab.locator(".tally").inner_text()[:5], tab.locator("article img").count()) == (
        "2 of ",
        0,
    )

    tab.goto(f"{address}guides/progress.html")
    assert "2 of 7" in tab.locator("#progress li", has_text="Judging").inner_text()
    assert "1 failed, 2 passed" in export(tab, tmp_path)


def export(tab, folder):
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Export").click()
    download.value.save_as(folder / "answers.py")
    return run("pytest", "--answers", "answers.py", cwd=folder).stdout


def test_progress_of_format_1_opens_whole(visit, tmp_path):
    tab = visit("guides/progress", script=stored(json.dumps(FORMAT_1)))
    assert "3 of 7" in tab.locator("#progress li", has_text="Judging").inner_text()
    assert " 3 passed" in export(tab, tmp_path)
    assert "# def broken(" in (tmp_path / "answers.py").read_text("utf-8")


@pytest.mark.parametrize(
    "text", ["{oops", "null", "[]", '{"answers": 5}', '{"answers": {"rare-spam.posterior": null}}']
)
def test_corrupt_storage_breaks_nothing(visit, text):
    tab = visit(PAGE, script=stored(text))
    assert answer(tab, "rare-spam.posterior", "2/11") == "✓ Right."
    assert "posterior" in text or tab.evaluate("localStorage['gdbook-progress-damaged']") == text


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {configurable: true, get() { throw new Error('blocked') }})",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_blocked_storage_breaks_nothing(visit, script):
    tab = visit(PAGE, script=script)
    assert "Right. (This browser is not keeping" in answer(tab, "rare-spam.posterior", "2/11")
    assert tab.locator(".tally").inner_text().startswith("1 of ")
