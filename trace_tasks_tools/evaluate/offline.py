"""Scores a predictions file, by making a run of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, replace
from hashlib import blake2b
from pathlib import Path

from tqdm import tqdm

from trace_tasks_core.registry import id_parts, task_ids
from trace_tasks_core.splits import seed_split

from ..report.tables import some
from .predictions import PredictionsError, read_predictions
from .recorder import recording, unanswered
from .runner import Reply
from .sources import Source


def record_predictions(path: Path, source: Source, folder: Path, model: str | None, pictures: int) -> None:
    """Store the file's replies as a run, with its missing, duplicate and unknown ids in the header."""
    replies, counts, contents = dict[str, Reply | None](), Counter[str](), blake2b(digest_size=8)
    for row_id, reply in read_predictions(path):
        replies[row_id] = reply or replies.get(row_id)
        counts[row_id] += 1
        contents.update(ascii((row_id, reply and asdict(reply))).encode())
    if not replies:
        raise PredictionsError(f"{path} holds no predictions; write one for each row, with its `id` and `response`.")
    positions, missing = {}, []
    for position, row_id in enumerate(tqdm(source.ids(), "Listing ids", source.size, delay=3, leave=False)):
        if row_id.lower() in replies:
            positions[row_id.lower()] = position
        else:
            missing.append(row_id)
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
                recorder.add(reply.answering(record) if reply else replace(record, error="The response is null."))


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
