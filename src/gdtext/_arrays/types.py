"""The names of the kinds of array."""

from typing import Any, TypeAlias, Union

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any  # (m, n) floats, with NaN for a gap: a NumPy array or a SciPy sparse array
Memberships: TypeAlias = Any  # (m, K) weights of rows in classes: a NumPy array or a OneHot
Seed: TypeAlias = Union[int, "np.random.Generator", None]  # quoted: numpy.random loads on first use
