"""Second derivatives of a linear model's loss. They are written out only if a solver asks."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gdtext._arrays.design import Design
from gdtext._arrays.types import Array


@dataclass(frozen=True, eq=False)
class Gram:
    """H = Σ_i c_i a_i a_iᵀ, for a model with one score."""

    A: Design
    curvature: Array  # c, shape (1, m)

    def matrix(self, stride: int = 1) -> Array:
        return self.A.gram(self.curvature[..., 0, :], stride)

    def times(self, V: Array) -> Array:
        return np.asarray(self.curvature * (V @ self.A.T) @ self.A)

    def mean_curvature(self) -> float:
        return float(self.curvature.mean())


@dataclass(frozen=True, eq=False)
class SoftmaxGram:
    """H = Σ_i Bᵀ(diag p_i − p_i p_iᵀ)B ⊗ a_i a_iᵀ, for a model whose K scores are B z.

    Neither method forms 1 − p, which has no digits left when a class is nearly certain.
    """

    A: Design
    P: Array  # (K, m)
    Y: Array  # (K, m): a 1 for each row's own class
    basis: Array  # B, shape (K, C)

    def matrix(self, stride: int = 1) -> Array:
        """diag p − p pᵀ is a sum over pairs of classes, of p_k p_l (e_k − e_l)(e_k − e_l)ᵀ."""
        classes, width = len(self.basis), self.A.width
        blocks = np.zeros((classes, classes, *self.P.shape[:-2], width, width))
        for k, other in combinations(range(classes), 2):
            gram = self.A.gram(self.P[..., k, :] * self.P[..., other, :], stride)
            blocks[k, other] = blocks[other, k] = -gram
            blocks[k, k] += gram
            blocks[other, other] += gram
        for _ in range(2):
            blocks = np.tensordot(self.basis, blocks, (0, 1))
        size = (classes - 1) * width
        return np.moveaxis(blocks, (0, 1), (-4, -2)).reshape(*self.P.shape[:-2], size, size)

    def times(self, V: Array) -> Array:
        change = self.basis @ (V @ self.A.T)
        change -= np.einsum("km,km->m", self.Y, change)
        change -= np.einsum("km,km->m", self.P, change)
        change *= self.P
        return np.asarray(self.basis.T @ change @ self.A)

    def mean_curvature(self) -> float:
        wrong = self.P * (1 - self.Y)
        return float((2 * wrong * (1 - wrong)).sum() / wrong[1:].size)
