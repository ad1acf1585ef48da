"""Scores a predictions file, by making a run of it."""

import warnings
from collections.abc import Container, Iterable
from dataclasses import asdict, replace
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from trace_tasks_core.registry import id_parts, task_ids
from trace_tasks_core.splits import seed_split

from ..report.runs import HEADER, Record, Run, read_header
from ..report.tables import some
from .numbering import numbered
from .pictures import keep_chosen_pictures
from .predictions import Prediction, PredictionsError, read_samples
from .recorder import recording, unanswered
from .replies import Reply
from .resizing import Resized, resizing_for
from .sources import Source, in_every_order


def record_predictions(
    path: Path,
    source: Source,
    folder: Path,
    model: str | None,
    pictures: int,
    *,
    samples: int = 1,
    blind: bool = False,
    resized: Resized = None,
) -> None:
    """Store the file's replies as a run, with the ids that do not fit in the header."""
    labels: dict[str, Any] = {"model": model or path.name, **({"blind": True} if blind else {})}
    if resizing := resizing_for(resized, labels | source.settings):
        labels["resized"] = str(resizing)
    predictions = list(read_samples(path, samples))
    found = numbered(predictions, samples)
    replies = found.replies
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
        "duplicate": found.duplicate,
        "unknown": [row_id for row_id in replies if row_id not in positions],
    }
    if samples > 1:
        problems["too_many"] = [row_id for row_id in found.too_many if row_id in positions]
        problems["too_few"] = [row_id for row_id in found.too_few if row_id in positions]
    settings = {**labels, **source.settings, "predictions_digest": _digest(predictions, samples)}
    with recording(folder, settings, source.size, pictures, samples=samples, predictions=problems) as recorder:
        _warn_of_later_tokens(recorder.before, predictions)
        for kept, (row_id, position) in enumerate(tqdm(positions.items(), "Scoring", delay=3, leave=False)):
            if lacking := [sample for sample in replies[row_id] if not recorder.before.asked(position, sample)]:
                row = source.row(position)
                recorder.keep_picture(position, row, rank=kept)
                record = unanswered(position, row, resizing)
                recorder.add(*(_with(replies[row_id][sample], replace(record, sample=sample)) for sample in lacking))
        keep_chosen_pictures(folder, source, pictures)


def _warn_of_later_tokens(run: Run, predictions: Iterable[Prediction]) -> None:
    """Token counts are no part of a file's digest, and a stored reply is never rewritten."""
    if run.replies and any(one.reply and one.reply.usage for one in predictions) and not any(one.usage for one in run):
        warnings.warn(
            f"{run.folder} already holds these replies without their token counts. To count them, choose a new --out.",
            stacklevel=2,
        )


def _with(reply: Reply | None, record: Record) -> Record:
    return reply.answering(record) if reply else replace(record, error="The response is null, or a filter withheld it.")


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


def _digest(predictions: Iterable[Prediction], samples: int) -> str:
    """It differs for another number of samples, which gives other replies of the same file their places."""
    contents = blake2b(digest_size=8)
    for row_id, reply, number in predictions:
        place = (number, samples) if samples > 1 else ()
        contents.update(ascii((row_id, reply and _digested(reply), *place)).encode())
    return contents.hexdigest()


def _digested(reply: Reply) -> dict[str, Any]:
    """Older runs read no token counts, and those of version 1 no thinking. Their files keep their digests."""
    fields: dict[str, Any] = asdict(reply) | {"usage": {}}
    return {name: value for name, value in fields.items() if value or name != "reasoning"}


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
