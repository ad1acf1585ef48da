"""The example that ends a prompt is a reply that could be real, and says nothing of the truth."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
from core.test_prompts import bundle
from samples import questions

import trace_tasks_dataset as tt
from trace_tasks_core.draw import Box
from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.format_example import MOST_MARKS, format_example
from trace_tasks_core.prompts import load_bundle
from trace_tasks_core.registry import get_task, wording_of
from trace_tasks_core.sampling import pose
from trace_tasks_tools.audit import examples
from trace_tasks_tools.audit.examples import Reply, check_examples, contradictions
from trace_tasks_tools.audit.findings import TaskAudit

COUNT = "task_charts__heatmap__threshold_count"
LISTING = [task.task_id for task in tt.list_tasks() if task.annotation_type.endswith(("_set", "_sequence"))]
SAMPLED = list(enumerate([1, 1, 1, 1, 1, 1, 2, 2, 3, 3, 4, 5]))


def faults(task_id):
    task, result = get_task(task_id), TaskAudit(task_id)
    check_examples(result, [pose(task, seed, query, level) for query in task.queries for seed, level in SAMPLED])
    return result.lines()


@pytest.mark.parametrize("task_id", LISTING)
def test_every_example_has_as_many_marks_as_a_real_reply_would(task_id):
    assert faults(task_id) == []


def test_a_count_with_two_marks_whatever_its_answer_is_caught(monkeypatch):
    monkeypatch.setattr(examples, "wording_of", lambda task: replace(wording_of(task), marks={}))
    assert "and 2 marks, but real replies would have" in faults(COUNT)[0]


@pytest.mark.parametrize(
    ("real", "fitting", "contradicting"),
    [
        ([(1, 2), (2, 4), (5, 10)], (3, 6), (3, 3)),
        ([("ab", 3), ("abb", 4), ("babba", 6)], ("a", 2), ("abab", 4)),
        ([(["A", "B", "C"], 3)] * 2, (["C", "B", "A"], 3), (["C", "B", "A"], 2)),
        ([(7.5, 4), (3.25, 9)], (1.5, 5), (1.5, 2)),
        ([(16, 6), (30, 12), (22, 10)], (14, 8), (14, 7)),
        ([(5, 3), (9, 9), (16, 7)], (6, 4), (6, 8)),
        ([(4, 7), (5, 12), (3, 6), (4, 9)], (5, 8), (9, 8)),
        ([(1, 1), (2, 1), (3, 2), (7, 3)] * 10, (3, 2), (3, 1)),
    ],
)
def test_relations_are_read_from_real_replies(real, fitting, contradicting):
    real = [Reply(*reply) for reply in real]
    assert not list(contradictions(Reply(*fitting), real))
    assert list(contradictions(Reply(*contradicting), real))


@pytest.mark.parametrize("count", [1, 2, 9, 10, 25, MOST_MARKS])
def test_boxes_lie_apart_inside_the_smallest_canvas(count):
    _, annotation = format_example([3], next(questions(COUNT, 1)), count)
    boxes = [Box(*coords) for coords in annotation]
    assert len(boxes) == count
    assert all(Box(0, 0, 224, 224).holds(box) and min(box.width, box.height) > 10 for box in boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_hands_start_at_one_centre_and_end_apart():
    _, hands = format_example([3], next(questions("task_symbolic__clock__alarm_wait", 1)))
    starts, ends = zip(*hands.values(), strict=True)
    assert len(set(map(tuple, starts))) == 1
    assert len(set(map(tuple, starts + ends))) == 4


def test_the_example_does_not_follow_the_truth():
    first, *others = questions(COUNT, 6)
    assert len({other.solution.answer for other in others}) > 1
    swapped = [replace(first, state=other.state, solution=other.solution) for other in others]
    assert len({json.dumps(format_example([1, 2, 3, 4], question, "answer")) for question in swapped}) == 1


def test_a_bundle_without_marks_shows_two(tmp_path):
    (wording,) = load_bundle(bundle(tmp_path, examples=[5]))
    assert len(format_example(wording.examples, next(questions(COUNT, 1)), wording.marks.get("single"))[1]) == 2


@pytest.mark.parametrize("marks", ["count", "answer", -1, 1.5, True, [1], MOST_MARKS + 1, {"other": 2}])
def test_marks_that_cannot_be_shown_fail_when_the_bundle_loads(tmp_path, marks):
    with pytest.raises(DefinitionError, match=r'count has (the )?"marks"'):
        load_bundle(bundle(tmp_path, examples=[2, 2.5], marks=marks))


def test_marks_may_come_from_a_slot(monkeypatch):
    question = next(questions(COUNT, 1))
    with pytest.raises(DefinitionError, match='must return "marks"'):
        format_example([3], question, "{marks}")
    monkeypatch.setattr(type(question.task), "slots", lambda task, state: {"marks": 7})
    assert len(format_example([3], question, "{marks}")[1]) == 7


def test_marks_for_a_single_shape_are_refused():
    with pytest.raises(DefinitionError, match="no use"):
        format_example([3], next(questions("task_symbolic__clock__offset_readout", 1)), 2)


@pytest.mark.parametrize(("level", "letters"), [(1, "ABC"), (2, "ABCD"), (4, "ABCDE"), (5, "ABCDEF")])
def test_an_example_of_an_order_has_every_letter_of_the_picture(level, letters):
    for seed in range(3):
        prompt = tt.generate("task_symbolic__clock__time_order", seed, level=level)["prompt"]
        example = json.loads(prompt[prompt.rindex('{"answer"') :])
        assert (sorted(example["answer"]), len(example["annotation"])) == (list(letters), len(letters))


@pytest.mark.parametrize("objective", ["move_directions", "swapped_rows"])
def test_an_example_has_as_many_items_as_its_prompt_states(objective):
    task = get_task(f"task_perception__spot_the_difference__{objective}")
    listed = wording_of(task).examples
    for level in range(1, 11):
        question = pose(task, level, "single", level)
        answer, _ = format_example(listed, question, "answer")
        assert len(answer) == len(question.solution.answer)
    with pytest.raises(DefinitionError, match="add one that long"):
        format_example(listed[:1], question, "answer")


@pytest.mark.parametrize("own", [5, lambda self, words, padding: 9])
def test_another_packages_task_may_have_its_own_answer_length(monkeypatch, own):
    task = get_task("task_graph__binary_tree__traversal_order")
    question, listed = pose(task, 1), wording_of(task).examples
    before = format_example(listed, question, "answer")
    monkeypatch.setattr(type(task), "built_in", False)
    monkeypatch.setattr(type(task), "answer_length", own)
    assert format_example(listed, question, "answer") == before
