"""Run a page's blocks in a process of their own.

Blocks take over the process's standard output, and Matplotlib is not safe in threads. So any
thread but the main one runs them here.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gdbook.errors import BookError
from gdbook.execution.fences import Fence
from gdbook.execution.results import Results
from gdbook.execution.running import run_blocks

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def run_apart(blocks: Sequence[Fence]) -> Results:
    with TemporaryDirectory() as folder:
        reply = Path(folder, "reply")
        child = subprocess.run(
            [sys.executable, "-m", __name__, str(reply)],
            input=pickle.dumps(list(blocks)),
            env=os.environ | ONE_THREAD,
            capture_output=True,
        )
        if child.returncode or not reply.exists():
            reason = child.stderr.decode(errors="replace")[-500:]
            raise BookError(f"the page's process ended early\n{reason}")
        outcome: Results | tuple[str, int | None] = pickle.loads(reply.read_bytes())
    if isinstance(outcome, tuple):
        raise BookError(*outcome)
    return outcome


if __name__ == "__main__":
    try:
        pickled = pickle.dumps(run_blocks(pickle.load(sys.stdin.buffer)))
    except BookError as error:
        pickled = pickle.dumps((error.message, error.line))
    Path(sys.argv[1]).write_bytes(pickled)
