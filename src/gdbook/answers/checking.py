"""An answers file as pytest sees it: one test for each question."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import pytest

from gdbook.answers.reading import GIVENS, Entry, Sheet, read
from gdbook.content.catalogue import Posed, pose_all
from gdbook.errors import Refusal
from gdbook.exercises.questions import Question


class Checker:
    """The plugin that `pytest --answers` registers: it collects that one file and no other."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise pytest.UsageError(
                f"no file {path}; make it with: gdbook answers --out {path.name}"
            )
        try:
            self.path, self.sheet = path, read(path)
        except Refusal as error:
            raise pytest.UsageError(str(error)) from None
        try:
            self.exercises = list(pose_all(givens=self.sheet.givens))
        except Exception as error:
            raise pytest.UsageError(
                f"{path}: {GIVENS} has been changed ({error}); restore it"
            ) from None

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> pytest.CollectReport | None:
        if not isinstance(collector, pytest.Session):
            return None
        file = AnswersFile.from_parent(collector, path=self.path, nodeid=self.path.name)
        file.sheet, file.exercises = self.sheet, self.exercises
        return pytest.CollectReport(collector.nodeid, "passed", None, [file])


class AnswersFile(pytest.File):
    sheet: Sheet
    exercises: list[Posed]

    def collect(self) -> Iterator[pytest.Item]:
        homes = {key: posed for posed in self.exercises for key in posed.questions}
        for failure in self.sheet.errors:
            yield self._item(f"line-{failure.line}", failure)
        for key, entry in self.sheet.entries.items():
            if key not in homes:
                near = get_close_matches(key, homes, n=1)
                advice = f'did you mean "{near[0]}"?' if near else "the ids are on the book's pages"
                error = Entry(entry.line, error=f'no question has the id "{key}"; {advice}')
                yield self._item(key, error, homes[near[0]] if near else None)
        for key, posed in homes.items():
            yield self._item(key, self.sheet.entries.get(key), posed)

    def _item(self, key: str, entry: Entry | None, posed: Posed | None = None) -> "Answer":
        item = Answer.from_parent(self, name=key)
        item.entry, item.question = entry, posed.questions.get(key) if posed else None
        item.title = f"Exercise {posed.number}, {key}" if posed else key
        if posed:  # what -k matches, besides the key
            words = [
                f"{w}{posed.chapter:{digits}}" for w in ("ch", "chapter") for digits in ("", "02")
            ]
            item.extra_keyword_matches.update([*words, posed.exercise.id, f"ex{posed.number}"])
        return item


class Answer(pytest.Item):
    entry: Entry | None
    question: Question | None
    title: str

    def runtest(self) -> None:
        if self.entry is None:
            pytest.skip("left blank")
        advice = self.entry.error or (self.question and self.question.check(self.entry.value))
        if advice:
            raise Refusal(f"{self.path.name}, line {self.entry.line}: {advice}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> str:
        return str(excinfo.value)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.entry.line - 1 if self.entry else 0, self.title
