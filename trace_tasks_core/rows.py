"""Turns a question into a row: its picture, prompts, annotation and trace."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from . import options
from .annotations import FRAMES, Item, project, split_type
from .answers import answer_text
from .draw import Canvas, Look
from .errors import DefinitionError, OptionError
from .framing import framed
from .framing import look_of as look_of
from .notebook import ShownRow
from .params import checked_params
from .phrases import listing
from .prompts import write_prompts
from .rationales import grounded_rationale, is_grounded, true_of
from .rationales import rationale as rationale
from .registry import get_task, wording_of
from .reply_formats import JSON, REPLY_FORMATS, final_reply
from .sampling import Question, pose, twin_of
from .schema import TRACE_COLUMNS, task_codecs
from .small_text import warn_of_row, without_notice
from .stated_answers import stated_answer
from .stored_truth import GROUND_TRUTH_VERSION as GROUND_TRUTH_VERSION
from .stored_truth import stored_truth
from .task import Task

Row = dict[str, Any]

_OPTIONAL_COLUMNS = ("description", "reply_format", "max_pixels")
_dump = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def annotation_items(question: Question, canvas: Canvas) -> list[Item]:
    """The pixels of the things that the proof names."""
    task, proof = question.task, question.solution.proof
    shape, container = split_type(task.annotation_type)
    if isinstance(proof, str) != (not container) or isinstance(proof, Mapping) != (container == "map"):
        raise DefinitionError(f"{task.task_id} returned the proof {proof!r}, which is not a {task.annotation_type}.")
    return [Item(role=role, coords=canvas.locate(name, shape)) for role, name in question.evidence]


def execution_trace(question: Question, look: Look) -> dict[str, Any]:
    """The task's trace as plain values, and the value of each look axis."""
    task = question.task
    trace = task.trace(question.state, question.query, question.solution)
    return {**task_codecs(type(task))[0].encode(trace), **look.axes}


def row_id(question: Question) -> str:
    """`<task_id>.<query_id>.<level>.<instance_seed>`, then `.twin` for a twin."""
    twin = ".twin" if question.twin else ""
    return f"{question.task.task_id}.{question.query}.{question.level}.{question.instance_seed}{twin}"


def make_row(
    question: Question,
    mode: str = "answer_and_annotation",
    coords: str = "pixel",
    trace: str = "nested",
    *,
    encoded: bool = False,
    grounded: bool = False,
    described: bool = False,
    reply_format: str = JSON,
    max_pixels: int | None = None,
) -> Row:
    """The whole row. Its image is `{"bytes": png, "path": None}` if `encoded`, and a PIL image otherwise."""
    task, state, solution = question.task, question.state, question.solution
    look = look_of(question)
    canvas = framed(question, task.draw(state, look), max_pixels)
    size, kind = (canvas.width, canvas.height), task.annotation_type
    items = annotation_items(question, canvas)
    projected = project(kind, items, coords, *size)
    prompts = write_prompts(wording_of(task), question, coords, reply_format, min(size) if coords == "pixel" else None)
    stated = stated_answer(question, canvas, coords)
    answer = {"type": task.answer_type, "value": answer_text(stated)}
    annotation = {"type": kind, "items": items}
    target = {"answer": stated} | ({} if mode == "answer_only" else {"annotation": projected})
    ground_truth = stored_truth(question, canvas, items, mode, coords, reply_format)
    _, map_codec = task_codecs(type(task))
    traces = (
        execution_trace(question, look),
        map_codec.encode(task.render_map(state, solution, canvas)),
        {"type": kind, kind: projected, f"pixel_{kind}": project(kind, items, "pixel", *size)},
    )
    return {
        "id": row_id(question),
        "task_id": task.task_id,
        "query_id": question.query,
        "domain": task.scene.domain,
        "scene_id": task.scene.scene_id,
        "reasoning_families": list(task.reasoning),
        "instance_seed": question.instance_seed,
        "level": question.level,
        "twin": question.twin,
        "params": _dump(question.params),
        "task_version": task.version,
        "content_key": question.content_key,
        "image": {"bytes": canvas.png(), "path": None} if encoded else canvas.image(),
        "width": canvas.width,
        "height": canvas.height,
        "mode": mode,
        "coords": coords,
        "prompt": prompts[mode],
        "prompts": prompts,
        "answer_gt": answer,
        "annotation_gt": annotation,
        "target": final_reply(target, reply_format),
        "rationale": true_of(canvas, (grounded_rationale if grounded else rationale)(question, canvas, coords)),
        "ground_truth": _dump(ground_truth),
        **dict(zip(TRACE_COLUMNS, traces if trace == "nested" else map(_dump, traces), strict=True)),
        **({"description": true_of(canvas, task.in_words(state))} if described else {}),
        **({"reply_format": reply_format} if reply_format != JSON else {}),
        **({"max_pixels": max_pixels} if max_pixels else {}),
    }


def check_described(tasks: Iterable[Task[Any]]) -> None:
    """Refuse `describe=True` for a scene that cannot put its picture into words."""
    if mute := sorted({f"{task.scene.domain}__{task.scene.scene_id}" for task in tasks if not task.described}):
        named = listing(mute if len(mute) <= 3 else [*mute[:2], f"{len(mute) - 2} more scenes"])
        raise OptionError(
            f"describe=True needs a description of each scene, and there is none for {named}. Drop it, or choose "
            "tasks whose record in list_tasks() is `described`."
        )


def generate(
    task_id: str,
    instance_seed: int,
    *,
    query_id: str | None = None,
    level: int | None = None,
    params: Mapping[str, Any] | None = None,
    mode: str | None = None,
    coords: str = "pixel",
    twin: bool = False,
    trace: str = "nested",
    rationale: str = "plain",
    describe: bool = False,
    reply_format: str = JSON,
    degradation: str | None = None,
    max_pixels: int | None = None,
) -> Row:
    """One row, whose `image` is a PIL image. The seed picks the query, and a level up to 5, unless they are given."""
    task = get_task(task_id)
    reply_format = options.one_of("reply_format", reply_format, REPLY_FORMATS)
    mode, coords = options.mode_for(mode, reply_format), options.one_of("coords", coords, FRAMES)
    grounded = options.one_of("rationale", rationale, options.RATIONALES) == "grounded"
    max_pixels = options.pixel_budget(max_pixels)
    if options.switch("describe", describe):
        check_described([task])
    question = pose(
        task,
        options.instance_seed(instance_seed),
        None if query_id is None else options.one_of("query_id", query_id, task.queries),
        None if level is None else options.whole(f"The level of {task_id}", level, 1, task.top_level),
        checked_params([task], options.with_degradation(options.param_dict(params), degradation))[task_id],
    )
    trace = options.one_of("trace", trace, options.TRACE_FORMS)
    question = twin_of(question) if twin else question
    row = make_row(
        question, mode, coords, trace, grounded=grounded, described=describe, reply_format=reply_format,
        max_pixels=max_pixels,
    )  # fmt: skip
    if max_pixels:
        warn_of_row(question, max_pixels)
    return ShownRow(row)


def replay(row: Mapping[str, Any]) -> Row:
    """The same row again, from its own columns. Its wording and traces are those of the installed edition."""
    needed = ("task_id", "instance_seed", "query_id", "level", "params", "mode", "coords", "twin", "task_version")
    if missing := [name for name in needed if name not in row]:
        raise OptionError(f"Cannot replay a row without {listing(missing)}; keep the columns {listing(needed)}.")
    version = get_task(row["task_id"]).version
    if row["task_version"] != version:
        raise OptionError(
            f"This row was made by version {row['task_version']} of {row['task_id']}, and version {version} is "
            "installed. Install the release that made it to replay it; it can still be scored."
        )
    # In a table that joins datasets, a row lacks the others' columns as None, or as NaN.
    given = {name: row[name] for name in _OPTIONAL_COLUMNS if name in row and row[name] and row[name] == row[name]}
    truth = json.loads(row["ground_truth"]) if isinstance(row.get("ground_truth"), str) else {}
    again = partial(
        generate,
        row["task_id"],
        row["instance_seed"],
        query_id=row["query_id"],
        level=row["level"],
        params=json.loads(row["params"]),
        mode=row["mode"],
        coords=row["coords"],
        twin=bool(row["twin"]),
        trace="json" if isinstance(row.get("execution_trace"), str) else "nested",
        describe="description" in given,
        reply_format=given.get("reply_format", truth.get("reply_format", JSON)),
        max_pixels=int(given["max_pixels"]) if "max_pixels" in given else None,
    )
    with without_notice():
        plain, stored = again(), row.get("rationale") or ""
        if "max_pixels" not in given and any(row.get(side, plain[side]) < plain[side] for side in ("width", "height")):
            raise OptionError("Cannot replay a row that was scaled down without its column max_pixels; keep it.")
        # No column records the form of the rationale, so the rationale itself has to show it.
        return again(rationale="grounded") if stored != plain["rationale"] and is_grounded(stored) else plain
