"""Learning curves: error against the size of the training set."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from gdtext._arrays.blocks import blocks
from gdtext._arrays.types import Array, Seed
from gdtext._inputs.numbers import as_count
from gdtext._inputs.source import read_table
from gdtext.evaluation.estimates import Estimate
from gdtext.evaluation.held_out import Examples
from gdtext.evaluation.splits import other_rows, training_sets
from gdtext.tables.notation import align


@dataclass(frozen=True, eq=False)
class LearningCurve:
    """The error of each model, at each size, on each split. All the models saw the same splits.

    Attributes:
        sizes: The numbers of training examples.
        errors: For each model's name, an array with a row for each size and a column for each split.
    """

    sizes: list[int]
    errors: dict[str, Array]

    def mean(self, name: str) -> list[Estimate]:
        """Return one model's mean error at each size."""
        return [Estimate.of(row) for row in self.errors[name]]

    def difference(self, first: str, second: str) -> list[Estimate]:
        """Return the first model's error less the second's, paired split by split."""
        return [Estimate.of(row) for row in self.errors[first] - self.errors[second]]

    def __repr__(self) -> str:
        columns = [
            ["m", *map(str, self.sizes)],
            *([n, *map(str, self.mean(n))] for n in self.errors),
        ]
        return align(list(zip(*columns, strict=True)), names=0)


def learning_curve(
    models: Mapping[str, Any],
    X: Any,
    y: Any,
    sizes: Sequence[int],
    repeats: int = 100,
    rng: Seed = 0,
) -> LearningCurve:
    """Train on random subsets of each size, and test on all the other rows.

    Every training set holds every class. The levels of categorical columns are read from all of
    `X`. At a terminal, a bar shows the progress.

    Args:
        models: Estimators by name: `gdtext`'s, which fit many splits at once, or any others.
        X: The features.
        y: The labels.
        sizes: The numbers of training examples.
        repeats: The number of splits at each size.
        rng: The seed of the splits.

    Examples:
        >>> from gdtext import Bernoulli, GenerativeClassifier
        >>> models = {"naive Bayes": GenerativeClassifier(Bernoulli())}
        >>> learning_curve(models, [[0], [1]] * 10, [0, 1] * 10, sizes=[2], repeats=5)
        m    naive Bayes
        2  0.000 ± 0.000
    """
    if not isinstance(models, Mapping) or not models:
        raise ValueError('models must be a dictionary such as {"name": estimator}')
    data, rng = Examples.read(X, y), np.random.default_rng(rng)
    sizes = [as_count(m, "each size") for m in sizes]
    repeats = as_count(repeats, "repeats", least=2)
    sets = [training_sets(data.codes, m, repeats, rng) for m in sizes]
    scorers = {name: _scorer(model, data) for name, model in models.items()}
    errors = {name: np.empty((len(sizes), repeats)) for name in models}
    jobs: Any = list(product(range(len(sizes)), models))
    if sys.stderr.isatty():
        from tqdm import tqdm

        jobs = tqdm(jobs, desc="learning curve", leave=False)
    for i, name in jobs:
        errors[name][i] = scorers[name](sets[i])
    return LearningCurve(sizes, errors)


def _scorer(model: Any, data: Examples) -> Callable[[Array], Array]:
    """Return a function from training sets to their error rates."""
    total = len(data.codes)
    guesser = model._fit_many(data.X, data.y) if hasattr(model, "_fit_many") else None
    if guesser is None:
        return lambda sets: data.scores(model, ((rows, other_rows(rows, total)) for rows in sets))

    def errors(sets: Array) -> Array:
        """Count the mistakes on all the rows, and take away those on the training rows."""
        wrong = guesser(sets) != data.codes
        on_training = np.take_along_axis(wrong, sets, axis=1)
        return np.asarray((wrong.sum(axis=1) - on_training.sum(axis=1)) / (total - sets.shape[1]))

    width = len(read_table(data.X).names)

    def in_batches(sets: Array) -> Array:
        numbers = total * (data.codes.max() + 1) + sets.shape[1] * width  # for each set
        return np.concatenate([errors(sets[some]) for some in blocks(len(sets), numbers, 2**22, 1)])

    return in_batches
