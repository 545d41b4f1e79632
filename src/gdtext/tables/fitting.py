"""The two routes from labelled examples to a table, for one binary feature."""

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.labelled import check_same_order
from gdtext._inputs.numbers import Numbers, as_codes, as_pseudocount, check_same_length
from gdtext.tables.table import Table


def count_pairs(x: Numbers, y: Numbers) -> Array:
    """Count the examples of each kind: `counts[label, feature value]`.

    Args:
        x: The feature of each example, 0 or 1.
        y: The label of each example, 0 or 1.

    Raises:
        ValueError: If the arrays are empty, differ in length, are not one-dimensional, or hold
            anything but 0 and 1.

    Examples:
        >>> count_pairs([0, 0, 1, 1, 1, 1], [0, 0, 1, 1, 0, 1]).tolist()
        [[2, 1], [0, 3]]
    """
    check_same_order(x=x, y=y)
    x, y = as_codes(x, "x"), as_codes(y, "y")
    check_same_length(x=x, y=y)
    return np.bincount(2 * y + x, minlength=4).reshape(2, 2)


def fit_joint(x: Numbers, y: Numbers, alpha: float = 1.0) -> Table:
    """Take the generative route: fit p(y, x) = p(y) p(x | y).

    The prior p(y) is each class's share of the examples. The class conditional is smoothed:
    p(x | y) = (count of (y, x) + α) / (count of y + 2α). The arithmetic is exact, so no α is
    large enough to overflow.

    Args:
        x: The feature of each example, 0 or 1.
        y: The label of each example, 0 or 1.
        alpha: The number of imaginary examples added to each count.

    Returns:
        The joint table. `np.asarray(table)[label, feature value]` is an entry as a float.

    Raises:
        ValueError: If `count_pairs` refuses the arrays, if a class has no example, or if `alpha`
            is not positive and finite.

    Examples:
        >>> fit_joint([0, 0, 1, 1, 1, 1], [0, 0, 1, 1, 0, 1])
        p(y, x)   x=0  x=1
        y=0      3/10  1/5
        y=1      1/10  2/5
    """
    counts = _counts_of_both_classes(x, y)
    prior = Table.normalise("y", counts.sum(axis=1))
    return prior * Table.normalise("x | y", counts + as_pseudocount(alpha))


def fit_conditional(x: Numbers, y: Numbers, alpha: float = 1.0) -> Table:
    """Take the discriminative route: fit p(y | x) = (count of (y, x) + α) / (count of x + 2α).

    Args:
        x: The feature of each example, 0 or 1.
        y: The label of each example, 0 or 1.
        alpha: The number of imaginary examples added to each count. It may be 0.

    Raises:
        ValueError: As `fit_joint` does, and if `alpha` is 0 and a value of x never occurs.

    Examples:
        >>> fit_conditional([0, 0, 1, 1, 1, 1], [0, 0, 1, 1, 0, 1], alpha=0)
        p(y | x)  y=0  y=1
        x=0         1    0
        x=1       1/4  3/4
    """
    counts = _counts_of_both_classes(x, y)
    return Table.normalise("y | x", counts.T + as_pseudocount(alpha, allow_zero=True))


def shift_prior(joint: Table, prior: Numbers | Table) -> Table:
    """Replace p(y) and keep p(x | y). This is right only if each class still looks as it did.

    Args:
        joint: A joint table with a label named `y`.
        prior: The new probability of each class, in order of label or by label.

    Examples:
        >>> joint = fit_joint([0, 0, 1, 1, 1, 1], [0, 0, 1, 1, 0, 1])
        >>> shift_prior(joint, [0.8, 0.2])
        p(y, x)   x=0   x=1
        y=0      0.48  0.32
        y=1      0.04  0.16
    """
    if not isinstance(joint, Table) or joint.parents or len(joint.variables) < 2:
        found = joint.name if isinstance(joint, Table) else type(joint).__name__
        raise ValueError(f"shifting the prior needs a joint Table such as p(y, x), not {found}")
    if not isinstance(prior, Table):
        prior = Table("y", prior)
    elif prior.axes != ("y",):
        raise ValueError(f"the new prior must be p(y), not {prior.name}")
    inputs = ", ".join(name for name in joint.variables if name != "y")
    return prior * joint.conditional(f"{inputs} | y")


def _counts_of_both_classes(x: Numbers, y: Numbers) -> Array:
    counts = count_pairs(x, y)
    for label, row in enumerate(counts):
        if not row.any():
            raise ValueError(f"both classes must be present, but y has no example of class {label}")
    return counts.astype(object)  # Python's integers, which mix exactly with fractions
