"""The words by which the index finds a task. `search.js` brings them and the typed words to one form."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from trace_tasks_core.prompts import Wording
from trace_tasks_core.registry import TaskRecord

from .subjects import subject_words

_SLOT = re.compile(r"\{\w*\}")
_WORD = re.compile(r"\w+")


class Keywords(NamedTuple):
    """A search uses `further` only when `main` finds no task, as prompts mention much in passing."""

    main: str
    further: str


def keywords(record: TaskRecord, wording: Wording | None = None) -> Keywords:
    """First a task's names, rule, types, subjects and what it draws; further, its prompts and level params."""
    name = record.task_id.removeprefix("task_")
    picture = drawn(wording) if wording else ""
    # Run together, so that a search for "maps" does not find every `bbox_map`.
    types = [record.annotation_type.partition("_")[0], record.annotation_type.replace("_", ""), record.answer_type]
    queries = [query for query in record.query_ids if query != "single"]
    main = [name, record.rule, picture, *queries, *record.reasoning_families, *types]
    main += record.params.get("scene_variant", ())
    main += subject_words(" ".join([name, picture, record.answer_type, *record.reasoning_families]))
    further = list(record.levels)
    if wording:
        questions = [question for questions in wording.queries.values() for question in questions]
        further += [wording.rules, *wording.notes.values(), *questions]
    return Keywords(" ".join(map(str, main)), _once_each(further))


def drawn(wording: Wording) -> str:
    """What the picture shows: the words that all the prompt's openings share."""
    first, *others = (_WORD.findall(_SLOT.sub(" ", opening)) for opening in wording.openings)
    return " ".join(word for word in first if all(word in other for other in others))


def _once_each(texts: Iterable[str]) -> str:
    return " ".join(dict.fromkeys(_WORD.findall(_SLOT.sub(" ", " ".join(texts)).lower())))
