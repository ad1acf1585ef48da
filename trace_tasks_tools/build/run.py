"""`build`: from settings to a finished folder."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from tqdm import tqdm

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import MAX_EXAMPLES, one_of, whole
from trace_tasks_core.plan import Plan

from . import forecast, state
from .cluster import ray_connection, run_on_ray
from .destination import check_destination
from .errors import RESUME, BuildError, warn
from .folder import Folder
from .lease import lease
from .manifest import Manifest, Shard
from .processes import run_locally
from .recipe import FORMATS, MAX_SHARDS, NATIVE, Recipe, check_system
from .shards import Job, written

ENGINES = ("local", "ray")
HUB_FILES_PER_FOLDER = 10_000

_MAX_WORKERS = 100_000
_ROWS_WORTH_A_WORKER = 200
# Small shards keep a laptop's cores busy and lose little to a kill; large ones keep a big build within the Hub's limit.
_SHARD_ROWS_UP_TO = ((500, 200_000), (5_000, 10**7), (25_000, 2 * 10**8), (500_000, 3 * MAX_EXAMPLES))


@dataclass(frozen=True)
class BuildResult:
    """What a build left. Only a `part` can leave a folder that is not `finished`."""

    out: str
    counts: dict[str, dict[str, int]]
    bytes: int
    shards: int
    shards_written: int
    shards_missing: int

    @property
    def finished(self) -> bool:
        """Whether the folder is complete."""
        return not self.shards_missing


def build(
    out: str | os.PathLike[str],
    config: str | Sequence[str] = "all",
    *,
    workers: int | None = None,
    shard_rows: int | None = None,
    format: str = NATIVE,
    system: str | None = None,
    engine: str = "local",
    part: str | tuple[int, int] | None = None,
    progress: bool = True,
    **options: Any,
) -> BuildResult:
    """Build one or several configs into the folder or fsspec URL `out`, or resume or extend the build that is there.

    `options` are those of `load_dataset`. `part="I/N"` writes every Nth shard, for one job of an array. `system`
    is a system turn, for the format `verl`.
    """
    plans = [Plan(name, **options) for name in dict.fromkeys([config] if isinstance(config, str) else config)]
    if not plans:
        raise OptionError("config is empty; name at least one, such as 'all'.")
    format, engine, share = one_of("format", format, FORMATS), one_of("engine", engine, ENGINES), _share(part)
    if format != NATIVE and (plans[0].options.describe or plans[0].options.rationale != "plain"):
        raise OptionError(f"The {format} format holds no rationale or description; drop those options, or the format.")
    check_system(system, format)
    workers = None if workers is None else whole("workers", workers, 1, _MAX_WORKERS)
    folder = Folder(out)
    check_destination(folder)
    shard_rows = _shard_rows(shard_rows, state.held_manifest(folder), plans[0].options.num_examples)
    recipes = tuple(Recipe.of(plan, format, shard_rows, system) for plan in plans)
    settings = " ".join([*sorted(f"--config {plan.name}" for plan in plans), recipes[0].flags()])

    with ray_connection() if engine == "ray" else nullcontext(), _writing(folder), lease(folder, settings, share):
        manifest, shards = state.admit(folder, recipes)
        mine = {slot.path for _, slot in list(manifest.slots())[share[0] :: share[1]]}
        jobs = [Job(folder, recipe, slot) for recipe, slot in state.missing(manifest, shards) if slot.path in mine]
        if jobs:
            _forecast([recipe.plan() for recipe in manifest.recipes], jobs, first_part=share[0] == 0, progress=progress)
            state.begin(folder, manifest)
            _run(jobs, engine, workers, progress)
            shards = written(folder, manifest)
        left = state.missing(manifest, shards)
        if any(slot.path in mine for _, slot in left):
            raise BuildError(f"Shards changed or vanished in {folder.name} while it was being built. {RESUME}")
        if not left:
            state.finish(folder, manifest, shards)
    return _result(folder, manifest, shards, len(jobs), len(left))


def _share(part: str | tuple[int, int] | None) -> tuple[int, int]:
    text = "0/1" if part is None else "/".join(map(str, part)) if isinstance(part, tuple) else str(part)
    match = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", text)
    if not match or not int(match[1]) <= int(match[2]) > 0:
        raise OptionError(f"part must be I/N, with I running from 0 to N-1 or from 1 to N, not {part!r}.")
    return int(match[1]) % int(match[2]), int(match[2])


def _shard_rows(given: int | None, held: Manifest | None, counts: dict[str, int]) -> int:
    if given is not None:
        rows = whole("shard_rows", given, 1, MAX_EXAMPLES)
    elif held:
        rows = held.recipes[0].shard_rows
    else:
        rows = next(rows for rows, most in _SHARD_ROWS_UP_TO if sum(counts.values()) <= most)
    shards = [-(-count // rows) for count in counts.values()]
    if max(shards) > MAX_SHARDS:
        raise OptionError(
            f"With {rows:,} rows a shard, a split would have {max(shards):,} shards, and {MAX_SHARDS:,} is the limit. "
            "Build into a new folder with a larger shard_rows."
        )
    if sum(shards) > HUB_FILES_PER_FOLDER:
        warn(
            f"With {rows:,} rows a shard, a config has {sum(shards):,} shards, and the Hub takes "
            f"{HUB_FILES_PER_FOLDER:,}. To push it, build into a new folder with a larger shard_rows."
        )
    return rows


@contextmanager
def _writing(folder: Folder) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BuildError(f"Cannot write to {folder.name}: {error}. Mend that first. {RESUME}") from error


def _forecast(plans: Sequence[Plan], jobs: Sequence[Job], *, first_part: bool, progress: bool) -> None:
    folder = jobs[0].folder
    rows = {plan: sum(len(job.slot.indices) for job in jobs if job.slot.config == plan.name) for plan in plans}
    size = sum(count * forecast.row_bytes(plan, count) for plan, count in rows.items() if count)
    if progress:
        print(f"Building {sum(rows.values()):,} rows, about {forecast.size_text(size)}.", file=sys.stderr)
    if (free := forecast.free_bytes(folder)) is not None and free < size:
        warn(
            f"The disk is too small: the rows need about {forecast.size_text(size)}, and {folder.name} has "
            f"{forecast.size_text(free)} free. If it fills up, make room and run the same command again."
        )
    for plan in plans if first_part else ():
        for shortage in forecast.shortages(plan):
            warn(shortage)


def _run(jobs: Sequence[Job], engine: str, workers: int | None, progress: bool) -> None:
    rows = sum(len(job.slot.indices) for job in jobs)
    interval = 0.2 if sys.stderr.isatty() else 10  # a batch job's log should stay short
    with tqdm(total=rows, unit="row", disable=not progress, mininterval=interval, smoothing=0.02) as bar:
        if engine == "ray":
            run_on_ray(jobs, workers, bar.update)
        elif "memory" in jobs[0].folder.fs.protocol:  # no other process can see it
            run_locally(jobs, 1, bar.update)
        else:
            cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
            run_locally(jobs, workers or min(cores, rows // _ROWS_WORTH_A_WORKER), bar.update)


def _result(folder: Folder, manifest: Manifest, shards: dict[str, Shard], new: int, left: int) -> BuildResult:
    counts = {recipe.config: recipe.counts for recipe in manifest.recipes}
    size, total = sum(shard.bytes for shard in shards.values()), sum(1 for _ in manifest.slots())
    return BuildResult(folder.name, counts, size, total, new, left)
