"""Evaluations, reports, pictures, builds and adapters, on sets, tolerances, points and plans."""

import json
import random
from itertools import count

import pytest
from answer_tasks import TASKS
from answer_tasks.installed import installed
from PIL import ImageChops
from tools.browser import open_page
from tools.stored_runs import records

import trace_tasks_dataset as tt
from trace_tasks_core.errors import OptionError
from trace_tasks_core.overlays import overlay
from trace_tasks_tools.adapters import easyr1, trl, verl
from trace_tasks_tools.cli import main
from trace_tasks_tools.evaluate import score_predictions, text_prompt
from trace_tasks_tools.report import compare_runs

SCENE = "tests__shelf"
IDS = {name: task.task_id for name, task in TASKS.items()}
QUIET = {"examples": 0, "progress": False}


@pytest.fixture(scope="module", autouse=True)
def _tasks():
    with installed():
        yield


def truth(row):
    return json.loads(row["target"])["answer"]


def reply(answer):
    return json.dumps({"answer": answer})


def otherwise_right(row):
    """A right answer that is not the row's own, where there is one."""
    answer, kind = truth(row), row["answer_gt"]["type"]
    if kind == "number":
        return reply(round(answer + 0.2, 1))
    if kind == "point":
        return reply(answer if answer == "absent" else [answer[0] + 2, answer[1] - 2])
    return reply([swap[::-1] for swap in answer] if row["task_id"] == IDS["sort"] else answer[::-1])


def test_a_report_counts_every_right_reply_and_knows_chance():
    overall = tt.evaluate(otherwise_right, SCENE, num_examples=12, twins=True, **QUIET)["overall"]
    assert overall["accuracy"]["mean"] == overall["pair_accuracy"]["mean"] == 1
    assert 0.05 < overall["chance"] < 0.15


def test_clicks_are_mapped_back_from_a_resized_picture_without_annotations_too():
    def halved(row):
        return reply([length / 2 for length in truth(row)])

    options = {"num_examples": 4, "mode": "answer_only", **QUIET}
    assert tt.evaluate(halved, IDS["corner"], resized="336x112", **options)["overall"]["accuracy"]["mean"] == 1
    assert tt.evaluate(halved, IDS["corner"], blind=True, **options)["overall"]["accuracy"]["mean"] == 0
    with pytest.raises(OptionError, match="answer alone"):
        tt.evaluate(halved, IDS["gauge"], resized="336x112", **options)


def test_a_text_run_passes_over_points_and_pairs_with_the_rest(tmp_path):
    tt.evaluate(otherwise_right, SCENE, num_examples=6, out=tmp_path / "picture", **QUIET)
    with pytest.warns(UserWarning, match="no place to click.*leaves out 2 rows"):
        tt.evaluate(otherwise_right, SCENE, num_examples=6, out=tmp_path / "text", text=True, **QUIET)
    assert {one["task_id"] for one in records(tmp_path / "text")} == {*IDS.values()} - {IDS["click"], IDS["corner"]}
    assert compare_runs(tmp_path / "picture", tmp_path / "text")["overall"]["shared"] == 4
    with pytest.raises(OptionError, match="no place to click"):
        tt.evaluate(otherwise_right, IDS["click"], text=True, num_examples=2, **QUIET)
    with pytest.raises(OptionError, match="no place to click"):
        text_prompt(tt.generate(IDS["click"], 0, describe=True))


def test_runs_of_points_pair_across_frames(tmp_path):
    for coords in ("pixel", "norm1000_yx"):
        tt.evaluate(otherwise_right, IDS["click"], num_examples=4, coords=coords, out=tmp_path / coords, **QUIET)
    assert compare_runs(tmp_path / "pixel", tmp_path / "norm1000_yx")["overall"]["shared"] == 4


@pytest.mark.parametrize("name", ["gauge", "corner"])
@pytest.mark.parametrize(("misses", "expected"), [((0, 1, -1, 90, 90), 1), ((0, 0, 90, 91, 92), 0)])
def test_near_answers_vote_together_whether_right_or_wrong(name, misses, expected):
    turns = count()

    def scattered(row):
        miss, answer = misses[next(turns) % 5], truth(row)
        return reply(round(answer + miss / 10, 1) if name == "gauge" else [answer[0] + miss, answer[1]])

    report = tt.evaluate(scattered, IDS[name], num_examples=2, samples=5, **QUIET)
    assert report["overall"]["majority"]["mean"] == expected


def other_card(row, rng):
    return reply(round(int(row["execution_trace"]["cards"][1]) / 10 + rng.uniform(-0.15, 0.15), 2))


def leftmost(row, rng):
    x0, y0, x1, y1 = row["render_map"]["things"][0]["coords"]
    return reply([rng.uniform(x0 + 2, x1 - 2), rng.uniform(y0 + 2, y1 - 2)])


def any_card(row, rng):
    x0, y0, x1, y1 = rng.choice(row["render_map"]["things"])["coords"]
    return reply([(x0 + x1) / 2, (y0 + y1) / 2])


@pytest.mark.heavy
@pytest.mark.filterwarnings("ignore:.*max_pixels")
@pytest.mark.parametrize(
    ("name", "model", "solver"),
    [
        ("gauge", other_card, "other card"),
        ("gauge", lambda row, rng: reply(round(rng.uniform(0, 10), 2)), None),
        ("click", leftmost, "glance: leftmost"),
        ("click", any_card, None),
    ],
)
def test_a_shortcut_is_named_though_no_reply_spells_its_answer(name, model, solver):
    rng = random.Random(0)
    report = tt.evaluate(lambda row: model(row, rng), IDS[name], num_examples=40, max_pixels=70_000, **QUIET)
    assert report["shortcuts"].get(IDS[name], {}).get("solver") == solver


def test_a_listed_answer_in_a_file_is_one_reply_and_not_two_samples(tmp_path):
    (row,) = tt.rows(IDS["corner"], split="test", num_examples=1)
    entry = {"id": row["id"], "response": [length + 0.5 for length in truth(row)]}
    (tmp_path / "replies.jsonl").write_text(2 * (json.dumps(entry) + "\n"))
    overall = score_predictions(tmp_path / "replies.jsonl", IDS["corner"], num_examples=1, samples=2)["overall"]
    assert (overall["replies"], overall["accuracy"]["mean"]) == (2, 1)


def test_an_overlay_outlines_the_region():
    row = tt.generate(IDS["corner"], 0)
    inner_corner = tuple(json.loads(row["ground_truth"])["answer"]["region"][2])
    without = {name: value for name, value in row.items() if name != "ground_truth"}
    assert any(ImageChops.difference(overlay(row), overlay(without)).getpixel(inner_corner))


@pytest.mark.heavy
def test_the_page_draws_the_region_and_the_click_in_pixels(tmp_path):
    tt.evaluate(lambda row: "[500, 250]", IDS["corner"], num_examples=1, coords="norm1000_yx", out=tmp_path)
    with open_page(tmp_path / "report.html") as tab:
        assert len(tab.get_attribute("article .true polygon", "points").split()) == 6
        cross = tab.locator("article .predicted path")
        x, y, side = (cross.evaluate(f"(path) => path.getBBox().{name}") for name in ("x", "y", "width"))
    assert [x + side / 2, y + side / 2] == pytest.approx([168, 112], abs=0.1)


def test_the_trainers_rewards_pay_any_right_reply():
    for row in tt.rows(SCENE, split="train", num_examples=6, mode="answer_only"):
        for text, reward in ((otherwise_right(row), 1), (reply(None), 0)):
            given = {"response": text, "ground_truth": easyr1.convert(row, 0)["answer"]}
            assert easyr1.compute_score([given])[0]["overall"] == reward
            assert verl.compute_score("", text, verl.convert(row, 0)["reward_model"]["ground_truth"])["score"] == reward
            assert trl.Reward()(prompts=[""], completions=[text], ground_truth=[row["ground_truth"]]) == [reward]


@pytest.mark.heavy
def test_a_curriculum_climbs_on_them():
    course, rows = tt.Curriculum(SCENE, mode="answer_only"), 240
    before = course.levels()
    for _, row in zip(range(rows), course.stream(), strict=False):
        course.update([row["id"]] * 4, [tt.score(otherwise_right(row), row).answer_correct] * 4)
    assert all(level > before[task_id] for task_id, level in course.levels().items())


@pytest.mark.heavy
def test_a_build_verifies_and_the_gallery_shows_what_counts(tmp_path):
    built, site = tmp_path / "built", tmp_path / "site"
    assert main(["build", str(built), "--config", SCENE, "--num-examples", "test=6", "--workers", "1"]) == 0
    assert main(["verify", str(built)]) == 0
    assert main(["gallery", str(site), "--config", SCENE]) == 0
    pages = {name: next(site.rglob(f"*{name}.html")).read_text(encoding="utf-8") for name in TASKS}
    assert "<polygon" in pages["corner"] and "± 0." in pages["gauge"] and "any plan that works" in pages["sort"]
