"""Real data sets. The book's credits page names their makers, terms and flaws."""

import re
from collections import Counter
from io import StringIO
from typing import Any

import numpy as np

from gdtext.datasets.files import Dataset, read_lines
from gdtext.datasets.posts import read_posts


def spambase(binary: bool = True) -> Dataset:
    """Return 4,210 emails, labelled 1 for spam, without the original's duplicate rows.

    Args:
        binary: Give only whether each of 48 words and 6 characters occurs. Otherwise give their
            percentages, and three measures of runs of capital letters.

    Examples:
        >>> X, y, names = spambase()
        >>> X.shape, names[15]
        ((4210, 54), 'free')
    """
    header, *lines = read_lines("spambase")
    table = np.loadtxt(list(dict.fromkeys(lines)), delimiter=",")
    names = [re.sub(r"^W_|^C(?=\W)|:$", "", name.strip()) for name in header.split(",")[:-1]]
    X = (table[:, :54] > 0).astype(float) if binary else table[:, :-1]
    return Dataset(X, table[:, -1].astype(int), names[: X.shape[1]])


def digits() -> Dataset:
    """Return 1,797 handwritten digits, each 8 × 8 pixels with values from 0 to 16."""
    table = np.loadtxt(read_lines("digits"), delimiter=",")
    names = [f"pixel {row},{column}" for row, column in np.ndindex(8, 8)]
    return Dataset(np.ascontiguousarray(table[:, :-1]), table[:, -1].astype(int), names)


def newsgroups(ordered: bool = False) -> Dataset:
    """Return sparse word counts of 2,000 posts, labelled "autos" or "electronics".

    Headers, quotations, signatures and lines with addresses are dropped. The vocabulary is the
    words that are written in lower case in at least three posts, which leaves out nearly all
    names.

    Args:
        ordered: Give each post as a string of its words' *numbers*, in order, for a language model.
            The text of a post is never returned.
    """
    from scipy.sparse import csr_array

    texts, y = read_posts()
    posts = [re.findall(r"\b[A-Za-z]{2,}\b", text) for text in texts]
    in_posts = Counter(word for post in posts for word in set(post) if word.islower())
    place = {word: j for j, word in enumerate(sorted(w for w, n in in_posts.items() if n >= 3))}
    numbered = [[place[word] for word in map(str.lower, post) if word in place] for post in posts]
    if ordered:
        return Dataset(
            np.array([" ".join(map(str, post)) for post in numbered], object), y, list(place)
        )
    rows = np.repeat(np.arange(len(posts), dtype=np.int32), [len(post) for post in numbered])
    columns = np.array([j for post in numbered for j in post], np.int32)
    return Dataset(
        csr_array((np.ones(len(rows)), (rows, columns)), (len(posts), len(place))), y, list(place)
    )


def titanic() -> Dataset:
    """Return a frame of 1,309 passengers, with real gaps, labelled 1 if they survived."""
    frame = _frame("titanic").rename(columns={"pclass": "class"})
    features = frame[["class", "sex", "embarked", "age", "fare"]]
    return _labelled(
        features.astype(dict.fromkeys(features.columns[:3], "category")), frame["survived"]
    )


def adult() -> Dataset:
    """Return a frame of 32,561 census records, labelled 1 for an income above 50,000 dollars."""
    frame = _frame("adult", index_col=0)
    text = frame.select_dtypes(exclude="number").columns
    features = frame.astype(dict.fromkeys(text, "category")).drop(columns="income")
    return _labelled(features, frame["income"] == ">50K")


def hepatitis() -> Dataset:
    """Return 155 patients, with real gaps, labelled 1 if they died."""
    table = np.genfromtxt(read_lines("hepatitis"), delimiter=",")
    return Dataset(table[:, 1:], (table[:, 0] == 1).astype(int), [f"x{j}" for j in range(1, 20)])


def boston() -> Dataset:
    """Return 506 census tracts, labelled 1 if their house prices are above the median."""
    header, *lines = read_lines("boston")
    table = np.loadtxt(lines, delimiter=",")
    above = table[:, 12] > np.median(table[:, 12])
    return Dataset(table[:, :12], above.astype(int), header.split(",")[:12])


def pima() -> Dataset:
    """Return 768 medical records, labelled 1 for diabetes."""
    X, y, names = _keel("pima")
    return Dataset(X.astype(float), (y == "positive").astype(int), names)


def liver() -> Dataset:
    """Return 345 sets of blood tests, with the label that the literature uses. It is no diagnosis."""
    X, y, names = _keel("liver")
    return Dataset(X.astype(float), (y == "2").astype(int), names)


def ionosphere() -> Dataset:
    """Return 351 radar returns, labelled 1 if they are "good"."""
    X, y, names = _keel("ionosphere")
    return Dataset(X.astype(float), (y == "g").astype(int), names)


def lymphography() -> Dataset:
    """Return a frame of the 142 patients in the two large classes, labelled 1 for metastases."""
    import pandas as pd

    X, y, names = _keel("lymphography")
    large = np.isin(y, ["metastases", "malign_lymph"])
    return _labelled(
        pd.DataFrame(X[large], columns=names).astype("category"), y[large] == "metastases"
    )


def _keel(name: str) -> tuple[Any, Any, list[str]]:
    lines = read_lines(name)
    names = [line.split()[1] for line in lines if line.startswith("@attribute")]
    table = np.char.strip(np.loadtxt([x for x in lines if x[:1] != "@"], str, delimiter=","))
    return table[:, :-1], table[:, -1], names[:-1]


def _frame(name: str, **options: Any) -> Any:
    import pandas as pd

    text = StringIO("\n".join(read_lines(name)))
    return pd.read_csv(text, na_values="?", skipinitialspace=True, **options)


def _labelled(frame: Any, labels: Any) -> Dataset:
    return Dataset(frame, np.asarray(labels, int), list(frame.columns))
