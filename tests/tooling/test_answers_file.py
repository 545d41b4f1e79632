"""`gdbook answers` and `pytest --answers`, from a folder outside the project."""

import re
import shutil

import pytest

from gdbook.answers.writing import extend
from gdbook.content.catalogue import pose_all
from gdbook.exercises.questions import Function
from support import ROOT, run

QUESTIONS = {key: question for posed in pose_all() for key, question in posed.questions.items()}


def check(folder, text, *options):
    (folder / "mine.py").write_bytes(text if isinstance(text, bytes) else text.encode())
    result = run("pytest", "--answers", "mine.py", *options, cwd=folder)
    assert "Traceback" not in result.stdout
    return result


def test_a_new_file_is_all_blanks_and_can_be_filled_in(tmp_path):
    assert run("gdbook", "answers", "--out", "new.py", cwd=tmp_path).returncode == 0
    text = (tmp_path / "new.py").read_text("utf-8")
    assert "# (a) What is p(y = 1 | x = 1) now? [A fraction, or three decimal places.]" in text
    assert not re.search(r"[\\$]|<\w", text)
    blank = check(tmp_path, text)
    assert (blank.returncode, f" {len(QUESTIONS)} skipped in" in blank.stdout) == (0, True)

    for key, question in QUESTIONS.items():
        if isinstance(question, Function):
            text = text.replace(question.stub(), question.source())
        else:
            text = text.replace(f'["{key}"] = ...', f'["{key}"] = "{question.answer}"')
    assert f" {len(QUESTIONS)} passed in" in check(tmp_path, text).stdout


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_second_run_adds_only_what_is_new(tmp_path, newline):
    path = tmp_path / "answers.py"
    extend(path, [posed for posed in pose_all() if posed.chapter == 1])
    text = path.read_text("utf-8").replace('.joint"] = ...', '.joint"] = 9/40  # naïve')
    mine = (text + "x = 1").replace("\n", newline).encode("utf-8-sig")
    path.write_bytes(mine)
    assert extend(path, pose_all()) > 0
    extended = path.read_bytes()
    assert extended.startswith(mine + newline.encode())
    assert (extend(path, pose_all()), path.read_bytes()) == (0, extended)
    assert f"1 passed, {len(QUESTIONS) - 1} skipped" in check(tmp_path, extended).stdout


@pytest.mark.parametrize(
    ("text", "cause"), [("answers = {}\nx = 18.2%\n", "line 2"), ("print(1)\n", "not an answers")]
)
def test_a_file_that_cannot_be_extended_is_left_alone(tmp_path, text, cause):
    (tmp_path / "answers.py").write_text(text)
    result = run("gdbook", "answers", cwd=tmp_path)
    assert (result.returncode, cause in result.stdout) == (1, True)
    assert (tmp_path / "answers.py").read_text() == text


@pytest.mark.parametrize(
    ("typed", "advice", "quotes"),
    [("2^13 - 2", "not a power", False), ("(2**13 - 2", "closed", False), ("81%", "syntax", True)],
)
def test_advice_on_quotes_and_powers_is_given_only_where_it_helps(tmp_path, typed, advice, quotes):
    said = check(tmp_path, f'answers = {{}}\nanswers["four-counts.full"] = {typed}\n').stdout
    assert (advice in said, "go in quotes" in said) == (True, quotes)


def test_each_slip_is_told_with_its_line_and_hides_nothing_else(tmp_path):
    text = """answers = {}
answers["rare-spam.posterior"] = 0.08
answers["rare-spam.decision"] = legitimate
answers["rare-spma.posterior"] = 0.182
working = 1 / 0
answers["next-draw.probability"] = 0.4
answers["next-draw.probability"] = ...
"""
    result = check(tmp_path, text)
    assert "line 2: that is the joint score; divide by p(x)" in result.stdout
    assert re.search('line 3: NameError.*put it in quotes: "legitimate"', result.stdout)
    assert re.search('line 4: no question.*did you mean "rare-spam.posterior"', result.stdout)
    assert "line 5: ZeroDivisionError" in result.stdout
    assert "4 failed, 1 passed" in result.stdout
    assert not re.search(r"2/11|0\.18", result.stdout)


def test_a_file_that_is_not_text_cannot_be_read(tmp_path):
    result = check(tmp_path, "answers = {}".encode("utf-16"))
    assert (result.returncode, "not UTF-8" in result.stdout) == (4, True)


BAYES = 'def bayes_rule(p, f):\n    {}\n\n\nanswers["write-bayes.function"] = bayes_rule'
SPOILERS = {
    'answers["card-fraud.posterior"] = 2,046': "line 3: leading zeros",
    'answers["card-fraud.posterior"] = 15.4%': "line 3: invalid syntax",
    'answers["card-fraud.posterior"] = (2 / 13': "line 3: '(' was never closed",
    'answers["card-fraud.posterior"] = “2/13”': "line 3: invalid character",
    'answers["card-fraud.posterior"] = """2/13': "line 3: unterminated",
    ' answers["card-fraud.posterior"] = 2 / 13': "line 3: unexpected indent",
    'answers["card-fraud.posterior"]: 0.5': "line 3: write = between",
    'answers["card-fraud.posterior"] == 0.5': "line 3: write = between",
    'answers["card-fraud.posterior"] = 9**9**9': "line 3: this was stopped after 2 seconds",
    "answers = 5": "line 3: answers must stay a dictionary",
    "while True:\n    try: pass\n    except BaseException: pass": "line 3: this was stopped",
    "import os; os._exit(0)": "line 3: this ended Python itself",
    BAYES.format("return p *"): "line 4: invalid syntax",
    BAYES.format("while True: pass"): "line 7: this was stopped after 2 seconds",
    BAYES.format("while True: print(p)"): "stopped after printing",
}


@pytest.mark.parametrize("spoiler", SPOILERS)
def test_a_bad_line_or_an_endless_loop_costs_only_itself(tmp_path, spoiler):
    before, after = (
        'answers["three-questions.joint"] = 9 / 40',
        'answers["rare-spam.posterior"] = 2 / 11',
    )
    result = check(
        tmp_path, f"answers = {{}}\n{before}\n{spoiler}\n{after}\n", "--answers-timeout=2"
    )
    assert SPOILERS[spoiler] in result.stdout
    assert "1 failed, 2 passed" in result.stdout


def test_every_file_that_is_named_is_checked(tmp_path):
    (tmp_path / "other.py").write_text('answers = {"rare-spam.posterior": 0.5}')
    result = check(tmp_path, 'answers = {"rare-spam.posterior": "2/11"}', "--answers", "other.py")
    assert ("other.py, line 1" in result.stdout, "1 failed, 1 passed" in result.stdout) == (
        True,
        True,
    )


def test_a_write_that_is_cut_short_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def half(path, content):
        with path.open("wb") as file:
            file.write(content[:20])
        raise KeyboardInterrupt

    (path := tmp_path / "answers.py").write_text("answers = {}\n")
    monkeypatch.setattr(type(path), "write_bytes", half)
    with pytest.raises(KeyboardInterrupt):
        extend(path, pose_all())
    assert (path.read_text(), list(tmp_path.iterdir())) == ("answers = {}\n", [path])


def test_a_console_that_lacks_a_character_of_the_path(tmp_path):
    done = run("gdbook", "answers", "--out", "答案.py", cwd=tmp_path, PYTHONIOENCODING="cp1252")
    assert (done.returncode, (tmp_path / "答案.py").exists()) == (0, True)


@pytest.mark.parametrize("words", ["ch04", "chapter4", "rare-spam"])
def test_k_picks_a_chapter_or_an_exercise(tmp_path, words):
    text = 'answers = {"rare-spam.posterior": "2/11", "next-draw.probability": 9}'
    result = check(tmp_path, text, "-k", words)
    assert (result.returncode, "1 passed" in result.stdout) == (0, True)


def test_in_the_project_only_the_answers_are_checked(tmp_path):
    (tmp_path / "mine.py").write_text('answers = {"rare-spam.posterior": "2/11"}')
    result = run("pytest", "--answers", tmp_path / "mine.py", cwd=ROOT)
    assert f"1 passed, {len(QUESTIONS) - 1} skipped in" in result.stdout
    assert "make it with" in run("pytest", "--answers", "none.py", cwd=tmp_path).stdout


def test_the_plugin_loads_nothing_until_asked(tmp_path):
    (tmp_path / "test_light.py").write_text("""
import sys
def test_light():
    ours = {name for name in sys.modules if name.startswith(("gdbook", "gdtext"))}
    assert ours == {"gdbook", "gdbook.pytest_plugin"}
""")
    assert "1 passed" in run("pytest", cwd=tmp_path).stdout


def test_a_stored_file_of_format_1_still_passes_whole(tmp_path):
    stored = shutil.copy(ROOT / "tests/stored/answers-format-1.txt", tmp_path / "stored.py")
    text = stored.read_text("utf-8")
    result = check(tmp_path, text)
    assert (result.returncode, f" {text.count('answers[')} passed" in result.stdout) == (0, True)
