"""Minka's construction: generative and discriminative learning as one model under two priors.

A `family` is a table p(y, x | theta): one joint distribution for each point of a grid. The
posteriors come from `FactorGraph.learn`, which tries every point.
"""

import numpy as np

from gdtext._arrays.types import Array
from gdtext._inputs.numbers import as_count
from gdtext.tables.factor_graphs import FactorGraph
from gdtext.tables.scores import check_size
from gdtext.tables.table import Table


def grid(steps: int) -> Array:
    """Return evenly spaced pairs of probabilities: the centres of the cells of a square grid.

    Examples:
        >>> grid(2).tolist()
        [[0.25, 0.25], [0.25, 0.75], [0.75, 0.25], [0.75, 0.75]]
    """
    check_size([as_count(steps, "steps", least=1)] * 2)
    return (np.indices((steps, steps)).reshape(2, -1).T + 0.5) / steps


def one_set(family: Table) -> FactorGraph:
    """Return the generative model p(θ) p(y | θ) p(x | y, θ), with a uniform prior."""
    factors = family.marginal("y"), family.conditional("x | y, theta")
    return FactorGraph(_uniform(family), *factors, parameters=["theta"])


def conditional_only(family: Table) -> FactorGraph:
    """Return the discriminative model p(θ) p(y | x, θ), with a uniform prior."""
    return FactorGraph(_uniform(family), family.conditional("y | x, theta"), parameters=["theta"])


def two_sets(family: Table, prior: Table | None = None) -> FactorGraph:
    """Return the extended model p(θ, φ) p(x | φ) p(y | x, θ).

    Args:
        family: The table p(y, x | theta).
        prior: A table p(theta, phi), such as a `coupling`. By default θ and φ are independent.

    Examples:
        >>> two_sets(Table.normalise("y, x | theta", np.ones((3, 2, 2))))
        p(theta) p(phi) p(x | phi) p(y | x, theta)
    """
    if prior is not None and (set(prior.variables), prior.parents) != ({"theta", "phi"}, ()):
        raise ValueError(f"the prior must be p(theta, phi), not {prior.name}")
    priors = [prior] if prior else [_uniform(family), _uniform(family).renamed(theta="phi")]
    inputs, labels = family.marginal("x").renamed(theta="phi"), family.conditional("y | x, theta")
    return FactorGraph(*priors, inputs, labels, parameters=["theta", "phi"])


def coupling(points: Array, sigma: float) -> Table:
    """Return a prior p(θ, φ) in which θ is uniform and p(φ | θ) ∝ exp(−‖θ − φ‖² / 2σ²).

    σ = 0 ties φ to θ, and σ = ∞ makes them independent.

    Examples:
        >>> coupling(np.array([[0.2], [0.8]]), sigma=0)
        p(theta, phi)  phi=0  phi=1
        theta=0          0.5      0
        theta=1            0    0.5
    """
    if not sigma >= 0:
        raise ValueError(f"sigma must be zero or positive, but is {sigma}")
    check_size([len(points)] * 2)
    distance = np.sqrt(sum(np.subtract.outer(axis, axis) ** 2 for axis in points.T))
    with np.errstate(over="ignore"):
        near = np.exp(-((distance / sigma) ** 2) / 2) if sigma else np.eye(len(points))
    return Table.normalise("theta, phi", near / near.sum(axis=1, keepdims=True))


def _uniform(family: Table) -> Table:
    if (set(family.variables), family.parents) != ({"x", "y"}, ("theta",)):
        raise ValueError(f"the family must be p(y, x | theta), not {family.name}")
    return Table.normalise("theta", np.ones(len(family.values), dtype=family.values.dtype))
