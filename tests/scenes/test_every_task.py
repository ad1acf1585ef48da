"""What every task in the registry must meet. A new task gets these tests by existing."""

import json
import re
from fractions import Fraction
from importlib import import_module
from io import BytesIO

import pyarrow as pa
import pytest
from PIL import Image
from samples import questions, trace_of

from trace_tasks_core.annotations import FRAMES, MODES
from trace_tasks_core.draw.look import look_axes
from trace_tasks_core.legibility import inspect
from trace_tasks_core.plan import Plan
from trace_tasks_core.registry import describe, get_task, id_parts, task_ids
from trace_tasks_core.rows import generate, look_of, make_row, rationale, replay
from trace_tasks_core.sampling import pose, twin_of
from trace_tasks_core.scoring import score

pytestmark = pytest.mark.parametrize("task_id", task_ids())

ANSWER_CLASSES = {"integer": int, "number": int | float, "fraction": Fraction, "ordered_list": tuple}


def arrow_type(spec):
    if isinstance(spec, dict):
        return pa.struct({name: arrow_type(part) for name, part in spec.items()})
    if isinstance(spec, list):
        return pa.list_(arrow_type(spec[0]))
    return pa.struct({"bytes": pa.binary(), "path": pa.string()}) if spec == "image" else pa.type_for_alias(spec)


def test_an_independent_solver_finds_the_same_answer_and_proof(task_id):
    domain, scene, objective = id_parts(task_id)
    solver = getattr(import_module(f"scenes.{domain}.{scene}.solvers"), objective)
    task = get_task(task_id)
    sample = list(questions(task_id, 100))
    for question in sample + [twin_of(question) for question in sample[:10]]:
        answer, proof = solver(trace_of(question), question.query)
        solution, where = question.solution, (question.instance_seed, question.query, question.level)
        assert answer == solution.answer, where
        assert isinstance(solution.answer, ANSWER_CLASSES.get(task.answer_type, str))
        if task.annotation_type.endswith("_set"):
            assert sorted(proof) == sorted(solution.proof), where
        elif task.annotation_type.endswith("_sequence"):
            assert list(proof) == list(solution.proof), where
        else:
            assert proof == solution.proof, where


def test_pictures_are_legible_and_annotations_lie_on_what_was_drawn(task_id):
    for question in questions(task_id, 15):
        assert inspect(question).faults == [], (question.instance_seed, question.query, question.level)


def test_rows_replay_and_survive_arrow_unchanged(task_id):
    plan = Plan(task_id, seed=3, coords="norm1000_yx")
    rows = [plan.row(split, index) for index, split in enumerate(("train", "validation", "test"))]
    assert pa.array(rows, arrow_type(plan.spec)).to_pylist() == rows
    for row in rows:
        again = replay(row)
        assert again.pop("image").tobytes() == Image.open(BytesIO(row.pop("image")["bytes"])).tobytes()
        assert again == row


def test_a_changed_look_changes_no_question(task_id):
    task = get_task(task_id)
    first = generate(task_id, 11)
    axes = look_axes(task.scene)
    other = {name: values[values.index(first["execution_trace"][name]) - 1] for name, values in axes.items()}
    second = generate(task_id, 11, params=other)
    assert second["image"].tobytes() != first["image"].tobytes()
    assert {name: second["execution_trace"][name] for name in axes} == other
    for column in ("prompt", "answer_gt", "content_key", "rationale"):
        assert second[column] == first[column]


def test_twins_share_prompt_look_and_options_and_differ_in_answer(task_id):
    for question in questions(task_id, 5):
        twin = twin_of(question)
        first, second = make_row(question), make_row(twin)
        assert second["answer_gt"] != first["answer_gt"]
        assert score(second["target"], first).status == score(first["target"], second).status == "wrong"
        assert second["image"].tobytes() != first["image"].tobytes()
        assert (second["prompt"], second["image"].size) == (first["prompt"], first["image"].size)
        assert look_of(twin).axes == look_of(question).axes
        assert question.task.options(twin.state) == question.task.options(question.state)


def test_the_target_earns_full_reward_and_the_example_parses(task_id):
    forms = [(mode, frame) for mode in MODES for frame in FRAMES]
    for question, (mode, frame) in zip(questions(task_id, len(forms)), forms, strict=True):
        row = make_row(question, mode, frame, encoded=True)
        result = score(row["target"], row)
        assert (result.reward, result.format_ok) == (1.0, True), row["target"]
        assert score(f"{row['rationale']}\n{row['target']}", row, strict=True).reward == 1.0
        assert score(row["rationale"], row).answer_correct, row["rationale"]
        example = row["prompt"].rpartition("made up): ")[2]
        assert list(json.loads(example)) == list(json.loads(row["target"]))
        assert score(example, row).format_ok, example


def test_the_rule_and_the_rationale_are_sentences(task_id):
    assert re.fullmatch(r"[A-Z].{20,}\.", describe(get_task(task_id)).rule)
    for question in questions(task_id, 25):
        assert question.solution.steps
        assert all(re.fullmatch(r"\S.*[.!]", step) for step in question.solution.steps), question.solution.steps
        assert not re.search(r"\bNone\b|\[\]|\['|\('|  |\d\.\d{6}", rationale(question)), rationale(question)


def test_the_seed_alone_picks_the_same_question_as_its_stated_query_and_level(task_id):
    task = get_task(task_id)
    for seed in range(5):
        question = pose(task, seed)
        assert pose(task, seed, question.query, question.level) == question
