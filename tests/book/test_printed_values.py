"""What the built site prints, against the independent derivations."""

import re
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec

import pytest

from derivations import Among, Near, PlusMinus
from support import CHAPTERS, PAGES, ROOT, article

NUMBER = re.compile(r"-?[\d,]+(?:/\d+|\.(\d+))?(%?)")


def derivation(page, name):
    stem = page.rpartition("/")[2].replace("-", "_")
    module = f"derivations.{f'ch{stem[:2]}' if page in CHAPTERS else stem}"
    return getattr(import_module(module), name, {}) if find_spec(module) else {}


def text_of(element):
    fraction = element.find("mfrac")
    text = "/".join(part.text for part in fraction) if fraction else element.text
    return " ".join(text.split()).replace("−", "-")


def agrees(printed, expected):
    """A fraction or an integer must be exact, and a decimal right to its last digit."""
    if isinstance(expected, PlusMinus):
        mean, _, error = printed.partition(" ± ")
        unit = "%" if error.endswith("%") else ""
        return agrees(mean + unit, expected.mean) and agrees(error, expected.error)
    if isinstance(expected, Among):
        numbers = [outcome for outcome in expected.outcomes if not isinstance(outcome, str)]
        if printed in expected.outcomes or not numbers:
            return printed in expected.outcomes
        low, high = min(numbers), max(numbers)
        return agrees(printed, Near((low + high) / 2, (high - low) / 2))
    if isinstance(expected, str) or not NUMBER.fullmatch(printed):
        return printed == expected
    decimals, percent = NUMBER.fullmatch(printed).groups()
    scale = 100 if percent else 1
    value = Fraction(printed.replace(",", "").removesuffix("%")) / scale
    half_a_digit = 0 if "/" in printed else Fraction(1, 2 * scale * 10 ** len(decimals or ""))
    if isinstance(expected, float):  # which may fall on either side of an exact half
        expected = Near(expected, 1e-12)
    if isinstance(expected, Near):
        return abs(value - expected.centre) <= expected.margin + half_a_digit
    return abs(value - expected) <= (half_a_digit if decimals or percent else 0)


def results_in(row):
    """The cells that are numbers, and both halves of those that read "theirs / ours"."""
    for text in map(text_of, row("td")):
        if " / " in text:
            yield from text.split(" / ")
        elif NUMBER.fullmatch(text.partition(" ± ")[0]):
            yield text


def compare(elements, attribute, expected):
    """Every value needs a derivation, and every derivation a value."""
    assert {element[attribute] for element in elements} == set(expected)
    for element in elements:
        name = element[attribute]
        for printed in re.split(" [=≈] ", text_of(element)):
            assert agrees(printed, expected[name]), f"{name}: {printed}, not {expected[name]}"


def check_values(site, page):
    shown = article(site, page).select("[data-val]:not([data-exercise] *)")
    compare(shown, "data-val", derivation(page, "VALUES"))


def check_tables(site, page):
    tables = {t["id"].removeprefix("table-"): t for t in article(site, page).select("[id^=table-]")}
    expected = derivation(page, "TABLES")
    assert set(tables) == set(expected)
    for name, table in tables.items():
        for row, wanted in zip(table.select("tbody tr"), expected[name], strict=True):
            for printed, value in zip(results_in(row), wanted, strict=True):
                assert agrees(printed, value), f"{name}: {printed}, not {value}"


def check_exercises(site, page):
    from gdbook.content.catalogue import pose_all

    shown = {e["data-exercise"]: e for e in article(site, page).select("[data-exercise]")}
    expected = derivation(page, "EXERCISES")
    assert list(shown) == list(expected)
    assert len(shown) >= 5
    for posed in (posed for posed in pose_all() if posed.exercise.id in shown):
        element, (values, answers) = shown[posed.exercise.id], expected[posed.exercise.id]
        compare(element.select("[data-val]"), "data-val", values)
        plain = {name: answer for name, answer in answers.items() if not callable(answer)}
        plain = {n: Near(a, 1e-6) if isinstance(a, float) else a for n, a in plain.items()}
        compare(element.select("[data-answer]"), "data-answer", plain)
        assert set(posed.questions) == set(map(posed.exercise.key, answers))
        for name, answer in answers.items():
            question = posed.problem.parts[name]
            assert question.check(answer) is None, f"{posed.exercise.id}.{name}"
            if callable(answer):  # the solution's code, as printed
                namespace = {"np": import_module("numpy")}
                exec(element.select_one(".solution code").text, namespace)
                assert question.check(namespace[question.answer.__name__]) is None


@pytest.mark.parametrize("page", PAGES)
def test_a_page_prints_what_is_derived(site, page):
    """One test for a page, so that only one worker has to derive it."""
    check_values(site, page)
    check_tables(site, page)
    if page in CHAPTERS:
        check_exercises(site, page)


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("2/3", Fraction(3, 4)),
        ("0.667", 0.6664),
        ("2,047", 2046),
        ("18%", 0.19),
        ("0", Fraction(1, 9)),
        ("0.31", Near(0.2, 0.1)),
        ("11.5 ± 0.2%", PlusMinus(0.116, 0.002)),
        ("11.5 ± 0.2%", PlusMinus(0.115, 0.003)),
        ("11.5 ± 0.2%", 0.115),
        ("11.5%", PlusMinus(0.115, 0.002)),
        ("tie", Among(("NB", "LR"))),
        ("–", Among((40, 50))),
        ("51", Among((40, 50, "–"))),
    ],
)
def test_the_comparison_can_fail(printed, expected):
    assert not agrees(printed, expected)


def test_no_derivation_uses_the_code_that_it_checks():
    for path in (ROOT / "tests/derivations").glob("*.py"):
        imports = re.findall(r"^\s*(?:from|import) (\w+)", path.read_text("utf-8"), re.MULTILINE)
        assert not {"gdtext", "gdbook"} & set(imports), path.name
