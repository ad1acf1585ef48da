"""The local engine: shards are written by a pool of processes, which is started afresh if one of them dies."""

from collections import Counter, deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait

from ..pool import process_pool, report
from .errors import RESUME, BuildError, few
from .shards import Advance, Job, write_shard

TRIES = 3

_SECONDS_BETWEEN_REPORTS = 0.2


def run_locally(jobs: Sequence[Job], workers: int, advance: Advance) -> None:
    """Write the shards with up to `workers` processes; with one, in this process."""
    if min(workers, len(jobs)) <= 1:
        for job in jobs:
            write_shard(job, advance)
        return
    waiting, deaths = deque(jobs), Counter[str]()
    while waiting:
        lost = _write_until_a_death(waiting, min(workers, len(waiting)), advance)
        waiting.extendleft(reversed(lost))
        deaths.update(job.slot.path for job in lost)
        if hopeless := [path for path, count in deaths.items() if count == TRIES]:
            shards = few(hopeless, " or ")
            raise BuildError(f"{TRIES} workers died writing {shards}. If memory ran out, use fewer --workers. {RESUME}")


def _write_until_a_death(waiting: deque[Job], workers: int, advance: Advance) -> list[Job]:
    """Take jobs until none is left or a worker dies. Returns those that were under way then."""
    running: dict[Future[None], Job] = {}
    unfinished_rows = 0
    with process_pool(workers) as (executor, reports):
        try:
            while waiting or running:
                while waiting and len(running) < workers:
                    future = executor.submit(serve, waiting[0])
                    running[future] = waiting.popleft()
                ended, _ = wait(running, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED)
                for rows in reports():
                    unfinished_rows += rows
                    advance(rows)
                for future in ended:
                    future.result()
                    unfinished_rows -= len(running.pop(future).slot.indices)
        except BrokenExecutor:
            advance(-unfinished_rows)
    return list(running.values())


def serve(job: Job) -> None:
    """What a worker does with each job."""
    write_shard(job, report)
