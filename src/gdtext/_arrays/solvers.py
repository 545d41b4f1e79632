"""Solving H step = gradient for Newton's method: exactly if that is cheap, and otherwise nearly."""

from collections.abc import Callable

import numpy as np

from gdtext._arrays.design import Design
from gdtext._arrays.hessians import Gram, SoftmaxGram
from gdtext._arrays.storage import is_sparse
from gdtext._arrays.types import Array

MOST_WEIGHTS = 3000  # beyond this many, H is never written out
Hessian = Gram | SoftmaxGram
Map = Callable[[Array], Array]


class Solver:
    """Solves (H + penalty) step = gradient, for each step of one fit.

    A large problem takes conjugate gradients, guided by a rough inverse of H. When they have cost
    as much as the true inverse would, that is computed, and guides the steps that follow.
    """

    def __init__(self, A: Design, penalty: Array, scores: int) -> None:
        self.A, self.penalty, self.scores = A, penalty, scores
        weights = scores * A.width
        product = scores * (A.entries + 10 * A.rows) + 50_000  # rough costs, on one scale
        gram = A.entries**2 / A.rows * (4 if is_sparse(A.X) else 0.06) + 4 * A.entries
        self.gram_cost = gram * scores * (scores + 1) / 2 / product
        self.inverse_cost = weights**3 / 4 / product
        self.can_invert = weights <= MOST_WEIGHTS
        self.stride = None if A.is_small else self._sampling_stride()
        is_cheap = not self.stride and self.gram_cost + self.inverse_cost < 4
        self.is_direct = A.X.ndim == 3 or is_cheap
        self.inverse: Map | None = None
        self.sampled: Map | None = None
        self.last_gain = np.inf

    def solve(self, hessian: Hessian, gradient: Array) -> Array:
        if self.is_direct:
            H, unit = self._scaled(hessian.matrix())
            column = gradient.reshape(unit.shape) / unit
            return np.asarray(np.linalg.solve(H, column) / unit).reshape(gradient.shape)

        def times(V: Array) -> Array:
            return np.asarray(hessian.times(V) + self.penalty * V)

        if not self.can_invert:
            return conjugate_gradients(times, gradient, self._diagonal(hessian), 5000)[0]
        if guide := self.inverse or self._rough_inverse(hessian):
            if self.stride and self._is_progress(gradient, step := guide(gradient)):
                return step
            limit = 8 + int(self.gram_cost + self.inverse_cost)
            step, finished = conjugate_gradients(times, gradient, guide, limit)
            if finished:
                return step
        self.inverse = self._inverse(hessian.matrix())
        return self.inverse(gradient)

    def _is_progress(self, gradient: Array, step: Array) -> bool:
        """A rough step needs no polish while the gains fall quickly, and the end is not near."""
        before, self.last_gain = self.last_gain, float(np.vdot(gradient, step))
        return 1e-6 < self.last_gain < before / 3

    def _sampling_stride(self) -> int | None:
        """Return how thinly to sample the rows for H, if a cheap sample can show it well."""
        stride = min(self.A.rows // (30 * self.A.width), int(2 * self.gram_cost) + 2)
        return stride if stride > 1 and self.gram_cost / stride + self.inverse_cost < 8 else None

    def _rough_inverse(self, hessian: Hessian) -> Map | None:
        """Invert H as a sample of the rows shows it or, if that is dear, only its diagonal."""
        if not self.penalty.any():
            return None
        if self.stride:
            if self.last_gain > 10:  # after that, H hardly changes
                self.sampled = self._inverse(hessian.matrix(self.stride))
            return self.sampled
        if self.A.rows * self.A.variances.max() < 1e8 * self.penalty.max():
            return self._diagonal(hessian)
        return None  # with so weak a penalty, a direction in which H is flat could go unnoticed

    def _diagonal(self, hessian: Hessian) -> Map:
        """Invert H as if the features, once centred, were uncorrelated, and leaning to the penalty."""
        spread = np.append(self.A.variances, 1) * self.A.rows * hessian.mean_curvature()
        scale = 1 / np.maximum(spread / 5 + self.penalty, 1e-300)
        means = np.append(self.A.means, 0)

        def inverse(G: Array) -> Array:
            V: Array = (G - G[:, -1:] * means) * scale
            V[:, -1] -= V @ means
            return V

        return inverse

    def _inverse(self, matrix: Array) -> Map:
        H, unit = self._scaled(matrix)
        inverse = np.linalg.inv(H) / unit / unit.T
        return lambda G: (inverse @ G.ravel()).reshape(G.shape)

    def _scaled(self, matrix: Array) -> tuple[Array, Array]:
        """Add the penalty, and return H in units that suit every weight, with those units."""
        diagonal = np.einsum("...jj->...j", matrix)
        diagonal += np.concatenate([self.penalty] * self.scores) + 1e-300
        unit = np.sqrt(diagonal)[..., None]
        diagonal *= 1 + 1e-14  # rounding must not make H singular
        return matrix / unit / unit.mT, unit


def conjugate_gradients(times: Map, target: Array, guide: Map, limit: int) -> tuple[Array, bool]:
    """Solve H x = target, as finely as a Newton step needs. `guide` applies a rough inverse of H."""
    x, residual = np.zeros(target.shape), target.copy()
    direction = guide(residual)
    size = first = np.vdot(residual, direction)
    goal = first * min(max(first**0.5, 1e-4), 0.05)  # steps near the end deserve more care
    for _ in range(limit):
        if size <= goal:
            break
        change = times(direction)
        length = size / np.vdot(direction, change)
        x += length * direction
        residual -= length * change
        guided = guide(residual)
        size, before = np.vdot(residual, guided), size
        direction = guided + size / before * direction
    return x, bool(size <= goal)
