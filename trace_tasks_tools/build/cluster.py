"""The Ray engine: the same shard function, as tasks on a cluster that is already running."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from .errors import RESUME, BuildError
from .processes import TRIES
from .shards import Advance, Job, write_shard

# Enough queued tasks for an autoscaler to see the demand, and few enough that waiting on them stays cheap.
_QUEUED = 1000


@contextmanager
def ray_connection() -> Iterator[None]:
    """Use the caller's connection, or make one to `RAY_ADDRESS` or this machine's cluster. Never start a cluster."""
    try:
        import ray
    except ImportError as error:
        raise BuildError('The Ray engine needs Ray: pip install ".[ray]"') from error
    if ray.is_initialized():
        yield
        return
    try:
        ray.init(address=os.environ.get("RAY_ADDRESS") or "auto", logging_level=logging.WARNING)
    except ConnectionError as error:
        raise BuildError(
            "Found no Ray cluster. Set RAY_ADDRESS to its address, or start one here with `ray start --head`."
        ) from error
    try:
        yield
    finally:
        ray.shutdown()


def run_on_ray(jobs: Sequence[Job], workers: int | None, advance: Advance) -> None:
    """Write the shards, at most `workers` at a time. Ray runs a task again if its worker or its node dies."""
    import ray

    remote: Any = ray.remote(num_cpus=1, max_retries=TRIES - 1)(write_shard)
    limit = workers or max(_QUEUED, 2 * int(ray.cluster_resources().get("CPU", 0)))
    waiting, running = iter(jobs), dict[Any, Job]()
    try:
        while True:
            running |= {remote.remote(job): job for job in islice(waiting, limit - len(running))}
            if not running:
                return
            (ready,), _ = ray.wait(list(running))
            slot = running.pop(ready).slot
            try:
                ray.get(ready)
            except ray.exceptions.RayError as error:
                cause = getattr(error, "cause", None)
                raise BuildError(f"Ray could not write {slot.path}: {cause or error}\n{RESUME}") from error
            advance(len(slot.indices))
    finally:
        for task in running:
            ray.cancel(task, force=True)
