"""The text of the newsgroup posts. It holds real people's names, so the book never prints it."""

import re
from io import BytesIO

import numpy as np

from gdtext._arrays.types import Array
from gdtext.datasets.files import read_bytes

NOT_PROSE = re.compile(r"^\s*[>|:#}\]]|@|\b(?:writes|wrote|says|said):|^In article")
SIGNATURE = re.compile(r"^\s*(?:--+|[-=_*~+]{8,})\s*$", re.MULTILINE)
OPENING = 30  # words


def read_posts() -> tuple[list[str], Array]:
    """Return what the writer of each post wrote, and its topic."""
    from zipfile import ZipFile

    with ZipFile(BytesIO(read_bytes("newsgroups"))) as archive:
        paths = sorted(path for path in archive.namelist() if not path.endswith("/"))
        texts = [_own_text(archive.read(path).decode("latin-1")) for path in paths]
    return texts, np.array([path.split("/")[1].split(".")[1] for path in paths])


def opening(text: str) -> str:
    """Return the first few words of a post, with their punctuation."""
    return " ".join(text.split()[:OPENING])


def _own_text(post: str) -> str:
    body = SIGNATURE.split(post.replace("\r", "").partition("\n\n")[2])[0]
    return " ".join(line for line in body.split("\n") if not NOT_PROSE.search(line))
