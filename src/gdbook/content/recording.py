"""Record a pretrained language model's scores, so that building Chapter 15 needs no model.

This is the only code that needs PyTorch and Transformers. See "Recording the language model" on
the contributing page.
"""

import json
import sys
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from gdtext.datasets.posts import opening, read_posts

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REVISION = "12fd25f77366fa6b3b4b768ec3050bf629380bac"
LABELS = ("cars", "electronics")
DEVELOPMENT, TEST = 50, 200  # posts of each topic
NO_CONTENT = "N/A"
CHAT = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
WORDINGS = {  # what comes before the post, with the label first; and before the label, if last
    "heading": ("Topic: {label}\n", "{post}\nTopic:"),
    "sentence": ("This forum post is about {label}.\n", "{post}\nThis forum post is about"),
    "chat": (
        CHAT.format("Write a forum post about {label}."),
        CHAT.format("{post}\nIs this forum post about cars or electronics?") + "It is about",
    ),
    "chat, reworded": (
        CHAT.format("Say something about {label}."),
        CHAT.format("{post}\nIs this forum post about electronics or cars?") + "It is about",
    ),
}
EXAMPLES = (  # written for this book
    "The brakes squeal whenever I stop.",
    "My amplifier hums, so I changed a capacitor.",
    "The battery in my truck is flat again.",
    "Thanks to everyone who replied.",
)


@cache
def _loaded() -> tuple[Any, Any]:
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype="float32")
    return tokenizer, model.requires_grad_(False)


def next_token_logs(tokens: list[int], last: int) -> Any:
    """Return ln p(next token) after each of the last few tokens."""
    import torch

    logits = _loaded()[1](torch.tensor([tokens]), logits_to_keep=last, use_cache=False).logits
    return logits[0].log_softmax(-1).numpy()


def label_first(wording: str, post: str) -> Any:
    """Return ln p(each token of the post | the label and the tokens before), by label."""
    encode = _loaded()[0].encode
    tokens, logs = encode(post), []
    for label in LABELS:
        prompt = encode(WORDINGS[wording][0].format(label=label))
        table = next_token_logs(prompt + tokens[:-1], len(tokens))
        logs.append(table[np.arange(len(tokens)), tokens])
    return np.array(logs, float)


def label_last(wording: str, post: str) -> Any:
    """Return ln p(each label | the post). A label is one token."""
    encode = _loaded()[0].encode
    [cars], [electronics] = (encode(f" {label}") for label in LABELS)
    table = next_token_logs(encode(WORDINGS[wording][1].format(post=post)), 1)
    return table[0, [cars, electronics]].astype(float)


def scores(post: str) -> list[Any]:
    """Return a post's log-probabilities, by route, wording and label."""
    first = [label_first(wording, post).sum(axis=1) for wording in WORDINGS]
    last = [label_last(wording, post) for wording in WORDINGS]
    return list(np.round([first, last], 3).tolist())


def example(text: str) -> dict[str, Any]:
    tokenizer = _loaded()[0]
    return {
        "tokens": [tokenizer.decode(token) for token in tokenizer.encode(text)],
        "first": label_first("sentence", text).round(3).tolist(),
        "last": label_last("sentence", text).round(3).tolist(),
    }


def sample() -> list[int]:
    """Return the development posts and then the test posts, none with under ten words."""
    texts, topics = read_posts()
    openings = [opening(text) for text in texts]
    usable = [i for i, text in enumerate(openings) if len(text.split()) >= 10]
    usable = [i for i in usable if openings.count(openings[i]) == 1]
    shuffled = np.random.default_rng(0).permutation(usable)
    each = [shuffled[topics[shuffled] == name][: DEVELOPMENT + TEST] for name in np.unique(topics)]
    return list(np.column_stack(each).ravel().tolist())


def record() -> dict[str, Any]:
    from tqdm import tqdm

    texts, posts = read_posts()[0], sample()
    return {
        "model": MODEL,
        "revision": REVISION,
        "wordings": WORDINGS,
        "development": 2 * DEVELOPMENT,
        "posts": posts,
        "tokens": [len(_loaded()[0].encode(opening(texts[i]))) for i in posts],
        "no_content": scores(NO_CONTENT)[1],
        "examples": [example(text) for text in EXAMPLES],
        "scores": [scores(opening(texts[i])) for i in tqdm(posts)],
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(record(), separators=(",", ":")) + "\n", "utf-8")
