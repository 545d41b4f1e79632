"""Every exercise in the book. A module `exercises/chNN.py` holds those of chapter NN."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from gdbook.exercises.model import Exercise, Problem
from gdbook.exercises.questions import Question

PACKAGE = "gdbook.content.exercises"


def _defined_in(module: str) -> tuple[Exercise, ...]:
    names = vars(import_module(f"{PACKAGE}.{module}"))
    return tuple(item for item in names.values() if isinstance(item, Exercise))


CHAPTERS = {
    int(m.name[2:]): _defined_in(m.name) for m in iter_modules(import_module(PACKAGE).__path__)
}


@dataclass(frozen=True)
class Posed:
    """An exercise in its place in the book, with its givens filled in."""

    chapter: int
    number: str
    exercise: Exercise
    problem: Problem

    @property
    def questions(self) -> dict[str, Question]:
        """The parts that can be checked, by their key in an answers file."""
        return {self.exercise.key(n): q for n, q in self.problem.parts.items() if q.checked}


def pose_all(
    chapters: Container[int | None] | None = None,
    givens: Mapping[str, Mapping[str, Any]] | None = None,
) -> Iterator[Posed]:
    """Yield the exercises as the book prints them or, if there are `givens`, just those, varied."""
    for chapter, exercises in CHAPTERS.items():
        for position, exercise in enumerate(exercises, start=1):
            if (chapters is None or chapter in chapters) and (
                givens is None or exercise.id in givens
            ):
                problem = exercise.pose(**(givens or {}).get(exercise.id, {}))
                yield Posed(chapter, f"{chapter}.{position}", exercise, problem)
