"""What the built site prints, against the independent derivations."""

import re
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec

import pytest

from derivations import Near
from support import CHAPTERS, PAGES, article

NUMBER = re.compile(r"-?[\d,]+(?:/\d+|\.(\d+))?(%?)")


def derivation(page, name):
    stem = page.rpartition("/")[2].replace("-", "_")
    module = f"derivations.{f'ch{stem[:2]}' if page in CHAPTERS else stem}"
    return getattr(import_module(module), name, {}) if find_spec(module) else {}


def text_of(element):
    fraction = element.find("mfrac")
    text = "/".join(part.text for part in fraction) if fraction else element.text
    return re.sub(r"\s±\s[\d.]+", "", text.strip()).replace("−", "-")


def agrees(printed, expected):
    """A fraction or an integer must be exact, and a decimal right to its last digit."""
    if isinstance(expected, str):
        return printed == expected
    decimals, percent = NUMBER.fullmatch(printed).groups()
    scale = 100 if percent else 1
    value = Fraction(printed.replace(",", "").removesuffix("%")) / scale
    rounded = decimals or percent or isinstance(expected, float | Near)
    slack = Fraction(1, 2 * scale * 10 ** len(decimals or "")) if rounded else 0
    if isinstance(expected, Near):
        return abs(value - expected.centre) <= expected.margin + slack
    return abs(value - Fraction(str(expected))) <= slack


def compare(elements, attribute, expected):
    """Every exact value needs a derivation. A measured one is compared if it has one."""
    exact = {element[attribute] for element in elements if not element.has_attr("data-inexact")}
    assert exact <= set(expected) <= {element[attribute] for element in elements}
    for element in (element for element in elements if element[attribute] in expected):
        name = element[attribute]
        for printed in re.split(" [=≈] ", text_of(element)):
            assert agrees(printed, expected[name]), f"{name}: {printed}, not {expected[name]}"


@pytest.mark.parametrize("page", PAGES)
def test_values_in_the_text(site, page):
    shown = article(site, page).select("[data-val]:not([data-exercise] *)")
    compare(shown, "data-val", derivation(page, "VALUES"))


@pytest.mark.parametrize("page", PAGES)
def test_generated_tables(site, page):
    tables = {t["id"].removeprefix("table-"): t for t in article(site, page).select("[id^=table-]")}
    expected = derivation(page, "TABLES")
    exact = {name for name, table in tables.items() if not table.has_attr("data-inexact")}
    assert exact <= set(expected) <= set(tables)
    for name in expected:
        rows = [[text_of(cell) for cell in row("td")] for row in tables[name].select("tbody tr")]
        for row, wanted in zip(rows, expected[name], strict=True):
            numbers = [cell for cell in row if NUMBER.fullmatch(cell)]
            for printed, value in zip(numbers, wanted, strict=True):
                assert agrees(printed, value), f"{name}: {printed}, not {value}"


@pytest.mark.parametrize("page", CHAPTERS)
def test_exercises_and_their_answers(site, page):
    from gdbook.content.catalogue import pose_all

    shown = {e["data-exercise"]: e for e in article(site, page).select("[data-exercise]")}
    expected = derivation(page, "EXERCISES")
    assert list(shown) == list(expected)
    assert len(shown) >= 5
    for posed in (posed for posed in pose_all() if posed.exercise.id in shown):
        element, (values, answers) = shown[posed.exercise.id], expected[posed.exercise.id]
        compare(element.select("[data-val]"), "data-val", values)
        plain = {name: answer for name, answer in answers.items() if not callable(answer)}
        compare(element.select("[data-answer]"), "data-answer", plain)
        assert set(posed.questions) == set(map(posed.exercise.key, answers))
        for name, answer in answers.items():
            question = posed.problem.parts[name]
            assert question.check(answer) is None, f"{posed.exercise.id}.{name}"
            if callable(answer):  # the solution's code, as printed
                namespace = {"np": import_module("numpy")}
                exec(element.select_one(".solution code").text, namespace)
                assert question.check(namespace[question.answer.__name__]) is None


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("2/3", Fraction(3, 4)),
        ("0.667", 0.6664),
        ("2,047", 2046),
        ("18%", 0.19),
        ("0", Fraction(1, 9)),
    ],
)
def test_the_comparison_can_fail(printed, expected):
    assert not agrees(printed, expected)
