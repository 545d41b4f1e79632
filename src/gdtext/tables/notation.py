"""Reading and writing the book's notation: names such as "y | x", events, and printed tables."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.numbers import Number
from gdtext.tables.scores import check_names

MAX_PRINTED = 256


def split_names(names: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Split "a, b | c" into the variables before the bar and those after it."""
    if isinstance(names, str):
        before, bar, after = names.partition("|")
        variables = tuple(name.strip() for name in before.split(","))
        parents = tuple(name.strip() for name in after.split(",")) if bar else ()
        if all(name.isidentifier() for name in variables + parents):
            check_names(variables + parents, variables + parents)
            return variables, parents
    raise ValueError(f'expected names such as "y", "y, x" or "x | y", not {names!r}')


def join_names(variables: Sequence[str], parents: Sequence[str]) -> str:
    """Undo `split_names`."""
    return " | ".join(", ".join(names) for names in (variables, parents) if names)


def format_event(event: Mapping[str, int]) -> str:
    """Write {"x": 1, "y": 0} as "x=1, y=0"."""
    return ", ".join(f"{name}={int(value)}" for name, value in event.items())


def format_grid(title: str, axes: Sequence[str], values: Array) -> str:
    """Lay out a table, with a column for each value of its last axis."""
    if values.size > MAX_PRINTED:
        return f"{title}: a table of {values.size:,} entries"
    rows = [[title, *(f"{axes[-1]}={k}" for k in range(values.shape[-1]))]]
    for index in np.ndindex(values.shape[:-1]):
        event = format_event(dict(zip(axes[:-1], index, strict=True)))
        rows.append([event, *map(_format_entry, values[index])])
    return align(rows)


def align(rows: Sequence[Sequence[str]], names: int = 1) -> str:
    """Lay out cells in columns: the first `names` of them to the left, and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.ljust if j < names else str.rjust for j in range(len(widths))]
    return "\n".join(
        "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
        for row in rows
    )


def _format_entry(entry: Number) -> str:
    readable = isinstance(entry, Fraction) and entry.denominator < 10**6
    return str(entry) if readable else f"{float(entry):.4g}"
