"""The log-probabilities that a pretrained language model gave to some posts (Chapter 15)."""

from typing import Any, NamedTuple

import numpy as np

from gdtext._arrays.types import Array


class PretrainedScores(NamedTuple):
    """A recording of a language model's scores. It holds no text of any post.

    Attributes:
        first: ln p(post | label), by post, wording and label.
        last: ln p(label | post), in the same order. The rest of the probability is other words'.
        y: Each post's label: 0 for cars, and 1 for electronics. They alternate.
        development: How many of the posts, from the first, are for making choices.
        wordings: By name, the prompt before the post, and the one before the label.
        no_content: `last` for the text "N/A", by wording and label.
        posts: Each post's row in `newsgroups()`. The model saw its first 30 words.
        tokens: How many tokens those were.
        examples: A few invented sentences, with the scores of their tokens.
        model: The model's name on the Hugging Face hub.
        revision: Its revision there.
    """

    first: Array
    last: Array
    y: Array
    development: int
    wordings: dict[str, list[str]]
    no_content: Array
    posts: Array
    tokens: Array
    examples: list[dict[str, Any]]
    model: str
    revision: str


def pretrained_scores() -> PretrainedScores:
    """Return a small language model's recorded scores for 500 newsgroup posts.

    Examples:
        >>> pretrained_scores().first.shape
        (500, 4, 2)
    """
    import json
    from importlib.resources import files

    record = json.loads(files("gdtext.datasets").joinpath("pretrained.json").read_bytes())
    first, last = np.moveaxis(np.array(record.pop("scores")), 1, 0)
    for name in ("no_content", "posts", "tokens"):
        record[name] = np.array(record[name])
    return PretrainedScores(first, last, np.arange(len(first)) % 2, **record)
