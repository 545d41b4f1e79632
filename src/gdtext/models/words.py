"""A small language model: each word depends only on the last few words (Chapter 15).

    p(word | h) = (c(h, word) + α p(word | h′)) / (c(h) + α)

Here h is those words, h′ is h without its first, and c counts them in training.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import inf, log, prod
from typing import Any

import numpy as np

from gdtext._arrays.types import Seed
from gdtext._inputs.numbers import as_count, as_pseudocount

START, END = "<start>", "<end>"
Context = tuple[str, ...]


class WordCharacters(dict[int, str]):
    """For `str.translate`: a space in place of any character that cannot be part of a word.

    Besides letters and digits, many scripts need marks (the vowels of Hindi) and joiners.
    """

    def __missing__(self, code: int) -> str:
        character = chr(code)
        belongs = unicodedata.category(character)[0] in "LMN" or character in "_'’\u200c\u200d"
        self[code] = character if belongs else " "
        return self[code]


WORD_CHARACTERS = WordCharacters()


def words(text: str) -> list[str]:
    """Split a text into lower-case words, without its punctuation."""
    if not isinstance(text, str):
        raise ValueError(f"expected a text, not {text!r}")
    spaced = unicodedata.normalize("NFC", text.lower()).translate(WORD_CHARACTERS)
    return re.findall(r"\w[^ '’]*(?:['’]\w[^ '’]*)*", spaced)


class WordChain:
    """A model of text, p(next word | the last few words), fitted by counting: an n-gram model.

    Args:
        texts: The training messages.
        memory: How many words it looks back. With 0, it is a bag of words.
        alpha: The number of imaginary words added after every context. They are spread as the model
            with one word less of memory would spread them, and in the end evenly.
        vocabulary: Further words that smoothing should make possible.

    Examples:
        >>> chain = WordChain(["Claim your prize", "Claim your gift", "Your prize"])
        >>> chain.next_word("your")
        {'prize': Fraction(2, 3), 'gift': Fraction(1, 3)}
    """

    def __init__(
        self,
        texts: Iterable[str],
        memory: int = 1,
        alpha: float = 0,
        vocabulary: Iterable[str] = (),
    ) -> None:
        if isinstance(texts, str):
            raise ValueError("texts must be a list of messages, not one string")
        self.memory, self.alpha = as_count(memory, "memory"), as_pseudocount(alpha, allow_zero=True)
        self._counts: dict[Context, Counter[str]] = defaultdict(Counter)
        for (context, word), count in Counter(
            s for text in texts for s in self._steps(text)
        ).items():
            for start in range(self.memory + 1):
                self._counts[context[start:]][word] += count
        if not self._counts:
            raise ValueError("texts is empty")
        self._totals = {context: counts.total() for context, counts in self._counts.items()}
        self._vocabulary = dict.fromkeys([*self._counts[()], *vocabulary])

    def next_word(self, prompt: str = "") -> dict[str, Fraction]:
        """Return the distribution of the word after a prompt; `"<end>"` ends the message.

        Raises:
            ValueError: If there is no smoothing, and training never had the prompt's last words.
        """
        return self._after([*self._steps(prompt)][-1][0], self.alpha)

    def probability(self, text: str) -> Fraction:
        """Return the probability of writing exactly this message: the product over its steps.

        Examples:
            >>> chain = WordChain(["Claim your prize", "Claim your gift", "Your prize"])
            >>> print(chain.probability("your gift"), chain.probability("your parcel"))
            1/9 0
        """
        return Fraction(
            prod(self._p(word, context, self.alpha) for context, word in self._steps(text))
        )

    def log_probability(self, text: str) -> float:
        """Return the logarithm of `probability`, quickly."""
        alpha = float(self.alpha)
        steps = (self._p(word, context, alpha) for context, word in self._steps(text))
        return sum(log(p) if p else -inf for p in steps)

    def write(self, prompt: str = "", rng: Seed = None) -> str:
        """Continue a prompt, drawing one word at a time until the message ends.

        Examples:
            >>> WordChain(["Claim your prize"]).write("claim")
            'claim your prize'
        """
        rng, written = np.random.default_rng(rng), [START] * self.memory + words(prompt)
        while written[-1:] != [END]:
            options = self._after(tuple(written[len(written) - self.memory :]), float(self.alpha))
            written.append(list(options)[rng.choice(len(options), p=list(options.values()))])
        return " ".join(written[self.memory : -1])

    def _steps(self, text: str) -> Iterator[tuple[Context, str]]:
        """Yield each word of a text, and then its end, with the words before it."""
        padded = (*[START] * self.memory, *words(text), END)
        return ((padded[i : i + self.memory], word) for i, word in enumerate(padded[self.memory :]))

    def _p(self, word: str, context: Context, alpha: Any) -> Any:
        """Return p(word | context), which is a Fraction if α is one."""
        if not (total := self._totals.get(context, 0) + alpha) or word not in self._vocabulary:
            return 0
        if context:
            imaginary = alpha and alpha * self._p(word, context[1:], alpha)
        else:
            imaginary = alpha / len(self._vocabulary)
        real = self._counts[context][word] if context in self._counts else 0
        return (real + imaginary) / total

    def _after(self, context: Context, alpha: Any) -> dict[str, Any]:
        if not alpha and context not in self._counts:
            raise ValueError(
                f"cannot condition on {' '.join(context)!r}: no training message contains it"
            )
        possible = self._vocabulary if alpha else self._counts[context]
        return {word: self._p(word, context, alpha) for word in possible}
