"""Minimising a function of several arrays, with SciPy's L-BFGS."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np

from gdtext._arrays.iteration import NotConverged
from gdtext._arrays.storage import is_sparse, map_stored
from gdtext._arrays.types import Array, Matrix

Loss = Callable[..., tuple[float, Sequence[Array]]]  # from arrays to a value and their gradients
MOST_STEPS = 20_000


def lbfgs(loss: Callable[[Array], tuple[float, Array]], start: Array, **options: float) -> Any:
    """Return SciPy's result, for a function of one vector that gives its gradient too."""
    from scipy.optimize import minimize

    options = {"maxiter": MOST_STEPS, "maxfun": 2 * MOST_STEPS, **options}
    with _thread_pools().limit(limits=1):  # or SciPy's threads and NumPy's fight over the cores
        return minimize(loss, start, jac=True, method="L-BFGS-B", options=options)


def minimise(loss: Loss, start: Sequence[Array], tolerance: float, memory: int = 10) -> list[Array]:
    """Descend until a step gains less than this share of the loss, or no step gains anything."""
    ends = np.cumsum([0, *(array.size for array in start)]).tolist()

    def arrays(vector: Array) -> list[Array]:
        return [vector[ends[i] : ends[i + 1]].reshape(like.shape) for i, like in enumerate(start)]

    def flat(vector: Array) -> tuple[float, Array]:
        value, gradients = loss(*arrays(vector))
        return value, np.concatenate(gradients, axis=None)

    found = lbfgs(flat, np.concatenate(start, axis=None), ftol=tolerance, gtol=0, maxcor=memory)
    if found.status == 1 or not np.isfinite(found.fun):
        raise NotConverged(f"the fit had not settled after {found.nit:,} steps; raise l2")
    return arrays(found.x)


def centre_of(X: Matrix) -> Array:
    """Return what to subtract from each row: the mean, unless that would fill a sparse matrix."""
    return np.zeros(X.shape[1]) if is_sparse(X) else np.asarray(X.mean(axis=0))


def shifted(X: Matrix, centre: Array) -> Matrix:
    return X if is_sparse(X) else X - centre


def column_squares(X: Matrix) -> Array:
    return np.asarray(map_stored(np.square, X).sum(axis=0))


def preconditioner(X: Matrix, l2: float) -> Callable[[Array], Array]:
    """Return a symmetric map from units in which a softmax's loss is nearly round, to its weights."""
    curvature = 0.02  # a typical q (1 − q)
    if is_sparse(X) or X.shape[1] > 500:
        widths = np.sqrt(curvature * column_squares(X) + l2)
        return lambda V: V / widths
    spreads, directions = np.linalg.eigh(X.T @ X)
    floor = 1e-14 * spreads[-1]  # below which they are only rounding
    root = directions / np.sqrt(curvature * np.maximum(spreads, floor) + l2) @ directions.T
    return lambda V: V @ root


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
