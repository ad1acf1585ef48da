"""Writes one shard, and finds those that are already written.

A shard's receipt is an empty file whose name holds its counts and checksum. So no two writers ever share a file, and
one listing reads the state of the whole build.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, dataclass
from io import RawIOBase
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from trace_tasks_core.editions import FIRST_EDITION
from trace_tasks_core.mixture import LISTED
from trace_tasks_core.rows import Row
from trace_tasks_core.seeding import digest

from .columns import arrow_schema, parquet_options
from .errors import BuildError
from .folder import WORK, Folder
from .lease import lease_name
from .manifest import Manifest, Shard, config_of, read_manifest
from .recipe import Recipe, Slot

# The Hub's viewer loads a whole row group to show one page of 100 rows.
GROUP_ROWS = 100
# A hundred noisy pictures take 160 MB, which the writer and every reader would have to hold at once.
GROUP_BYTES = 16_000_000

Advance = Callable[[int], object]


@dataclass(frozen=True)
class Job:
    """All that a worker on any machine needs to write one shard."""

    folder: Folder
    recipe: Recipe
    slot: Slot


class _Checksummed(RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self.file, self.hashed, self.size = file, hashlib.sha256(), 0

    def writable(self) -> bool:
        return True

    def write(self, block: Any) -> int:
        self.file.write(block)
        self.hashed.update(block)
        self.size += len(block)
        return len(block)


def write_shard(job: Job, advance: Advance = int) -> None:
    """Write a shard and its receipt, calling `advance` with the number of rows in each group."""
    folder, recipe, slot = job.folder, job.recipe, job.slot
    plan, schema = recipe.plan(), arrow_schema(recipe.columns)
    if differences := recipe.differences(Recipe.of(plan, recipe.format, recipe.shard_rows, recipe.system)):
        raise BuildError(f"This worker's tasks differ from the build's: {differences[0]}. Install one release on all.")
    if not folder.exists(lease_name(folder.writer)):
        raise BuildError(
            f"A worker cannot see this build in {folder.name}. Either another build took the folder over, or it is "
            "not shared between the machines: use a shared file system, or a URL such as s3://bucket/name."
        )
    arrow_bytes = 0
    with folder.creating(slot.path) as file:
        sink = _Checksummed(file)
        with pq.ParquetWriter(sink, schema, **parquet_options(recipe.columns)) as writer:
            for rows in _groups(recipe.row(plan, slot.split, index) for index in slot.indices):
                group = pa.RecordBatch.from_pylist(rows, schema)
                writer.write_batch(group)
                arrow_bytes += group.nbytes
                advance(len(rows))
        # The receipt comes first: it counts only beside a file of its size, so a kill in between loses nothing else.
        shard = Shard(len(slot.indices), sink.size, arrow_bytes, sink.hashed.hexdigest())
        folder.write(".".join([_receipt_stem(_receipt_key(recipe), slot.path), *map(str, astuple(shard)), "done"]), b"")


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """The rows in groups of at most `GROUP_ROWS`, with at most `GROUP_BYTES` of pictures unless one alone has more."""
    group, size = list[Row](), 0
    for row in rows:
        own = sum(len(image["bytes"]) for image in row.get("images") or [row["image"]])
        if group and (len(group) == GROUP_ROWS or size + own > GROUP_BYTES):
            yield group
            group, size = [], 0
        group.append(row)
        size += own
    yield group


def _receipt_key(recipe: Recipe) -> int:
    """Ties a receipt to its settings, as `rm -r OUT/*` leaves old receipts behind."""
    settings: tuple[Any, ...] = (recipe.options | {"num_examples": None}, recipe.format, recipe.task_versions)
    if set(recipe.editions.values()) != {FIRST_EDITION} or recipe.order != LISTED:  # the first release's still count
        settings += (recipe.editions, recipe.order)
    if recipe.system is not None:
        settings += (recipe.system,)
    return digest(repr(settings))


def _receipt_stem(key: int, path: str) -> str:
    return f"{WORK}/{digest(key, path):016x}"


def receipts(folder: Folder) -> list[str]:
    """The names of a folder's receipts."""
    return [name for name in folder.sizes(WORK) if name.endswith(".done")]


def written(folder: Folder, manifest: Manifest) -> dict[str, Shard]:
    """The shards that are in the folder, and that a receipt or the stored manifest vouches for."""
    claims = {}
    for name in receipts(folder):
        stem, rows, stored, loaded, sha256, _ = name.rsplit(".", 5)
        claims[stem, int(stored)] = Shard(int(rows), int(stored), int(loaded), sha256)
    # Read second, as a part that finishes the build moves the receipts into the manifest.
    listed = (read_manifest(folder) or manifest).shards
    keys = {recipe.config: _receipt_key(recipe) for recipe in manifest.recipes}
    found = {}
    for path, size in manifest.sizes(folder).items():
        shard = claims.get((_receipt_stem(keys[str(config_of(path))], path), size)) or listed.get(path)
        if shard and shard.bytes == size:
            found[path] = shard
    return found
