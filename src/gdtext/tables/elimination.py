"""Variable elimination: sum a product of tables without ever building the whole product."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count
from math import log

import numpy as np

from gdtext.tables.scores import Scores, check_size, shared_sizes


def sum_product(tables: Sequence[Scores], keep: Sequence[str]) -> Scores:
    """Multiply the tables and sum out every variable but those to keep, up to a constant."""
    sizes = shared_sizes(tables)
    check_size(sizes[name] for name in keep)
    if all(table.values.dtype == object for table in tables):
        return _eliminate(tables, keep, np.multiply, np.add)
    with np.errstate(divide="ignore"):  # floats work in logarithms, so that nothing underflows
        logs = [Scores(t.axes, np.asarray(np.log(t.values.astype(float)))) for t in tables]
    total = _eliminate(logs, keep, np.add, np.logaddexp)
    peak = total.values.max()
    return Scores(total.axes, np.exp(total.values - (peak if np.isfinite(peak) else 0)))


def _eliminate(
    tables: Sequence[Scores], keep: Sequence[str], times: np.ufunc, plus: np.ufunc
) -> Scores:
    """Remove one variable at a time: multiply only the tables that mention it, and sum it out."""

    def multiply(some: list[Scores]) -> Scores:
        smallest_first = sorted(some, key=lambda table: table.values.size)
        return reduce(lambda a, b: a.product(b, times), smallest_first)

    pool = Pool(tables)
    for name in pool.cheapest_first(keep):
        product = multiply(pool.take(name))
        pool.add(product.sum_to([axis for axis in product.axes if axis != name], plus))
    return multiply(list(pool.tables)).sum_to(keep, plus)


class Pool:
    """The tables that are left, indexed so that a step costs no more in a large graph than a small."""

    def __init__(self, tables: Sequence[Scores]) -> None:
        self.tables: dict[Scores, None] = {}  # dictionaries serve as sets that keep their order
        self._holders: dict[str, dict[Scores, None]] = defaultdict(dict)
        self._shared: Counter[tuple[str, str]] = Counter()  # how many tables hold both variables
        self._work: dict[str, float] = defaultdict(float)  # ln of the size of each one's product
        self._queue: list[tuple[float, int, str]] = []
        self._tickets = count()
        for table in tables:
            self.add(table)

    def cheapest_first(self, keep: Sequence[str]) -> Iterator[str]:
        """Yield the variables to remove, each time the one whose product would be smallest."""
        while self._queue:
            work, _, name = heapq.heappop(self._queue)
            if name not in keep and self._holders[name] and work == self._work[name]:
                yield name

    def add(self, table: Scores) -> None:
        self.tables[table] = None
        self._count(table, 1)
        for name in table.axes:
            self._holders[name][table] = None
            heapq.heappush(self._queue, (self._work[name], next(self._tickets), name))

    def take(self, name: str) -> list[Scores]:
        """Remove and return the tables that mention a variable."""
        taken = list(self._holders[name])
        for table in taken:
            del self.tables[table]
            self._count(table, -1)
            for axis in table.axes:
                del self._holders[axis][table]
        return taken

    def _count(self, table: Scores, change: int) -> None:
        for other, size in table.sizes.items():
            for name in table.axes:
                before = self._shared[name, other]
                self._shared[name, other] += change
                if 0 in (before, before + change):  # they have just met, or just parted
                    self._work[name] += change * log(size)
