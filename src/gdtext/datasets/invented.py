"""A larger mailbox, put together from phrases that were written for the book."""

import numpy as np

from gdtext._arrays.types import Seed
from gdtext._inputs.numbers import as_count
from gdtext.datasets.files import Dataset

PHRASES = (  # for each class: openings, middles and endings
    (
        ("hello all", "thanks again", "one more thing", "good news", "a quick question"),
        (
            "the meeting is now on friday", "the report is ready for you to read",
            "are you free for lunch today", "we owe you a reply about the budget",
            "the door is locked after six", "please send the code for review",
        ),
        ("see you there", "let me know", "thank you for your help", "no need to reply today"),
    ),
    (
        ("dear friend", "urgent notice", "good news", "final offer", "hello winner"),
        (
            "your prize is ready for you to claim", "you owe a small fee on your account",
            "your account is locked until you reply", "a free gift is waiting for you",
            "your secret code is inside", "we have money to send to you",
        ),
        ("click the link now", "reply today", "do not wait", "send your details to us"),
    ),
)  # fmt: skip


def invented_mail(size: int = 200, rng: Seed = 0) -> Dataset:
    """Return made-up messages, alternately legitimate and spam. Each joins three phrases.

    Examples:
        >>> texts, y, _ = invented_mail(2)
        >>> y.tolist(), len(texts)
        ([0, 1], 2)
    """
    rng, y = np.random.default_rng(rng), np.arange(as_count(size, "size")) % 2
    texts = [" ".join(str(rng.choice(part)) for part in PHRASES[label]) for label in y]
    return Dataset(np.array(texts, object), y, ["text"])
