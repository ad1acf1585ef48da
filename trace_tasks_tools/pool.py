"""The pool of worker processes that builds and audits share.

It is loky's, because the standard library's would either fork a threaded parent or run the caller's script again.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection

from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

# The pool already fills the cores, and a module in the working folder must not shadow an installed one.
_WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",
    "LOKY_MAX_MEMORY_LEAK_SIZE": "2e9",  # loky would take the drawing caches, as they fill, for a leak
}

_parent: Connection
"""In a worker: its line to the process that made the pool."""


@contextmanager
def process_pool(workers: int) -> Iterator[tuple[Executor, Callable[[], Iterator[int]]]]:
    """An executor, and a function that gives the counts that its workers have reported since the last call.

    The workers end with the block, or with this process. If one dies, all unfinished futures raise `BrokenExecutor`.
    """
    ours, theirs = Pipe()

    def reports() -> Iterator[int]:
        while ours.poll():
            yield ours.recv()

    with ours, theirs:
        executor = ProcessPoolExecutor(workers, initializer=_join, initargs=(theirs,), env=_WORKER_ENVIRONMENT)
        try:
            yield executor, reports
        finally:
            executor.shutdown(kill_workers=True)


def report(count: int) -> None:
    """In a worker: tell the parent of progress."""
    _parent.send(count)


def _join(parent: Connection) -> None:
    global _parent
    _parent = parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops its workers
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    with suppress(EOFError, OSError):
        _parent.recv()  # the parent never writes, so this waits until its end closes
    os._exit(1)
