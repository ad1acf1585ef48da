"""Version 2 of the ground truth: a neighbour earns next to nothing, and an honest point nearly all."""

import json
import math
import random
from pathlib import Path

import pytest
from core.test_scoring_replies import truth

import trace_tasks_dataset as tt
from trace_tasks_core.annotations import FRAMES, project
from trace_tasks_core.draw import Box
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import look_of
from trace_tasks_core.sampling import pose
from trace_tasks_core.scoring import GroundTruthError, score
from trace_tasks_core.tolerances import tolerances

FIXTURE = Path(__file__).parents[1] / "fixtures" / "ground_truth_v2.jsonl"
RADIUS = 39.2  # 3.5% of 1120, the diagonal of 896 x 672


def earned(row, annotation, **options):
    reply = json.dumps({"answer": row["answer_gt"]["value"], "annotation": annotation})
    return score(reply, row, **options).annotation_score


def in_version_1(row):
    return row | {"ground_truth": json.dumps(json.loads(row["ground_truth"]) | {"version": 1})}


def true_annotation(row):
    return json.loads(row["target"])["annotation"]


def placed(row):
    return {thing["id"]: thing["coords"] for thing in row["render_map"]["things"]}


@pytest.fixture
def canvas():
    return look_of(pose(get_task("task_charts__table__filtered_sum"), 1)).canvas(896, 672)


def scorer(canvas, name, shape="point"):
    """What a guess earns where the named thing is the whole annotation."""
    stored = json.loads(truth(annotation=shape, items=[("", canvas.locate(name, shape))], version=2))
    stored["annotation"]["tolerances"] = tolerances(canvas, [name], shape)
    return lambda *guess: score(json.dumps({"answer": "B", "annotation": guess}), stored).annotation_score


def test_version_2_scores_as_it_always_has():
    cases = [json.loads(line) for line in FIXTURE.read_text().splitlines()]
    assert len(cases) == 12
    for case in cases:
        assert score(case["response"], case).reward == pytest.approx(case["reward"]), case["why"]


@pytest.mark.parametrize(
    ("task", "seed", "paid_before"),
    [
        ("charts__table__matching_row_count", 910028, 0.6),
        ("charts__table__filtered_sum", 910027, 0.6),
        ("pages__paperwork__switch_count", 910060, 0.6),
    ],
)
def test_every_point_one_row_off_earns_only_where_it_lands_on_another_true_one(task, seed, paid_before):
    row = tt.generate(f"task_{task}", seed, level=5)
    true, middles = true_annotation(row), {round((at[1] + at[-1]) / 2) for at in placed(row).values()}
    pitch = min(abs(y - true[0][1]) for y in middles if abs(y - true[0][1]) > 2)
    for step in (-pitch, pitch):
        moved = [[x, y + step] for x, y in true]
        landed = sum(any(abs(x - u) < 20 and abs(y - v) < 3 for u, v in true) for x, y in moved)
        assert earned(in_version_1(row), moved) > paid_before
        assert earned(row, moved) == pytest.approx(landed / len(true), abs=0.01)


@pytest.mark.parametrize("seed", [920025, *range(8)])
def test_a_needle_one_tick_off_earns_nothing_and_three_pixels_off_nearly_all(seed):
    row = tt.generate("task_physics__instruments__meter_reading", seed, level=5)
    true, trace = true_annotation(row), row["execution_trace"]
    pivot, tip = complex(*placed(row)["pivot"]), complex(*true["needle_tip"])
    half_sweep = {(672, 672): 55, (896, 672): 70, (896, 896): 48, (1120, 672): 80}[row["width"], row["height"]]
    tick = math.radians(2 * half_sweep / (trace["last_tick"] - trace["first_tick"]))

    def needle_credit(at, row=row):
        return 2 * earned(row, true | {"needle_tip": [at.real, at.imag]}) - 1

    for turn in (-tick, tick):
        beside = pivot + (tip - pivot) * complex(math.cos(turn), math.sin(turn))
        assert needle_credit(beside) < 0.2 < 0.6 < needle_credit(beside, in_version_1(row))
    assert min(needle_credit(tip + 3 * 1j**quarter) for quarter in range(4)) > 0.9


@pytest.mark.parametrize("frame", FRAMES)
def test_an_honest_point_near_the_end_of_a_name_survives_any_frame_and_resizing(frame):
    row = tt.generate("task_charts__table__matching_row_count", 910028, level=5, coords=frame)
    true = [item["coords"] for item in row["annotation_gt"]["items"]]
    boxes = [box for box in placed(row).values() if any(box[0] < x < box[2] and box[1] < y < box[3] for x, y in true)]
    assert len(boxes) == len(true) > 0
    scale = 0.4 if frame == "pixel" else 1
    items = [{"role": "", "coords": [(box[2] - 2) * scale, (box[1] + 4) * scale]} for box in boxes]
    annotation = project("point_set", items, frame, row["width"], row["height"])
    assert earned(row, annotation, resized=(row["width"] * scale, row["height"] * scale)) > 0.99


def test_a_wide_short_thing_is_forgiving_along_its_row_alone(canvas):
    for line in range(3):
        canvas.place(f"name_{line}", Box.at((300, 200 + 30 * line), 160, 18))
    canvas.place("panel", Box(100, 100, 700, 400))
    credit = scorer(canvas, "name_1")
    assert credit(222, 237) == credit(383, 230) == 1
    assert max(credit(300, 208), credit(370, 252), credit(430, 230)) < 0.01


def test_cells_that_touch_part_at_their_border(canvas):
    canvas.place("cell", (300, 300), size=60, spacing=60)
    credit = scorer(canvas, "cell")
    assert credit(327, 300) == credit(276, 276) == 1
    assert max(credit(333, 300), credit(300, 267), credit(333, 333)) < 0.2


def test_rivals_at_any_bearing_and_of_any_size_earn_nothing(canvas):
    rng = random.Random(0)
    for _ in range(300):
        thing = Box.at((400, 300), rng.choice([0, 16, 50, 140]), rng.choice([0, 16, 50]))
        rival = Box.at((400 + rng.randint(-110, 110), 300 + rng.randint(-60, 60)), rng.choice([0, 16, 50]), 16)
        if thing.inset(-4).overlaps(rival):
            continue
        canvas.place("thing", thing)
        canvas.place("rival", rival)
        credit, spot = scorer(canvas, "thing"), (rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9))
        assert credit(*rival.point(*spot)) <= 0.2, (thing, rival)
        assert credit(*thing.point(*spot)) >= 0.95, (thing, rival)


def test_a_lone_point_pays_no_more_than_version_1_beyond_the_radius(canvas):
    canvas.place("dot", (400, 300))
    credit = scorer(canvas, "dot")
    assert credit(400 + RADIUS, 300) == pytest.approx(0.5, abs=0.01)
    for radii in (1.05, 1.5, 2, 3):
        assert credit(400 + 0.6 * radii * RADIUS, 300 + 0.8 * radii * RADIUS) < 0.5 ** (radii * radii)


def test_a_segment_ends_anywhere_on_its_nodes_but_not_anywhere_on_its_dial(canvas):
    canvas.place("dial", Box.at((300, 300), 500))
    canvas.place("node", Box.at((450, 300), 90))
    canvas.place("hand", ((300, 300), (450, 300)))
    credit = scorer(canvas, "hand", "segment")
    assert credit([300, 300], [490, 340]) == credit([490, 340], [300, 300]) == 1
    assert credit([200, 300], [450, 300]) < 0.01


def test_the_middle_of_a_line_has_the_middles_of_other_lines_as_rivals(canvas):
    for wire in range(2):
        canvas.place(f"wire_{wire}", ((100, 300 + 20 * wire), (700, 300 + 20 * wire)))
    credit = scorer(canvas, "wire_0")
    assert credit(400, 320) < 0.01 < 0.99 < credit(410, 303)


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ({}, "lacks the key 'tolerances'"),
        ({"tolerances": []}, "0 tolerances for 1 points"),
        ({"tolerances": [[1, 1, 0, 5]]}, "not a tolerance"),
        ({"tolerances": [[1, 1, 5]]}, "not a tolerance"),
        ({"tolerances": [[math.nan, 1, 5, 5]]}, "not a tolerance"),
        ({"tolerances": [7]}, "Cannot read"),
    ],
)
def test_damaged_tolerances_raise(stored, message):
    damaged = json.loads(truth(annotation="point", items=[("", [5, 5])], version=2))
    damaged["annotation"] |= stored
    with pytest.raises(GroundTruthError, match=message):
        score("", damaged)
