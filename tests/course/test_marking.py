"""Marking files that need no Python."""

import ast
import json
import shutil
from fractions import Fraction
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from course.classes import (
    all_right,
    filled_in,
    hand_in,
    keys_of,
    marked,
    parsed,
    set_homework,
    tally,
    verdicts,
)
from gdbook.answers.plain import WORKING, PlainReading
from support import ROOT, run

IDS = [f"s{n:03}" for n in range(120)]
MARKUP = '<img src=x onerror="alert(1)"></div>'


def forgot_the_prior(folder, student):
    """Spam's share of the two likelihoods, from the numbers in the student's own file."""
    line = next(x for x in filled_in(folder, student, {}).split("\n") if "'new-mailbox':" in x)
    n = ast.literal_eval(line.partition(":")[2].strip(" ,"))
    spam, other = (
        Fraction(n["spam"] + 1, n["spam"] + 2),
        Fraction(n["flagged"] + 1, n["legitimate"] + 2),
    )
    return repr(spam / (spam + other))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """A class of 120, good and bad. Full marks are 3 + 10 + 2."""
    folder = tmp_path_factory.mktemp("course")
    exercises = ["new-mailbox", "rare-spam", "routes-part", "write-bayes"]
    set_homework(folder, IDS, "--exercises", *exercises, "--points", "rare-spam=10")
    set_homework(folder, IDS, "--exercises", "bank-costs", out="before")

    def right(n, more="", **changed):
        return all_right(folder, IDS[n], more, **changed)

    files = {n: right(n) for n in range(120)}
    for n in range(20, 37):
        files[n] = right(n, **{"new-mailbox.posterior": forgot_the_prior(folder, IDS[n])})
    book = {"rare-spam.posterior": "2/11", "new-mailbox.joint": '"25%"'}
    files |= {
        1: filled_in(folder, "s001", {}),
        2: right(2, "homework_givens['rare-spam'] = {}\n", **book),
        3: "homework_student = ' S003 '\nanswers = {}\nanswers['rare-spam.decision'] = 'nonsense'\n",
        4: right(4, **{"new-mailbox.conditional": "25%"}),
        5: right(5, **{"new-mailbox.conditional": '"""never closed'}),
        6: right(6, **{"new-mailbox.conditional": "9**9**9**9"}),
        7: right(7, **{"new-mailbox.conditional": "+".join("1" * 50_000)}),
        8: right(8).replace("\n", "\r\n").encode("utf-16"),
        9: right(
            9, f"answers['routes-part.why'] = {MARKUP!r}", **{"new-mailbox.joint": repr(MARKUP)}
        ),
        10: right(10, "open('planted', 'w')\nwhile True: pass\n"),
        11: (folder / "before/students/s011/answers.py").read_bytes(),
        12: bytes(range(256)),
        13: right(13, "#" * 600_000),
        14: right(14).replace("'s014'", repr(MARKUP)),
    }
    named = {
        f"Student {n}_{n + 500}_assignsubmission_file/answers.py": text for n, text in files.items()
    }
    named["student15_LATE_15_99_answers.py"] = right(15, **{"new-mailbox.joint": "0"})
    named["student16_16_98_answers.py"] = right(16)
    named["student17_17_97_answers.py"] = filled_in(folder, "s017", {})
    named["__MACOSX/._answers.py"] = b"\0"
    hand_in(folder, named)
    return folder, *marked(folder)


def test_each_student_has_a_total_and_a_status(course):
    _, rows, _ = course
    expected = {n: ("14" if 20 <= n < 37 else "15", "marked") for n in range(120)}
    expected |= dict.fromkeys([4, 5, 6, 7, 9], ("14", "marked"))
    expected |= dict.fromkeys([12, 13, 14], ("", "missing"))
    expected |= {1: ("0", "blank"), 2: ("9", "marked"), 3: ("0", "marked")}
    expected |= {11: ("", "other homework"), 15: ("", "duplicate"), 16: ("15", "duplicate")}
    assert {s: (row["total"], row["status"]) for s, row in rows.items()} == {
        IDS[n]: pair for n, pair in expected.items()
    }
    assert rows["s002"] == {
        "Name": "Student s002", "Id": "s002", "write-bayes": "0", "new-mailbox": "2",
        "routes-part": "2", "rare-spam": "5", "total": "9", "status": "marked",
    }  # fmt: skip


def test_working_that_no_answer_needs_is_never_run(course):
    folder, _, printed = course
    assert ("Running code" in printed, list(folder.rglob("planted"))) == (False, [])


def test_the_report_counts_each_named_mistake_and_lists_stray_files(course):
    folder, _, printed = course
    counts = tally(folder, "new-mailbox.posterior")
    assert [n for heading, n in counts.items() if "prior" in heading] == [17]
    assert (counts["83% right"], counts["Blank"]) == (96, 2)  # of the 115 that were marked
    listed = [row.text for row in parsed(folder / "marks-pages/report.html").table("tr")]
    for words in ("not plain text", "more than 500,000 bytes", "unknown"):
        assert (sum(words in row for row in listed), words in printed) == (1, True)


def test_feedback_names_the_mistake_and_gives_the_students_own_solution(course):
    folder, _, _ = course
    assert "prior" in verdicts(folder, "s020")["new-mailbox.posterior"]
    assert "in quotes" in verdicts(folder, "s004")["new-mailbox.conditional"]
    page = parsed(folder / "marks-pages/feedback/s020.html")
    shown = page.select_one("[data-exercise=new-mailbox] [data-answer=posterior]").text
    assert shown.startswith(keys_of(folder, "s020")["new-mailbox.posterior"])


@pytest.mark.parametrize("name", ["feedback/s009", "written", "report"])
def test_what_students_say_stays_text(course, name):
    page = parsed(course[0] / f"marks-pages/{name}.html")
    assert (MARKUP in page.text, page.select("img")) == (True, [])


def test_a_zip_gives_the_same_marks_and_nothing_is_overwritten(course):
    folder, rows, _ = course
    shutil.make_archive(folder / "all", "zip", folder / "in")
    with ZipFile(folder / "all.zip", "a") as archive:
        archive.writestr("../outside.py", "")
    assert marked(folder, place="all.zip", out="zipped.csv")[0] == rows
    assert not (folder.parent / "outside.py").exists()
    refused = run("gdbook", "mark", "in", "--homework", "week", cwd=folder)
    assert "never overwrites" in refused.stdout


def test_an_archive_past_the_limits_is_refused(course):
    folder, _, _ = course
    with ZipFile(folder / "many.zip", "w") as archive:
        for n in range(10_001):
            archive.writestr(str(n), "")
    with ZipFile(folder / "large.zip", "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for n in range(51):
            archive.writestr(str(n), bytes(10**7))
    causes = {
        "many.zip": "10,000 files",
        "large.zip": "would unpack",
        "class.csv": "neither",
        "x": "no folder",
    }
    for name, cause in causes.items():
        assert (
            cause
            in run(
                "gdbook", "mark", name, "--homework", "week", "--out", "no.csv", cwd=folder
            ).stdout
        )
    assert not (folder / "no.csv").exists()


def test_a_canvas_roster_comes_back_whole_and_no_cell_is_a_formula(tmp_path):
    roster = [
        "Student,ID,Section,total",
        ",,,Manual Posting",
        "    Points Possible,,,10",
        '"=1+1, Zoë",31,@A,-2.5',
    ]
    (tmp_path / "class.csv").write_text("\n".join(roster), "utf-8")
    words = ["--seed", "1", "--roster", "class.csv", "--exercises", "4.1", "--title", "Week 1"]
    assert run("gdbook", "homework", *words, "--out", "week", cwd=tmp_path).returncode == 0
    hand_in(tmp_path, {"a.py": all_right(tmp_path, "31")})
    marked(tmp_path)
    assert (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines() == [
        "Student,ID,Section,total,Week 1 rare-spam,Week 1 total,Week 1 status",
        ",,,Manual Posting,,,",
        "Points Possible,,,10,2,2,",
        "\"'=1+1, Zoë\",31,'@A,-2.5,2,2,marked",
    ]


@pytest.mark.parametrize(
    ("python", "value"),
    [
        ("Fraction(1, 4) + 1 / 2", 0.75),
        ("-2**2", -4),
        ('Fraction("1/8")', 0.125),
        ("np.log(math.exp(2)) * np.sqrt(9)", 6),
        ("'spam'", "spam"),
        ("x + 1", WORKING),
        ("__import__('os')", WORKING),
        ("'a' * 10**10", WORKING),
    ],
)
def test_arithmetic_is_read_and_anything_else_is_left(python, value):
    assert PlainReading(f"answers['a.b'] = {python}").entries["a.b"].value == value


def test_a_stored_homework_of_format_1_is_still_marked(tmp_path):
    (tmp_path / "week/private").mkdir(parents=True)
    shutil.copy(
        ROOT / "tests/stored/homework-format-1.json", tmp_path / "week/private/homework.json"
    )
    hand_in(
        tmp_path, {"ann.py": (ROOT / "tests/stored/homework-answers-format-1.txt").read_bytes()}
    )
    rows, _ = marked(tmp_path)
    assert (rows["ann"]["total"], rows["ann"]["status"]) == ("3", "marked")


def test_a_part_that_was_not_on_the_sheet_costs_no_marks(tmp_path):
    set_homework(tmp_path, ["ann"], "--exercises", "fewer-parameters")
    path = tmp_path / "week/private/homework.json"
    record = json.loads(path.read_bytes())
    del record["variants"][0][2]["prompts"]["pairs"]  # as release 0.3.0 wrote it
    path.write_text(json.dumps(record))
    answer = 'answers["fewer-parameters.fewer"] = "logistic regression"'
    hand_in(tmp_path, {"ann.py": f"homework_student = 'ann'\n{answer}\n"})
    assert float(marked(tmp_path)[0]["ann"]["total"]) == record["points"]["fewer-parameters"]


def test_work_that_counts_for_nothing_is_shown_and_a_comment_makes_no_second_version(tmp_path):
    set_homework(tmp_path, ["ann", "bo"], "--exercises", "routes-part", "write-bayes")
    lost = [
        'answers["routes-part.dirct"] = 1 / 4',
        "3 / 7",
        "def bayes_rule(p, f):\n    return p * f",
        "I forgot the quotes here",
    ]
    words = 'answers["routes-part.why"] = r"""\nThey are "balanced""""\n'
    ann = f"homework_student = 'ann'\n{words}# Next\n" + "\n".join(lost)
    bo = all_right(tmp_path, "bo")
    hand_in(tmp_path, {"ann.py": ann, "bo.py": bo, "bo_LATE_.py": f"{bo}# again\n"})
    rows, printed = marked(tmp_path)
    assert (rows["bo"]["total"], "counted for nothing: 1." in printed) == ("2", True)
    shown = parsed(tmp_path / "marks-pages/feedback/ann.html").select_one("#leftovers").text
    assert [piece for piece in lost if piece not in shown] == []
    assert 'They are "balanced"' in parsed(tmp_path / "marks-pages/written.html").text
    attention = parsed(tmp_path / "marks-pages/report.html").table.text
    assert ("counted for nothing" in attention, "It was late" in attention) == (True, True)
