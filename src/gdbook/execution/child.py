"""The program that runs one page: blocks come in on standard input, and a reply goes to a file."""

import pickle
import sys
from pathlib import Path

from gdbook.execution.reads import Recorder


def main(reply: Path) -> None:
    recorder = Recorder()  # before the rest of the book's code is imported, so that it counts

    from gdbook.errors import BookError
    from gdbook.execution.running import run_blocks

    try:
        outcome: object = run_blocks(pickle.load(sys.stdin.buffer)), recorder.reads
    except BookError as error:
        outcome = error
    reply.write_bytes(pickle.dumps(outcome))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
