"""What every task in the registry must meet. A new task gets these tests by existing.

Each check runs on one row at the top level and, among the heavy tests, on the golden rows and on a wide sample.
"""

import json
import re
from fractions import Fraction
from io import BytesIO

import audit_record
import examples_page
import golden
import pyarrow as pa
import pytest
import question_record
from PIL import Image
from samples import trace_of
from scene_folders import read_text, record_path, refresh_hint, scene_of

from scenes.published import check_row, is_the_answer, solver_of
from scenes.task_samples import Brief, Narrow, Wide
from trace_tasks_core.draw.look import look_axes
from trace_tasks_core.legibility import inspect
from trace_tasks_core.levels import LEVELS
from trace_tasks_core.registry import describe, task_ids
from trace_tasks_core.reply_formats import ANSWER_ALONE, final_reply
from trace_tasks_core.rows import generate, look_of, rationale, replay, row_id
from trace_tasks_core.sampling import pose
from trace_tasks_core.scoring import score

ANSWER_CLASSES = {"integer": int, "number": int | float, "fraction": Fraction}
ANSWER_CLASSES |= dict.fromkeys(("ordered_list", "set", "plan"), tuple)


def arrow_type(spec):
    if isinstance(spec, dict):
        return pa.struct({name: arrow_type(part) for name, part in spec.items()})
    if isinstance(spec, list):
        return pa.list_(arrow_type(spec[0]))
    return pa.struct({"bytes": pa.binary(), "path": pa.string()}) if spec == "image" else pa.type_for_alias(spec)


class Checks:
    def test_an_independent_solver_finds_each_published_answer_and_annotation(self, sample):
        assert {row["level"] for row in sample.rows} == set(sample.levels)
        for row in sample.rows:
            check_row(row)

    def test_an_independent_solver_finds_the_same_answer_and_proof_without_drawing(self, sample):
        task, solver = sample.task, solver_of(sample.task_id)
        for question in sample.undrawn:
            answer, proof = solver(trace_of(question), question.query)
            solution, where = question.solution, row_id(question)
            assert is_the_answer(answer, question), where
            assert isinstance(solution.answer, ANSWER_CLASSES.get(task.answer_type, str))
            if task.annotation_type.endswith("_set"):
                assert sorted(proof) == sorted(solution.proof), where
            elif task.annotation_type.endswith("_sequence"):
                assert list(proof) == list(solution.proof), where
            else:
                assert proof == solution.proof, where

    def test_pictures_are_legible_and_annotations_lie_on_what_was_drawn(self, sample):
        for question in sample.inspected:
            assert inspect(question).faults == [], row_id(question)

    def test_rows_replay_and_survive_arrow_unchanged(self, sample):
        assert pa.array(sample.stored, arrow_type(sample.plan.spec)).to_pylist() == sample.stored
        for row in sample.stored:
            again = replay(row)
            assert again["image"].tobytes() == Image.open(BytesIO(row["image"]["bytes"])).tobytes()
            assert again | {"image": None} == row | {"image": None}

    def test_a_changed_look_changes_no_question(self, sample):
        axes = look_axes(sample.task.scene)
        for question, first in sample.by_level[-sample.relooked :]:
            other = {name: values[values.index(first["execution_trace"][name]) - 1] for name, values in axes.items()}
            same = {name: first[name] for name in ("query_id", "level", "mode", "coords")}
            second = generate(sample.task_id, first["instance_seed"], params=other, **same)
            assert second["image"].tobytes() != first["image"].tobytes()
            assert {name: second["execution_trace"][name] for name in axes} == other
            for column in ("prompt", "content_key"):
                assert second[column] == first[column]
            if sample.task.answer_type == "point":  # the thing moves with the look
                check_row(second)
                assert second["rationale"].startswith(" ".join(question.solution.steps))
            else:
                assert (second["answer_gt"], second["rationale"]) == (first["answer_gt"], rationale(question))

    def test_twins_share_prompt_look_and_options_and_differ_in_answer(self, sample):
        for (question, first), (twin, second) in zip(sample.by_level, sample.twins, strict=True):
            assert second["answer_gt"] != first["answer_gt"]
            assert score(second["target"], first).status == score(first["target"], second).status == "wrong"
            assert second["image"].tobytes() != first["image"].tobytes()
            assert (second["prompt"], second["image"].size) == (first["prompt"], first["image"].size)
            assert look_of(twin).axes == look_of(question).axes
            assert question.task.options(twin.state) == question.task.options(question.state)

    def test_the_target_earns_full_reward_and_the_example_parses(self, sample):
        for row in sample.rows:
            result = score(row["target"], row)
            assert (result.reward, result.format_ok) == (1.0, True), row["target"]
            assert score(f"{row['rationale']}\n{row['target']}", row, strict=True).reward == 1.0
            assert score(row["rationale"], row).answer_correct, row["rationale"]
            example = row["prompt"].rpartition("made up): ")[2]
            assert list(json.loads(example)) == list(json.loads(row["target"]))
            assert score(example, row).format_ok, example

    def test_an_answer_is_read_outside_json_too(self, sample):
        for _, row in sample.by_level:
            fields = json.loads(row["target"])
            for reply_format in ANSWER_ALONE:
                assert score(final_reply(fields, reply_format), row).answer_correct, (fields, reply_format)

    def test_the_rule_and_the_rationale_are_sentences(self, sample):
        assert re.fullmatch(r"[A-Z].{20,}\.", describe(sample.task).rule)
        for question in sample.undrawn:
            steps = question.solution.steps
            assert steps
            assert all(re.fullmatch(r"\S.*[.!]", step) for step in steps), steps
            assert not re.search(r"\bNone\b|\[\]|\['|\('|  |\d\.\d{6}", rationale(question)), rationale(question)


def each_task(prefix):
    """A task's tests stay on one worker, where they share its sample."""
    return [pytest.param(task_id, marks=pytest.mark.xdist_group(prefix + task_id)) for task_id in task_ids()]


@pytest.fixture(scope="class")
def sample(request, task_id):
    return request.cls.sample_type(task_id)


@pytest.mark.parametrize("task_id", each_task("brief_"), scope="class")
class TestBrief(Checks):
    sample_type = Brief

    def test_the_top_level_matches_its_golden_digests(self, sample, task_id):
        top, recorded = sample.task.top_level, golden.recorded(task_id)
        if top in LEVELS:
            assert sample.golden.entry == recorded, refresh_hint(scene_of(task_id))
        else:
            found = golden.digests(sample.by_level, sample.golden.undrawn_at(top))
            assert found == recorded["levels"][str(top)], refresh_hint(scene_of(task_id))


@pytest.mark.heavy
@pytest.mark.parametrize("task_id", each_task(""), scope="class")
class TestNarrow(Checks):
    sample_type = Narrow

    def test_the_seed_alone_picks_the_same_question_as_its_stated_query_and_level(self, sample):
        for seed in range(5):
            question = pose(sample.task, seed)
            assert pose(sample.task, seed, question.query, question.level) == question

    def test_rows_match_their_golden_digests(self, sample, task_id):
        hint = f"{refresh_hint(scene_of(task_id))}, which says whether to raise a version or an edition"
        assert sample.golden.entry == golden.recorded(task_id), hint

    def test_every_recorded_question_keeps_its_key_and_its_split(self, task_id):
        assert question_record.moved(task_id) == [], "Restore meaning() and family(). No version allows this change."
        assert question_record.missing_lines(task_id) == [], refresh_hint(scene_of(task_id))

    def test_the_full_audit_passed_on_these_rows(self, sample, task_id):
        fault = audit_record.fault(audit_record.recorded(task_id), audit_record.stamp(sample.golden))
        assert not fault, f"{task_id} {fault}. {refresh_hint(scene_of(task_id))}"

    def test_the_committed_examples_are_current(self, sample, task_id):
        scene = scene_of(task_id)
        kept = examples_page.sections_of(read_text(record_path(scene, examples_page.RECORD)))
        changes = examples_page.difference(kept.get(sample.task.objective, ""), examples_page.section(sample.golden))
        assert not changes, f"Check that the words still mean the answer. {refresh_hint(scene)}\n{changes}"


@pytest.mark.heavy
@pytest.mark.parametrize("task_id", each_task("wide_"), scope="class")
class TestWide(Checks):
    sample_type = Wide
