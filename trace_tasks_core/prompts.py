"""Prompt bundles: load them, check their slots, fill them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from itertools import combinations
from pathlib import Path
from string import Formatter
from typing import Any

from .annotations import split_type
from .answers import answer_text
from .directions import worded_for
from .errors import DefinitionError
from .format_example import Marks, checked_marks, format_example
from .judging import may_be_absent
from .question import Question
from .reply_formats import ANSWER_ALONE, JSON, NONE, TAGS, final_reply, worked_reply

MIN_WORDINGS = 5

_OUTPUT_SLOTS = {
    "answer_only": {"json_output_contract_answer_only", "answer_hint", "json_example_answer_only"},
    "answer_and_annotation": {"json_output_contract", "annotation_hint", "answer_hint", "json_example"},
}


@dataclass(frozen=True)
class Wording:
    """One task's entry in a bundle."""

    bundle: str
    scene_key: str
    task_key: str
    objective: str
    openings: Sequence[str]
    rules: str
    queries: Mapping[str, Sequence[str]]
    output: Mapping[str, str]
    answer_hint: str
    annotation_hint: str
    examples: Sequence[Any]
    marks: Mapping[str, Marks] = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)
    first_step: bool = False
    hint_needed: bool = False
    """Whether the question alone leaves open how its answer is written, so that even a bare one has the hint."""


def package_folder(name: str) -> Path:
    """Where an installed package's files are."""
    return Path(next(iter(import_module(name).__path__)))


@cache
def _shared() -> Any:
    return json.loads((package_folder("trace_tasks_prompts") / "output_v1.json").read_bytes())


@cache
def load_bundle(path: Path) -> tuple[Wording, ...]:
    """Every entry of a bundle file. A missing or unknown slot fails here, before any row is made."""
    try:
        bundle = json.loads(path.read_bytes())
        return tuple(_entry(path.stem, bundle, key, entry) for key, entry in bundle["tasks"].items())
    except KeyError as error:
        raise DefinitionError(f"Prompt bundle {path} lacks the key {error}; add it.") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise DefinitionError(f"Prompt bundle {path}: {error}") from error


def _slots(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def _check(template: str, required: set[str], where: str, rules: str = "") -> None:
    used = _slots(template) | _slots(rules)
    if required - used:
        raise ValueError(f"{where} lacks the slot {{{min(required - used)}}}; add it to {template!r}.")
    if used - required:
        raise ValueError(f'{where} uses the slot {{{min(used - required)}}}; list it under "slots" or remove it.')


def _with_slots(description: str, declared: Any) -> str:
    """A description as a template. Braces that name no declared slot are its own text, as in `the set {1, 2}`."""
    template = description.replace("{", "{{").replace("}", "}}")
    for name in set().union(*declared.values()) if isinstance(declared, dict) else declared:
        template = template.replace("{{" + name + "}}", "{" + name + "}")
    return template


def _by_query(entry: Any) -> dict[str, Any]:
    """Each query's wordings. Those given in a list, or as null, share the entry's, and differ in direction alone."""
    queries = entry["queries"] if isinstance(entry["queries"], dict) else dict.fromkeys(entry["queries"])
    named = entry.get("query_ids", {})

    def shared(query: str) -> list[str]:
        return [worded_for(wording, named.get(query, query)) for wording in entry["wordings"]]

    settled = {query: shared(query) for query, own in queries.items() if own is None}
    for first, second in combinations(settled, 2):
        if settled[first] == settled[second]:
            raise ValueError(f"The queries {first!r} and {second!r} would read the same; give one wordings of its own.")
    return {**queries, **settled}


def _entry(name: str, bundle: Any, key: str, entry: Any) -> Wording:
    openings = bundle.get("openings", _shared()["openings"])
    for opening in openings:
        _check(opening, {"object_description"}, "an opening")
    output = bundle.get("output", _shared()["output"])
    for mode, required in _OUTPUT_SLOTS.items():
        _check(output[mode], required, f"the {mode} output")
    rules = " ".join(part for part in (bundle.get("rules"), entry.get("rules")) if part)
    declared, queries = entry.get("slots", []), {}
    description = _with_slots(entry.get("object_description") or bundle["object_description"], declared)
    preamble = f"{description} {rules}"
    for query, wordings in _by_query(entry).items():
        if isinstance(wordings, str) or len(set(wordings)) < MIN_WORDINGS:
            raise ValueError(f"{key}.{query} needs a list of at least {MIN_WORDINGS} different wordings.")
        for wording in wordings:
            slots = declared[query] if isinstance(declared, dict) else declared
            _check(wording, set(slots), f"{key}.{query}", preamble)
        queries[entry.get("query_ids", {}).get(query, query)] = wordings
    return Wording(
        bundle=name,
        scene_key=bundle["scene_key"],
        task_key=key,
        objective=entry.get("objective", key),
        openings=[opening.format(object_description=description) for opening in openings],
        rules=rules,
        queries=queries,
        output=output,
        answer_hint=entry["answer_hint"],
        annotation_hint=entry["annotation_hint"],
        examples=entry.get("examples", ()),
        marks=checked_marks(entry.get("marks"), entry.get("examples", ()), list(queries), key),
        notes={**bundle.get("notes", {}), **entry.get("notes", {})},
        first_step=entry.get("first_step", False),
        hint_needed=entry.get("hint_needed", False),
    )


def question_text(wording: Wording, question: Question) -> str:
    """The scene, the rules and the question, without the part on how to reply."""
    rng, task = question.stream("wording"), question.task
    opening, asked = rng.pick(wording.openings), rng.pick(wording.queries[question.query])
    notes = task.prompt_notes(question.state)
    if unwritten := [name for name in notes if name not in wording.notes]:
        raise DefinitionError(f'{task.task_id} asks for the note {unwritten[0]!r}; add it to "notes" in its bundle.')
    parts = [opening, wording.rules, *(wording.notes[name] for name in notes), asked]
    try:
        text = " ".join(filter(None, parts)).strip().format_map(task.slots(question.state))
    except KeyError as error:
        raise DefinitionError(f"{task.task_id} has no value for the slot {error}; return it from slots().") from error
    if question.tolerance:
        text += " " + _shared()["tolerance"].format(tolerance=answer_text(question.tolerance))
    return text


def _answer_form(question: Question, frame: str, reply_format: str) -> list[str]:
    """The sentences on how to write a set, a point or a plan. Even a bare question needs them."""
    forms, kind = _shared()["answer_forms"], question.task.answer_type
    if kind == "set":
        return [forms["set_in_text" if reply_format in ANSWER_ALONE else "set"]]
    if kind == "point":
        first, second = "yx" if frame == "norm1000_yx" else "xy"
        absent = [forms["absent"]] if may_be_absent(question) else []
        return [forms["point"].format(a=first, b=second), *absent, _shared()["frames"][frame]]
    if machine := question.machine:
        return [forms["machines"][machine.kind].format(limit=machine.limit), forms["plan"]]
    return []


def write_prompts(
    wording: Wording, question: Question, frame: str, reply_format: str = JSON, side: int | None = None
) -> dict[str, str]:
    """The prompt for each mode. A format with no room for an annotation has the same one for both.

    The example's coordinates stay under `side`, which matters where a picture is smaller than any canvas.
    """
    text = question_text(wording, question)
    if reply_format == NONE:
        hint = _shared()["bare_hint"].format(hint=wording.answer_hint)
        parts = [text, *([hint] if wording.hint_needed else []), *_answer_form(question, frame, reply_format)]
        return dict.fromkeys(_OUTPUT_SLOTS, " ".join(parts))
    slots = _output_slots(wording, question, frame, reply_format, side)
    prompts = {mode: f"{text}\n\n{wording.output[mode].format_map(slots)}" for mode in _OUTPUT_SLOTS}
    return dict.fromkeys(prompts, prompts["answer_only"]) if reply_format in ANSWER_ALONE else prompts


def _output_slots(
    wording: Wording, question: Question, frame: str, reply_format: str, side: int | None
) -> dict[str, str]:
    """The parts on how to reply. The example is drawn from the wording stream, so it says nothing of the truth."""
    shared = _shared() | _shared()["reply_formats"].get(reply_format, {})
    answer, annotation = format_example(wording.examples, question, wording.marks.get(question.query), side)
    shape, container = split_type(question.task.annotation_type)
    x, y = "yx" if frame == "norm1000_yx" else "xy"
    form = shared["containers"][container or "one"].format(**shared["shapes"][shape]).format(a=x, b=y)

    answer_hint = shared["answer_hint"].format(hint=wording.answer_hint)
    answer_form, frame_text = _answer_form(question, frame, reply_format), shared["frames"][frame]

    def example(**fields: Any) -> str:
        reply = final_reply(fields, reply_format)
        return worked_reply(shared["example_thought"], reply) if reply_format == TAGS else reply

    return {
        "json_output_contract_answer_only": shared["json_output_contract_answer_only"],
        "json_output_contract": shared["json_output_contract"],
        "answer_hint": " ".join([answer_hint, *answer_form]),
        "annotation_hint": shared["annotation_hint"]
        .format(hint=wording.annotation_hint, form=form, frame="" if frame_text in answer_form else frame_text)
        .rstrip(),
        "json_example_answer_only": example(answer=answer),
        "json_example": example(answer=answer, annotation=annotation),
    }
