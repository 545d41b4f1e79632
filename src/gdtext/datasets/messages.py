"""The six messages that run through Parts I and II. They were written for the book."""

import numpy as np

from gdtext._arrays.types import Array
from gdtext.models.words import words

MESSAGES = (
    "Lunch at noon tomorrow?",
    "Are you free on Thursday?",
    "Claim your prize today",
    "Urgent: click for your free gift",
    "Urgent: the winner of our quiz must claim the prize on Friday",
    "Winner! Click now to claim your free prize",
)
"""The text of each message."""

LABELS = (0, 0, 1, 1, 0, 1)
"""The label of each message: 0 is legitimate and 1 is spam."""

CLASS_NAMES = ("legitimate", "spam")
"""The name of each label."""

FLAGGED = ("claim", "click", "free", "prize", "urgent", "winner")
"""The words that the filter watches for."""


def flagged_words(message: str) -> int:
    """Count the flagged words in a message.

    Examples:
        >>> [flagged_words(message) for message in MESSAGES]
        [0, 1, 2, 3, 4, 5]
    """
    return sum(word in FLAGGED for word in words(message))


def six_messages() -> tuple[Array, Array]:
    """Return the feature x (1 for two or more flagged words) and the label y of each message.

    Examples:
        >>> six_messages()
        (array([0, 0, 1, 1, 1, 1]), array([0, 0, 1, 1, 0, 1]))
    """
    counts = np.array([flagged_words(message) for message in MESSAGES])
    return (counts >= 2).astype(int), np.array(LABELS)
