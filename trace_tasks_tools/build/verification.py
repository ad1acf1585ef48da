"""`verify`: is a folder what its manifest says, and are its rows what the installed tasks give?"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import combinations
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray
from tqdm import tqdm

from trace_tasks_core.options import MAX_EXAMPLES, whole
from trace_tasks_core.phrases import counted
from trace_tasks_core.seeding import Stream

from .card import data_header, entries, parse
from .columns import arrow_schema
from .errors import RESTORE, few
from .folder import Folder
from .following import RecipeCheck
from .layouts import LAYOUTS
from .manifest import CARD, MANIFEST, PREVIEW, Manifest, Shard, finished_manifest
from .recipe import Recipe, Slot
from .replaying import Replayer

REPAIR = "Delete it and run the build command again."

Hashes = NDArray[np.uint64]


@dataclass
class Verdict:
    """`problems` make a folder bad. `notes`, such as a task of another version, only limit what was checked."""

    rows: int = 0
    shards: int = 0
    replayed: int = 0
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        """Whether nothing is wrong."""
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok


def verify(out: str | os.PathLike[str], *, replay: int | str = 200, progress: bool = False) -> Verdict:
    """Check a built folder, and replay about `replay` rows spread over its splits, or `"all"`, pixel for pixel."""
    wanted = None if replay == "all" else whole("replay (or 'all')", replay, 0, MAX_EXAMPLES)
    folder = Folder(out)
    manifest = finished_manifest(folder)
    verdict = Verdict(problems=list(layout_faults(folder, manifest)))
    splits = sum(len(recipe.counts) for recipe in manifest.recipes)
    with tqdm(total=len(manifest.shards), unit="shard", disable=not progress, leave=False) as bar:
        for recipe in manifest.recipes:
            check = _ConfigCheck(folder, recipe, None if wanted is None else -(-wanted // splits), verdict)
            for slot in recipe.slots():
                check.shard(slot, manifest.shards.get(slot.path))
                bar.update()
            check.whole()
    return verdict


def layout_faults(folder: Folder, manifest: Manifest) -> Iterator[str]:
    """What is wrong beside the shards' content: files that should not be there, or a card that is not true."""
    expected = {slot.path for _, slot in manifest.slots()}
    for path in sorted(set(manifest.sizes(folder)) - expected):
        yield f"{path} is not in the manifest, and would be loaded with the shards. Move it out."
    if unplaced := few(sorted(manifest.shards.keys() - expected)):
        yield f"{MANIFEST} is corrupt: its `shards` list {unplaced}, for which its `configs` have no place. {RESTORE}"
    for name in (CARD, PREVIEW):
        if not folder.exists(name):
            yield f"{name} is missing. Run the build command again."
    if (card := folder.read(CARD)) is not None and expected <= set(manifest.shards):
        header, true = parse(card)[0], data_header(manifest)
        for key, parts in (("configs", ["data_files"]), ("dataset_info", ["features", "splits"])):
            stated = {entry.get("config_name"): entry for entry in entries(header, key)}
            for entry in true[key]:
                if any(stated.get(entry["config_name"], {}).get(part) != entry[part] for part in parts):
                    yield f"{CARD} does not give the true `{key}` of {entry['config_name']}. {REPAIR}"


def shard_fault(folder: Folder, slot: Slot, shard: Shard | None) -> str | None:
    """Why a shard's file is not the one that was built."""
    if shard is None or shard.rows != len(slot.indices):
        return f"{MANIFEST} is corrupt: it does not list {slot.path} with {counted(len(slot.indices), 'row')}."
    if not folder.exists(slot.path):
        return f"{slot.path} is missing. Run the build command again."
    if folder.sha256(slot.path) != shard.sha256:
        return f"{slot.path} is corrupt: its checksum is not the manifest's. {REPAIR}"
    if (size := folder.fs.size(folder.path(slot.path))) != shard.bytes:
        return f"{MANIFEST} is corrupt: it gives {slot.path} {shard.bytes:,} `bytes`, not {size:,}. {RESTORE}"
    return None


class _ConfigCheck:
    """Keeps only two short hashes of each row, so that a hundred million rows fit in memory."""

    def __init__(self, folder: Folder, recipe: Recipe, per_split: int | None, verdict: Verdict) -> None:
        self.folder, self.recipe, self.verdict, self.replayer = folder, recipe, verdict, Replayer(recipe)
        self.places = RecipeCheck(recipe)
        self.hashes: dict[tuple[str, str], dict[str, Hashes]] = defaultdict(dict)
        self.sample = {
            split: None if per_split is None else _sample(recipe.options["start"], count, per_split)
            for split, count in recipe.counts.items()
        }
        self.columns = {"id": LAYOUTS[recipe.format].id}
        self.columns |= {"content_key": "content_key"} if "content_key" in recipe.columns else {}

    def shard(self, slot: Slot, shard: Shard | None) -> None:
        """Check one file, and note its ids and questions."""
        fault = shard_fault(self.folder, slot, shard)
        if fault is None:
            try:
                with self.folder.open(slot.path) as file:
                    fault = self._content_fault(slot, pq.ParquetFile(file))
            except (pa.ArrowException, OSError) as error:
                fault = f"{slot.path} is corrupt: it cannot be read ({error}). {REPAIR}"
        self.verdict.problems += [fault] if fault else []
        self.verdict.shards += 1

    def _content_fault(self, slot: Slot, parquet: pq.ParquetFile) -> str | None:
        rows = parquet.metadata.num_rows
        if rows != len(slot.indices):
            return f"{slot.path} is corrupt: it holds {counted(rows, 'row')}, not {len(slot.indices)}. {REPAIR}"
        if odd := _other_columns(parquet.schema_arrow, arrow_schema(self.recipe.columns)):
            return f"{slot.path} is corrupt: its columns are not the manifest's ({few(odd)}). {RESTORE}"
        self.verdict.rows += rows
        for name, column in self.columns.items():
            self.hashes[name, slot.split][slot.path] = _hashes(parquet.read([column]).flatten()[column].to_pylist())
        if not self.places.first_row(slot, parquet):
            return None
        for index, row in self._sampled_rows(slot, parquet):
            if not self.places.row(slot, row, index):
                return None
            changed = self.replayer.changes(row, slot.split, index)
            self.verdict.replayed += changed is not None
            if changed:
                return (
                    f"{slot.path} does not replay: row {index} differs in {', '.join(changed)}, though the file's "
                    "checksum and the task's version match. The file was rewritten, the manifest was edited, or the "
                    "task was changed without raising its version or edition."
                )
        return None

    def _sampled_rows(self, slot: Slot, parquet: pq.ParquetFile) -> Iterator[tuple[int, dict[str, Any]]]:
        sample, rest = self.sample[slot.split], slot.indices
        for group in range(parquet.num_row_groups):
            size = parquet.metadata.row_group(group).num_rows
            indices, rest = rest[:size], rest[size:]
            if chosen := [index for index in indices if sample is None or index in sample]:
                table = parquet.read_row_group(group).take([index - indices[0] for index in chosen])
                yield from zip(chosen, table.to_pylist(), strict=True)

    def whole(self) -> None:
        """Check what spans shards."""
        config, problems, notes = self.recipe.config, self.verdict.problems, self.verdict.notes
        notes += self.replayer.notes
        if "content_key" not in self.columns:
            notes.append(f"{config} has {self.recipe.format}'s columns, so its splits are checked only by replay.")
        questions = {}
        for (name, split), by_shard in self.hashes.items():
            distinct, times = np.unique(np.concatenate(list(by_shard.values())), return_counts=True)
            if name == "content_key":
                questions[split] = distinct
                if 2 * len(distinct) < times.sum():
                    notes.append(f"{config}/{split} has {len(distinct):,} different questions in {times.sum():,} rows.")
            elif len(twice := distinct[times > 1]):
                problems.append(f"{counted(len(twice), 'id')} repeated, in {self._holding('id', [split], twice)}.")
        for pair in combinations(questions, 2):
            if len(shared := np.intersect1d(questions[pair[0]], questions[pair[1]], assume_unique=True)):
                where = self._holding("content_key", pair, shared)
                problems.append(f"{pair[0]} and {pair[1]} share {counted(len(shared), 'question')}, in {where}.")
        problems += self.places.faults()

    def _holding(self, column: str, splits: Iterable[str], hashes: Hashes) -> str:
        """The shards with most of these hashes. A copied row is out of place too, which need not be said again."""
        held = Counter[str]()
        for split in splits:
            held.update({path: int(np.isin(own, hashes).sum()) for path, own in self.hashes[column, split].items()})
        named = [path for path, count in held.most_common(4) if count]
        for path in named:
            self.places.misplaced.pop(path, None)
        return ", ".join(named)


def _other_columns(stored: pa.Schema, stated: pa.Schema) -> list[str]:
    stored_types, stated_types = (dict(zip(schema.names, schema.types, strict=True)) for schema in (stored, stated))
    return [name for name in stored_types | stated_types if stored_types.get(name) != stated_types.get(name)]


def _sample(start: int, count: int, size: int) -> set[int] | None:
    """One row from each of `size` equal stretches. A fixed stride could meet only some tasks of a mixture."""
    if size >= count:
        return None
    rng = Stream("verify")
    return {start + rng.integer(count * part // size, count * (part + 1) // size - 1) for part in range(size)}


def _hashes(texts: list[str | None]) -> Hashes:
    return np.frombuffer(b"".join(blake2b(str(text).encode(), digest_size=8).digest() for text in texts), np.uint64)
