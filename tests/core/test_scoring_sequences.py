"""From version 2 of the ground truth on, sequences are aligned in order."""

import json
import random
from functools import cache
from itertools import permutations
from statistics import fmean

import pytest
from core.test_scoring_replies import truth
from core.test_scoring_tolerances import earned, in_version_1, placed, true_annotation

import trace_tasks_dataset as tt
from trace_tasks_core.scoring import score

SHAPES = {
    "point": lambda at: [40 + 80 * at, 100],
    "bbox": lambda at: [40 + 80 * at, 100, 90 + 80 * at, 150],
    "segment": lambda at: [40 + 80 * at, 100, 40 + 80 * at, 400],
}


def graded(guessed, true, shape="point"):
    """The score of one list of things, given by their numbers, against another."""
    items = [("", SHAPES[shape](at)) for at in true]
    stored = json.loads(truth(annotation=f"{shape}_sequence", items=items, version=2))
    stored["annotation"]["tolerances"] = [[5, 5, 10, 10]] * len(true) * (1 + (shape == "segment"))
    reply = json.dumps({"answer": "B", "annotation": [SHAPES[shape](at) for at in guessed]})
    return score(reply, stored).annotation_score


@cache
def edits(a, b):
    """Levenshtein's distance, from its definition."""
    if not a or not b:
        return len(a + b)
    return min(edits(a[1:], b) + 1, edits(a, b[1:]) + 1, edits(a[1:], b[1:]) + (a[0] != b[0]))


@pytest.mark.parametrize("shape", SHAPES)
def test_each_edit_costs_one_item(shape):
    rng = random.Random(0)
    for _ in range(80):
        guessed, true = (tuple(rng.choices(range(5), k=rng.randint(least, 7))) for least in (0, 1))
        expected = 1 - edits(guessed, true) / max(len(guessed), len(true))
        assert graded(guessed, true, shape) == pytest.approx(expected, abs=1e-9)


def test_the_right_things_in_the_wrong_order_do_not_pay():
    assert [graded(range(length)[::-1], range(length)) for length in (2, 4, 8)] == pytest.approx([0, 0, 0])
    assert fmean(graded(order, range(4)) for order in permutations(range(4))) < 0.35
    rng = random.Random(0)
    assert fmean(graded(rng.sample(range(10), 10), range(10)) for _ in range(40)) < 0.2


def test_spraying_is_charged_for_every_mark():
    assert graded(list(range(10)) * 4, [7, 2, 5, 1]) == pytest.approx(4 / 40)
    assert graded(list(range(10)) * 100, [7, 2, 5, 1]) == pytest.approx(4 / 1000)


def test_a_walk_without_its_first_point_loses_one_item():
    row = tt.generate("task_puzzles__maze__wall_follower", 920035, level=5)
    true = true_annotation(row)
    assert earned(in_version_1(row), true[1:]) < 0.1
    assert earned(row, true[1:]) == pytest.approx(1 - 1 / len(true))


def test_a_route_with_its_start_square_loses_one_item():
    row = tt.generate("task_games__chess__knight_route", 920001, level=5)
    true, start = true_annotation(row), row["execution_trace"]["marked_square"]
    x0, y0, x1, y1 = placed(row)[start]
    route = [[(x0 + x1) / 2, (y0 + y1) / 2], *true]
    assert earned(in_version_1(row), route) < 0.1
    assert earned(row, route) == pytest.approx(1 - 1 / len(route))
