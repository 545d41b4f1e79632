"""How many numbers a model has to learn, and how many examples that takes."""

from collections.abc import Sequence
from math import log, prod

import numpy as np

from gdtext._inputs.numbers import as_count


def count_parameters(
    model: str, n: int, classes: int = 2, values: int | Sequence[int] = 2, *, prior: bool = True
) -> int:
    """Return the number of free parameters, exactly. A distribution on k outcomes has k − 1.

    Args:
        model: `"full generative"`, `"full conditional"`, `"naive Bayes"` or `"logistic"`.
        n: The number of features.
        classes: The number of classes, K.
        values: The number of values that every feature takes, or a list with one for each.
        prior: Whether to count the K − 1 parameters of p(y). Only generative models have them.

    Examples:
        >>> count_parameters("full generative", 30), count_parameters("naive Bayes", 30)
        (2147483647, 61)
        >>> count_parameters("logistic", 2, classes=3, values=[2, 5])
        12
    """
    n, classes = as_count(n, "n", least=1), as_count(classes, "classes", least=2)
    listed = list(values) if isinstance(values, Sequence | np.ndarray) else [values] * n
    sizes = [as_count(size, "values", least=1) for size in listed]
    if len(sizes) != n:
        raise ValueError(f"values has {len(sizes)} entries, but n is {n}")
    free, priors = sum(sizes) - n, classes - 1 if prior else 0
    match " ".join(str(model).lower().split()):
        case "full generative":
            return classes * (prod(sizes) - 1) + priors
        case "full conditional":
            return (classes - 1) * prod(sizes)
        case "naive bayes":
            return classes * free + priors
        case "logistic" | "logistic regression":
            return (classes - 1) * (free + 1)
    raise ValueError(
        f"unknown model {model!r}; choose full generative, full conditional, naive Bayes or logistic"
    )


def examples_to_see(cells: int, times: int = 1) -> float:
    """Return the expected number of examples until every cell has been seen so many times.

    The cells are equally likely, which is the best case. If examples arrive at random moments, one
    for each cell in each unit of time, the cells fill independently. The expected wait is then
    the integral, over t, of the chance that some cell is still short at time t.

    Examples:
        >>> round(examples_to_see(6), 1)  # rolls of a die, until every face has come up
        14.7
    """
    from scipy.integrate import quad
    from scipy.special import gammaincc, gammainccinv, xlog1py

    cells, times = as_count(cells, "cells", least=1), as_count(times, "times", least=1)
    if log(cells) > 600:
        raise ValueError("cells is too large for floating-point numbers")

    def still_short(t: float) -> float:
        return float(-np.expm1(xlog1py(float(cells), -gammaincc(times, t))))

    middle, end = gammainccinv(times, [0.5 / cells, 1e-15 / cells])
    return cells * float(quad(still_short, 0, end, points=[middle], limit=200)[0])
