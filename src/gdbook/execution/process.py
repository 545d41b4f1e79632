"""Run a page's blocks in a new process, so that nothing another page did can reach them."""

import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gdbook.errors import BookError
from gdbook.execution.fences import Fence
from gdbook.execution.reads import Reads
from gdbook.execution.results import Results

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def run_in_new_process(blocks: Sequence[Fence]) -> tuple[Results, Reads]:
    """Return what the blocks produce, and all that they read."""
    with TemporaryDirectory() as folder:
        reply = Path(folder, "reply")
        child = subprocess.run(
            [sys.executable, "-P", "-m", "gdbook.execution.child", str(reply)],
            input=pickle.dumps(list(blocks)),
            env=os.environ | ONE_THREAD,
            capture_output=True,
        )
        if child.returncode or not reply.exists():
            reason = child.stderr.decode(errors="replace")[-500:]
            raise BookError(f"the page's process ended early\n{reason}")
        outcome: tuple[Results, Reads] | BookError = pickle.loads(reply.read_bytes())
    if isinstance(outcome, BookError):
        raise outcome
    return outcome
