"""Read words as people really write them."""

import re
import unicodedata

import numpy as np

TIDYING = [
    ("[\u200b-\u200d\u2060\ufeff]", ""),
    (r"\s+", " "),
    ("−", "-"),
    ("⁄", "/"),
    ("^[\"'“”‘’ ]+|[\"'“”‘’ ]+$", ""),
    (r"\.$", ""),
]


def unwrap(answer: object) -> object:
    """Return a NumPy scalar, or an array of one element, as a plain Python value."""
    is_numpy = isinstance(answer, np.generic | np.ndarray)
    return np.asarray(answer).item() if is_numpy and np.size(np.asarray(answer)) == 1 else answer


def read_words(answer: object) -> str:
    """Return text with no difference of case, spacing, quotation or full stop left in it."""
    return rewritten(unicodedata.normalize("NFKC", str(unwrap(answer))).lower(), TIDYING)


def rewritten(text: str, replacements: list[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text
