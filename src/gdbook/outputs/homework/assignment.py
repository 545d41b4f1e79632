"""What was set, and to whom. The lecturer's copy of this is all that marking trusts.

It is stored as JSON, format 1. Students who drew the same givens share one variant.
"""

import json
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any

from gdbook.content.catalogue import Posed
from gdbook.errors import Refusal
from gdbook.outputs.homework.choosing import sources
from gdbook.outputs.homework.roster import Roster
from gdbook.outputs.homework.wording import Texts

FORMAT = 1
RECORD = "private/homework.json"


@dataclass(frozen=True, eq=False)
class Variant:
    """An exercise with one set of givens."""

    posed: Posed
    givens: Mapping[str, Any]
    texts: Texts

    @property
    def id(self) -> str:
        return self.posed.exercise.id


@dataclass(frozen=True)
class Paper:
    """One student's exercises. The `code` tells their file from those of other homework."""

    student: str
    code: str
    variants: list[Variant]


@dataclass(frozen=True)
class Assignment:
    title: str
    points: dict[str, float]  # by exercise
    roster: Roster
    papers: list[Paper]
    own_code: str


def sheet_code(title: str, student: str, variants: list[Variant]) -> str:
    described = repr([title, student, [(v.id, v.givens) for v in variants]])
    return sha256(described.encode()).hexdigest()[:10]


def stored(assignment: Assignment) -> bytes:
    variants = dict.fromkeys(v for paper in assignment.papers for v in paper.variants)
    places = {variant: place for place, variant in enumerate(variants)}
    record = {
        "format": FORMAT,
        "title": assignment.title,
        "points": assignment.points,
        "roster": asdict(assignment.roster),
        "own_code": assignment.own_code,
        "papers": [[p.student, p.code, [places[v] for v in p.variants]] for p in assignment.papers],
        "variants": [
            [v.id, {name: _encoded(x) for name, x in v.givens.items()}, asdict(v.texts)]
            for v in variants
        ],
    }
    return json.dumps(record, ensure_ascii=False).encode()


def load(folder: Path) -> Assignment:
    """Read the record in a homework folder. That runs the lecturer's own exercises, if any."""
    path = folder / RECORD
    if not path.is_file():
        raise Refusal(f"there is no {path}; give the folder that gdbook homework --roster wrote")
    try:
        record = json.loads(path.read_bytes())
        if record["format"] != FORMAT:
            raise Refusal(f"{path} was written by a later release of the book; upgrade gdtext")
        return _assignment(record)
    except (ValueError, LookupError, TypeError) as error:
        raise Refusal(f"{path} is damaged ({error!r}); set the homework again") from None


def _assignment(record: dict[str, Any]) -> Assignment:
    known = sources(record["own_code"], "own.py") if record["own_code"] else sources()
    variants = []
    for exercise, encoded, texts in record["variants"]:
        givens = {name: _decoded(value) for name, value in encoded.items()}
        posed = _as_set(known[exercise].pose(givens), texts["prompts"])
        variants.append(Variant(posed, givens, Texts(**texts)))
    papers = [
        Paper(student, code, [variants[place] for place in places])
        for student, code, places in record["papers"]
    ]
    roster = Roster(**record["roster"])
    return Assignment(record["title"], record["points"], roster, papers, record["own_code"])


def _as_set(posed: Posed, asked: Container[str]) -> Posed:
    """Leave out any part that the book has gained since the sheets were written."""
    parts = {name: part for name, part in posed.problem.parts.items() if name in asked}
    return replace(posed, problem=replace(posed.problem, parts=parts))


def _encoded(given: object) -> object:
    if isinstance(given, Fraction):
        return {"fraction": str(given)}
    if isinstance(given, tuple | list):
        return {type(given).__name__: list(map(_encoded, given))}
    if type(given) not in (int, float, str, bool):
        raise Refusal(f"the given {given!r} must be a plain number, a word, or a tuple of those")
    return given


def _decoded(encoded: object) -> object:
    match encoded:
        case {"fraction": text}:
            return Fraction(text)
        case {"tuple": items}:
            return tuple(map(_decoded, items))
        case {"list": items}:
            return list(map(_decoded, items))
    return encoded
