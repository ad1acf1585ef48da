"""Scores a predictions file, by making a run of it."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import asdict, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from trace_tasks_core.registry import id_parts, task_ids
from trace_tasks_core.splits import seed_split

from ..report.runs import HEADER, read_header
from ..report.tables import some
from .pictures import keep_chosen_pictures
from .predictions import PredictionsError, read_predictions
from .recorder import recording, unanswered
from .replies import Reply
from .sources import Source, in_every_order


def record_predictions(path: Path, source: Source, folder: Path, model: str | None, pictures: int) -> None:
    """Store the file's replies as a run, with its missing, duplicate and unknown ids in the header."""
    replies, counts, contents = dict[str, Reply | None](), Counter[str](), blake2b(digest_size=8)
    for row_id, reply in read_predictions(path):
        replies[row_id] = reply or replies.get(row_id)
        counts[row_id] += 1
        contents.update(ascii((row_id, reply and _digested(reply))).encode())
    if not replies:
        raise PredictionsError(f"{path} holds no predictions; write one for each row, with its `id` and `response`.")
    # A file does not say which release made its rows, so its ids choose the order of the tasks.
    matches = [_match(one, replies) for one in in_every_order(source)]
    stored = read_header(folder)["settings"].get("order") if (folder / HEADER).is_file() else None
    source, positions, missing = max(
        matches, key=lambda match: (len(match.positions), match.source.settings.get("order") == stored)
    )
    if not positions:
        raise PredictionsError(
            f"No id in {path} is among the {source.size:,} rows of {source.settings['config']}, "
            f"{source.settings['split']} split. It has {some(list(replies)[:1])}, and those start with "
            f"{some(missing[:1])}. {_origin(replies)}Give the --config, --split, --seed and other options that made "
            "the rows, or --data with their folder."
        )
    problems = {
        "missing": missing,
        "duplicate": [row_id for row_id, count in counts.items() if count > 1],
        "unknown": [row_id for row_id in replies if row_id not in positions],
    }
    settings = {"model": model or path.name, **source.settings, "predictions_digest": contents.hexdigest()}
    with recording(folder, settings, source.size, pictures, predictions=problems) as recorder:
        for kept, (row_id, position) in enumerate(tqdm(positions.items(), "Scoring", delay=3, leave=False)):
            if not recorder.before.asked(position):
                row, reply = source.row(position), replies[row_id]
                recorder.keep_picture(position, row, rank=kept)
                record = unanswered(position, row)
                recorder.add(
                    reply.answering(record)
                    if reply
                    else replace(record, error="The response is null, or a filter withheld it.")
                )
        keep_chosen_pictures(folder, source, pictures)


class _Match(NamedTuple):
    source: Source
    positions: dict[str, int]
    missing: list[str]


def _match(source: Source, answered: Container[str]) -> _Match:
    match = _Match(source, {}, [])
    for position, row_id in enumerate(tqdm(source.ids(), "Listing ids", source.size, delay=3, leave=False)):
        if row_id.lower() in answered:
            match.positions[row_id.lower()] = position
        else:
            match.missing.append(row_id)
    return match


def _digested(reply: Reply) -> dict[str, Any]:
    """A reply without thinking has the digest that version 1 runs hold."""
    return {name: value for name, value in asdict(reply).items() if value or name != "reasoning"}


def _origin(ids: Iterable[str]) -> str:
    """What the ids themselves tell of the dataset that they came from."""
    known, tasks, splits = set(task_ids()), set(), set()
    for row_id in ids:
        task_id, *rest = row_id.removesuffix(".twin").split(".")
        if task_id in known and len(rest) == 3 and rest[2].isdecimal() and len(rest[2]) < 20:
            tasks.add(task_id)
            splits.add(seed_split(task_id, int(rest[2])))
    scenes = {"__".join(id_parts(task_id)[:2]) for task_id in tasks}
    config = f" of {min(tasks if len(tasks) == 1 else scenes)}" if len(scenes) == 1 else ""
    return f"The file's rows look like the {min(splits)} split{config}. " if len(splits) == 1 else ""
