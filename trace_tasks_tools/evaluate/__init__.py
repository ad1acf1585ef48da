"""Evaluates a model on the stream, or scores replies that were made elsewhere."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from tqdm import tqdm

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import whole
from trace_tasks_core.phrases import listing
from trace_tasks_core.rows import Row

from ..report import Report, checked_examples, report_run
from ..report.page import EXAMPLES
from ..report.runs import HEADER, Run
from .offline import record_predictions
from .pictures import keep_chosen_pictures
from .recorder import Recorder, recording
from .runner import Ask, Reply, ask_all
from .server import Server
from .sources import Source, in_every_order, open_source

__all__ = ["Reply", "Report", "evaluate", "run_model", "score_predictions"]

MAX_CONCURRENCY = 1024

Folder = str | os.PathLike[str] | None


def evaluate(
    predict: Callable[[Row], str | Reply],
    name: str | None = None,
    *,
    split: str = "test",
    out: Folder = None,
    model: str | None = None,
    blind: bool = False,
    concurrency: int = 1,
    data: Folder = None,
    examples: int = EXAMPLES,
    progress: bool = True,
    **options: Any,
) -> Report:
    """Ask `predict` about each row of a config (by default `all`), and return the report.

    `predict` gets a row and returns the reply's text, or a `Reply`. The row's `image` is a PIL image, or None if
    `blind`. An exception fails that row alone. With `out`, the run and its reports are stored there, and the same
    call resumes it; `model` names it, and keeps two models' replies out of one folder. `data` is a built folder to
    read instead of generating rows, and `options` are the builder's.
    """
    if not callable(predict):
        raise OptionError(f"predict must be a function from a row to the reply's text, not {predict!r}.")

    def ask(row: Row) -> Reply:
        reply = predict({**row, "image": None if blind else Image.open(BytesIO(row["image"]["bytes"]))})
        return reply if isinstance(reply, Reply) else Reply(reply)

    settings = {"model": model or getattr(predict, "__name__", type(predict).__name__), "blind": bool(blind)}
    return run_model(ask, settings, open_source(name, split, data, options), out, concurrency, examples, progress)


def run_model(
    ask: Ask,
    settings: Mapping[str, Any],
    source: Source,
    out: Folder,
    concurrency: int,
    examples: int = EXAMPLES,
    progress: bool = True,
) -> Report:
    """Start or resume a run of the model that `settings` describe, and report on it."""
    concurrency = whole("concurrency", concurrency, 1, MAX_CONCURRENCY)
    with _run_folder(out, examples) as (folder, pictures):
        stored = _settings_to_keep(folder)
        source = next(
            (one for one in in_every_order(source) if one.settings.get("order") == stored.get("order")), source
        )
        if isinstance(ask, Server):
            ask.fields.resume(stored.get("request"))
            settings = {**settings, "request": ask.fields.body}
        with recording(folder, {**settings, **source.settings}, source.size, pictures) as recorder:
            if isinstance(ask, Server):
                ask.fields.on_change = partial(_record_fields, recorder)
            ask_all(ask, source, recorder, concurrency, progress)
            keep_chosen_pictures(folder, source, pictures)
        return report_run(folder, out, examples=examples)


def score_predictions(
    path: str | os.PathLike[str],
    name: str | None = None,
    *,
    split: str = "test",
    out: Folder = None,
    model: str | None = None,
    data: Folder = None,
    examples: int = EXAMPLES,
    **options: Any,
) -> Report:
    """Score a JSONL, JSON or CSV file of `id` and `response` against a config's rows, or a built folder's."""
    source = open_source(name, split, data, options)
    with _run_folder(out, examples) as (folder, pictures):
        record_predictions(Path(path), source, folder, model, pictures)
        return report_run(folder, out, examples=examples)


def _settings_to_keep(folder: Path) -> dict[str, Any]:
    """The settings of the run in the folder, if it has a reply."""
    return run.settings if (folder / HEADER).is_file() and (run := Run(folder)).answered else {}


def _record_fields(recorder: Recorder, sent: Mapping[str, Any]) -> None:
    refused = [name for name in recorder.before.settings["request"] if name not in sent]
    recorder.amend(request=sent)
    tqdm.write(f"The server refuses {listing(refused)}, so each request carries {json.dumps(sent)}.", sys.stderr)


@contextmanager
def _run_folder(out: Folder, examples: int) -> Iterator[tuple[Path, int]]:
    """The folder, and how many pictures to keep in it. Without `out` there is no page, so none are."""
    pictures = checked_examples(examples)
    if out is not None:
        yield Path(out), pictures
    else:
        with TemporaryDirectory(prefix="trace-tasks-") as scratch:
            yield Path(scratch), 0
