from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from gdtext import WordChain

CHAIN = WordChain(["Claim your prize!", "claim YOUR free gift", "your gift", "claim it"])


def test_messages_are_written_as_often_as_their_probabilities_say():
    rng = np.random.default_rng(0)
    written = Counter(CHAIN.write(rng=rng) for _ in range(3000))
    probabilities = [CHAIN.probability(text) for text in written]
    assert sum(probabilities) == 1
    assert (
        chisquare(list(written.values()), [float(p * 3000) for p in probabilities]).pvalue > 0.001
    )


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: CHAIN.write("your parcel"), "cannot condition on 'parcel'"),
        (lambda: WordChain([]), "empty"),
        (lambda: WordChain("one message"), "not one string"),
        (lambda: WordChain([None]), "expected a text"),
    ],
)
def test_refusals_name_their_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


@pytest.mark.parametrize("memory", [0, 1, 2])
def test_smoothing_keeps_every_conditional_a_distribution(memory):
    chain = WordChain(["a b a", "b c"], memory, alpha=0.5, vocabulary=["d"])
    for prompt in ("", "a", "a b", "d d"):
        assert (sum(chain.next_word(prompt).values()), len(chain.next_word(prompt))) == (1, 5)
    assert chain.log_probability("a d c") == pytest.approx(
        np.log(float(chain.probability("a d c")))
    )


def test_smoothing_by_hand():
    chain = WordChain(["a b"], alpha=3)  # three words with <end>, each 1/3 with no memory
    assert chain.next_word("a") == {"a": 0.25, "b": 0.5, "<end>": 0.25}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("नया किताब", ["नया", "किताब"]),
        ("می\u200cروم خانه", ["می\u200cروم", "خانه"]),
        ("Cafe\u0301, don't 'go' ❤\ufe0f", ["café", "don't", "go"]),
    ],
)
def test_words_keep_their_marks(text, expected):
    assert WordChain([text]).write().split() == expected
