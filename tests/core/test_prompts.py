"""Bundles are checked when they load, and prompts vary without hinting."""

import json
from collections import Counter

import pytest
from samples import questions

from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.prompts import load_bundle, write_prompts
from trace_tasks_core.registry import wording_of

WORDINGS = [f"{opening} above {{limit}}?" for opening in ("How many", "Count those", "Which", "What is", "Any")]
SHARED = [f"{{largest|smallest}}: {wording}" for wording in WORDINGS]


def bundle(folder, encoding="utf-8", top=None, **changes):
    entry = {"slots": ["limit"], "queries": {"single": WORDINGS}, "answer_hint": "a", "annotation_hint": "b", **changes}
    entry = {key: value for key, value in entry.items() if value is not None}
    content = {"scene_key": "dots", "object_description": "dots", "tasks": {"count": entry}, **(top or {})}
    path = folder / "dots_v1.json"
    path.write_text(json.dumps(content, indent=1), encoding=encoding, newline="\r\n")
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bundle_loads_however_it_was_saved(tmp_path, encoding):
    (wording,) = load_bundle(bundle(tmp_path, encoding))
    assert (wording.objective, wording.queries) == ("count", {"single": WORDINGS})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"queries": {"single": [*WORDINGS, "How many are above?"]}}, r"lacks the slot \{limit\}"),
        ({"queries": {"single": [*WORDINGS, "{limit} or {limt}?"]}}, r"uses the slot \{limt\}"),
        ({"queries": {"single": WORDINGS[:4] * 2}}, "at least 5 different"),
        ({"queries": ["largest_rise", "smallest_rise"], "wordings": SHARED}, "opposite of 'smallest'"),
        ({"queries": ["largest_bar", "largest_dot"], "wordings": SHARED}, "would read the same"),
        ({"answer_hint": None}, "lacks the key 'answer_hint'"),
        ({"top": {"openings": ["A picture."]}}, r"lacks the slot \{object_description\}"),
        ({"top": {"output": {"answer_only": "{answer_hint}"}}}, r"lacks the slot \{json_example_answer_only\}"),
    ],
)
def test_a_broken_bundle_fails_when_it_loads(tmp_path, changes, message):
    with pytest.raises(DefinitionError, match=message):
        load_bundle(bundle(tmp_path, **changes))


def test_a_description_fills_its_slots_and_keeps_its_other_braces(tmp_path):
    (wording,) = load_bundle(bundle(tmp_path, object_description="the set {1, 2} and {dots} up to {limit} }"))
    assert all("the set {1, 2} and {dots} up to 7 }" in opening.format(limit=7) for opening in wording.openings)


def test_the_example_is_right_only_by_chance_and_wordings_vary():
    hits, openings = 0, Counter()
    for question in questions("task_symbolic__clock__sequence_completion_label", 1000, level=3):
        prompt = write_prompts(wording_of(question.task), question, "pixel")["answer_only"]
        hits += json.loads(prompt.rpartition("): ")[2])["answer"] == question.solution.answer
        openings[prompt.splitlines()[0]] += 1
    assert 200 < hits < 300
    assert len(openings) == 25


def test_the_prompt_names_its_frame():
    (question,) = questions("task_symbolic__clock__offset_readout", 1)
    pixel, flipped = (write_prompts(wording_of(question.task), question, frame) for frame in ("pixel", "norm1000_yx"))
    assert "[x0, y0, x1, y1]" in pixel["answer_and_annotation"] and "pixels" in pixel["answer_and_annotation"]
    assert "[y0, x0, y1, x1]" in flipped["answer_and_annotation"] and "1000" in flipped["answer_and_annotation"]
    assert "annotation" not in pixel["answer_only"]


def test_a_note_is_said_only_where_the_question_needs_it(monkeypatch):
    table = "task_charts__table__filtered_sum"
    (plain,), (coded,) = questions(table, 1, level=6), questions(table, 1, level=7)
    said = [write_prompts(wording_of(one.task), one, "pixel")["answer_only"] for one in (plain, coded)]
    assert ["the key under the table" in prompt for prompt in said] == [False, True]
    monkeypatch.setattr(type(plain.task), "prompt_notes", lambda self, state: ["upside_down"])
    with pytest.raises(DefinitionError, match="asks for the note 'upside_down'"):
        write_prompts(wording_of(plain.task), plain, "pixel")
