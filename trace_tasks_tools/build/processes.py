"""The local engine: a pool of worker processes that replaces those which die.

`multiprocessing` would either fork a threaded parent or run the caller's script again, and its workers outlive a
killed parent. These are plain subprocesses that exit when their input closes.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any

from .errors import RESUME, BuildError
from .shards import Advance, Job, write_shard

TRIES = 3

_WORKER = f"from {__name__} import serve; serve()"
_DONE, _DIED = "done", "died"


class _Worker:
    def __init__(self, messages: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        path = os.pathsep.join(os.path.abspath(entry) for entry in sys.path)
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _WORKER],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": path, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            process_group=0,  # Ctrl-C is for the parent, which then stops its workers
        )
        self.rows = 0
        threading.Thread(target=self._listen, args=(self.process.stdout, messages), daemon=True).start()

    def _listen(self, pipe: IO[bytes], messages: "SimpleQueue[tuple[_Worker, Any]]") -> None:
        with pipe, suppress(Exception):
            while True:
                messages.put((self, pickle.load(pipe)))
        messages.put((self, _DIED))

    def send(self, job: Job) -> None:
        assert self.process.stdin
        self.rows = 0
        with suppress(OSError):  # the listener reports a death
            _send(self.process.stdin, job)

    def stop(self) -> int:
        assert self.process.stdin
        self.process.kill()
        with suppress(OSError):
            self.process.stdin.close()
        return self.process.wait()


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def run_locally(jobs: Sequence[Job], workers: int, advance: Advance) -> None:
    """Write the shards with up to `workers` processes; with one, in this process."""
    if min(workers, len(jobs)) <= 1:
        for job in jobs:
            write_shard(job, advance)
        return
    waiting, deaths = deque(jobs), Counter[str]()
    messages: SimpleQueue[tuple[_Worker, Any]] = SimpleQueue()
    busy: dict[_Worker, Job] = {}

    def assign(worker: _Worker) -> None:
        busy[worker] = waiting.popleft()
        worker.send(busy[worker])

    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                assign(_Worker(messages))
            worker, message = messages.get()
            if isinstance(message, BaseException):
                raise message
            if isinstance(message, int):
                worker.rows += message
                advance(message)
            elif message == _DONE and waiting:
                assign(worker)
            elif worker in busy:
                job, status = busy.pop(worker), worker.stop()
                if message == _DIED:
                    advance(-worker.rows)
                    waiting.appendleft(job)
                    deaths[job.slot.path] += 1
                    if deaths[job.slot.path] == TRIES:
                        raise BuildError(
                            f"{TRIES} workers died writing {job.slot.path} (exit status {status}). If memory ran out, "
                            f"use fewer --workers. {RESUME}"
                        )
    finally:
        for worker in busy:
            worker.stop()


def serve() -> None:
    """A worker's main loop."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a task that prints must not write into the replies
    jobs: SimpleQueue[Job] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        except EOFError:
            pass
        except Exception:
            traceback.print_exc()
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            write_shard(jobs.get(), lambda rows: _send(replies, rows))
            _send(replies, _DONE)
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            _send(replies, error)
