"""The book's data. Nothing is downloaded: each real set is read from an installed package."""

from gdtext.datasets.files import Dataset
from gdtext.datasets.invented import invented_mail
from gdtext.datasets.messages import (
    CLASS_NAMES,
    FLAGGED,
    LABELS,
    MESSAGES,
    flagged_words,
    six_messages,
)
from gdtext.datasets.pretrained import PretrainedScores, pretrained_scores
from gdtext.datasets.real import (
    adult,
    boston,
    digits,
    hepatitis,
    ionosphere,
    liver,
    lymphography,
    newsgroups,
    pima,
    spambase,
    titanic,
)

__all__ = [
    "CLASS_NAMES",
    "FLAGGED",
    "LABELS",
    "MESSAGES",
    "Dataset",
    "PretrainedScores",
    "adult",
    "boston",
    "digits",
    "flagged_words",
    "hepatitis",
    "invented_mail",
    "ionosphere",
    "liver",
    "lymphography",
    "newsgroups",
    "pima",
    "pretrained_scores",
    "six_messages",
    "spambase",
    "titanic",
]
