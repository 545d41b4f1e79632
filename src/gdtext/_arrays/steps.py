"""Many sequences, laid end to end, and worked through side by side."""

from itertools import pairwise
from typing import Any

import numpy as np

from gdtext._arrays.types import Array


class Steps:
    """The rows of some sequences."""

    def __init__(self, lengths: Array) -> None:
        ends = np.cumsum(lengths)
        self.first, self.last = ends - lengths, ends - 1
        self.later = np.delete(np.arange(ends[-1]), self.first)  # every row that has one before it
        self.links = _links(self.first, lengths)

    def split(self, rows: Array) -> list[Array]:
        """Cut an array that has an entry for each row into one for each sequence."""
        bounds = zip(self.first.tolist(), (self.last + 1).tolist(), strict=True)
        return [rows[start:stop] for start, stop in bounds]


def _links(first: Array, lengths: Array) -> list[tuple[Any, Any]]:
    """Return, for each step after the first, the rows before it and its own rows."""
    longest = int(lengths.max())
    if lengths.min() == longest:  # slices are the quicker
        return list(pairwise(slice(t, None, longest) for t in range(longest)))
    rows = (first[lengths > t] + t for t in range(1, longest))
    return [(now - 1, now) for now in rows]
