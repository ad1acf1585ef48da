"""Evaluates a model on the stream, or scores replies that were made elsewhere."""

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from tqdm import tqdm

from trace_tasks_core.errors import OptionError
from trace_tasks_core.options import switch, whole
from trace_tasks_core.phrases import listing
from trace_tasks_core.rows import Row

from ..report import Report, checked_examples, report_run
from ..report.page import EXAMPLES
from ..report.runs import HEADER, MAX_SAMPLES, Run
from .in_words import text_prompt
from .offline import record_predictions
from .pictures import keep_chosen_pictures
from .recorder import Recorder, recording
from .replies import Ask, Reply
from .resizing import Resized, resizing_for
from .runner import ask_all
from .server import Server
from .sources import Source, in_every_order, open_source

__all__ = ["Reply", "Report", "evaluate", "run_model", "score_predictions", "text_prompt"]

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
    samples: int = 1,
    text: bool = False,
    resized: Resized = None,
    **options: Any,
) -> Report:
    """Ask `predict` about each row of a config (by default `all`), and return the report.

    `predict` gets a row and returns the reply's text, or a `Reply`. The row's `image` is a PIL image, or None if
    `blind`. An exception fails that row alone. With `out`, the run and its reports are stored there, and the same
    call resumes it; `model` names it, and keeps two models' replies out of one folder. `data` is a built folder to
    read instead of generating rows, and `options` are the builder's.

    `predict` is called `samples` times for each row. With `text`, the `image` is None and the `prompt` describes it.
    `resized` is the size in whose pixels the model answers: `(width, height)`, or a rule such as `"max_side=768"`.
    """
    if not callable(predict):
        raise OptionError(f"predict must be a function from a row to the reply's text, not {predict!r}.")

    def ask(row: Row) -> Reply:
        reply = predict(
            deepcopy(row) | {"image": None if blind or text else Image.open(BytesIO(row["image"]["bytes"]))}
        )
        return reply if isinstance(reply, Reply) else Reply(reply)

    settings = {"model": model or getattr(predict, "__name__", type(predict).__name__), "blind": bool(blind)}
    source = open_source(name, split, data, options, checked_text(text, blind))
    return run_model(ask, settings, source, out, concurrency, examples, progress, samples=samples, resized=resized)


def run_model(
    ask: Ask,
    settings: Mapping[str, Any],
    source: Source,
    out: Folder,
    concurrency: int,
    examples: int = EXAMPLES,
    progress: bool = True,
    *,
    samples: int = 1,
    resized: Resized = None,
) -> Report:
    """Start or resume a run of the model that `settings` describe, and report on it."""
    concurrency = whole("concurrency", concurrency, 1, MAX_CONCURRENCY)
    samples = whole("samples", samples, 1, MAX_SAMPLES)
    if resizing := resizing_for(resized, {**settings, **source.settings}):
        settings = {**settings, "resized": str(resizing)}
    with _run_folder(out, examples) as (folder, pictures):
        stored = _settings_to_keep(folder)
        source = next(
            (one for one in in_every_order(source) if one.settings.get("order") == stored.get("order")), source
        )
        if isinstance(ask, Server):
            ask.fields.resume(stored.get("request"))
            settings = {**settings, "request": ask.fields.body}
        with recording(folder, {**settings, **source.settings}, source.size, pictures, samples=samples) as recorder:
            if isinstance(ask, Server):
                ask.fields.on_change = partial(_record_fields, recorder)
                _warn_of_alike_samples(ask, samples)
            ask_all(ask, source, recorder, concurrency, progress, resizing)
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
    samples: int = 1,
    text: bool = False,
    blind: bool = False,
    resized: Resized = None,
    **options: Any,
) -> Report:
    """Score a JSONL, JSON or CSV file of `id` and `response` against a config's rows, or a built folder's.

    It holds `samples` replies to each row. `text`, `blind` and `resized` say how they were made, as in `evaluate`.
    """
    samples, blind = whole("samples", samples, 1, MAX_SAMPLES), switch("blind", blind)
    source = open_source(name, split, data, options, checked_text(text, blind))
    with _run_folder(out, examples) as (folder, pictures):
        record_predictions(Path(path), source, folder, model, pictures, samples=samples, blind=blind, resized=resized)
        return report_run(folder, out, examples=examples)


def checked_text(text: bool, blind: bool) -> bool:
    """Whether the rows are to be put into words."""
    if switch("text", text) and blind:
        raise OptionError(
            "--text gives the picture in words and --blind gives nothing of it, so they cannot go together. "
            "Make a run with each, and compare them."
        )
    return bool(text)


def _warn_of_alike_samples(server: Server, samples: int) -> None:
    if samples > 1 and server.fields.greedy:
        warnings.warn(
            f"This run asks with {server.fields.greedy}, so a row's {samples} samples will be the same, or nearly. "
            "For samples that differ, start a run with a higher value, in another --out.",
            stacklevel=2,
        )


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
