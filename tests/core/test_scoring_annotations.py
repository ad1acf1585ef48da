"""Annotation scores, against worked figures, Shapely's areas and SciPy's matching."""

import json
import math
import random

import pytest
from core.test_scoring_replies import BOX, truth
from scipy.optimize import linear_sum_assignment
from shapely import box

from trace_tasks_core.annotations import ANNOTATION_TYPES, FRAMES, project
from trace_tasks_core.errors import OptionError
from trace_tasks_core.scoring import annotation_score, score
from trace_tasks_core.scoring.geometry import MAX_MARKS
from trace_tasks_core.scoring.matching import best_total

RADIUS = 39.2  # 3.5% of 1120, the diagonal of 896 x 672
FAR = [600, 400, 700, 500]


def items(*shapes):
    return [{"role": "", "coords": coords} for coords in shapes]


def graded(kind, true, annotation, resized=None, **changes):
    """The score of a right answer with this annotation. `true` lists shapes, or maps roles to them."""
    pairs = true.items() if isinstance(true, dict) else [("", coords) for coords in true]
    reply = json.dumps({"answer": "B", "annotation": annotation})
    return score(reply, truth(annotation=kind, items=pairs, **changes), resized=resized)


def random_box(rng, width=400, height=400):
    x, y = rng.randrange(width - 150), rng.randrange(height - 150)
    return [x, y, x + rng.randint(1, 150), y + rng.randint(1, 150)]


def scipy_total(gains):
    return sum(gains[row][column] for row, column in zip(*linear_sum_assignment(gains, maximize=True), strict=True))


def test_matching_equals_scipy_also_with_ties():
    rng = random.Random(0)
    for _ in range(1500):
        rows, columns = rng.randint(1, 9), rng.randint(1, 9)
        draw = rng.choice([rng.random, lambda: rng.randrange(3) / 2, lambda: rng.random() ** 9])
        gains = [[draw() for _ in range(columns)] for _ in range(rows)]
        assert best_total(gains) == pytest.approx(scipy_total(gains))


def test_box_sets_equal_shapely_with_scipy():
    rng = random.Random(1)
    for _ in range(80):
        guesses, true = ([random_box(rng) for _ in range(rng.randint(1, 5))] for _ in range(2))
        gains = [[(box(*a) & box(*b)).area / (box(*a) | box(*b)).area for a in guesses] for b in true]
        expected = scipy_total(gains) / max(len(guesses), len(true))
        assert graded("bbox_set", true, guesses).annotation_score == pytest.approx(expected)


@pytest.mark.parametrize(("size", "radius"), [((896, 672), RADIUS), ((224, 224), 20), ((2240, 2240), 80)])
def test_a_point_scores_a_half_at_the_radius(size, radius):
    scores = [annotation_score("point", items([50, 50 + radius * n]), items([50, 50]), *size) for n in range(3)]
    assert scores == pytest.approx([1, 0.5, 0.0625])


@pytest.mark.parametrize(
    ("kind", "true", "annotation", "expected"),
    [
        ("bbox", [BOX], [100, 120, 200, 220], 0.5),
        ("bbox", [BOX], [300, 220, 100, 120], 1),
        ("bbox", [BOX], {"x1": 100, "y1": 120, "x2": 300, "y2": 220}, 1),
        ("bbox", [BOX], [0, 0, 896, 672], 20_000 / (896 * 672)),
        ("bbox", [BOX], [150, 150, 150, 150], 0),
        ("bbox", [BOX], [BOX, FAR], 0),
        ("bbox", [BOX], [BOX, BOX], 0),
        ("bbox", [BOX], [*BOX, 5], 0),
        ("bbox", [BOX], [-1e308, -1e308, 1e308, 1e308], 0),
        ("bbox", [BOX], [100, 120, math.nan, 220], 0),
        ("bbox", [BOX], [100, 120, math.inf, 220], 0),
        ("point", [[1, 1]], [True, True], 0),
        ("point", [[200, 170]], BOX, 0),
        ("point", [[200, 170]], {"point_2d": [200, 170]}, 1),
        ("bbox_set", [BOX], BOX, 1),
        ("bbox_set", [BOX, FAR], [FAR, BOX], 1),
        ("bbox_set", [BOX, FAR], [BOX], 0.5),
        ("bbox_set", [BOX, FAR], [BOX, BOX], 0.5),
        ("bbox_set", [BOX], [BOX] * 4, 0.25),
        ("bbox_set", [BOX], [BOX, "junk", None, [1, math.nan, 2, 3]], 0.25),
        ("bbox_set", [BOX], [BOX] * (MAX_MARKS + 1), 0),
        ("bbox_set", [BOX], [], 0),
        ("bbox_set", [], [], 1),
        ("bbox_set", [], [BOX], 0),
        ("bbox_set", [], ["junk"], 0),
        ("bbox_set", [], None, 0),
        ("point_set", [[10, 10], [500, 500]], [[500, 500], [10, 10]], 1),
        ("bbox_sequence", [BOX, FAR], [FAR, BOX], 0),
        ("bbox_sequence", [BOX, FAR], ["junk", FAR], 0.5),
        ("bbox_sequence", [BOX], [BOX, FAR], 0.5),
        ("bbox_map", {"a": BOX, "b": FAR}, {"B": FAR, "a": BOX}, 1),
        ("bbox_map", {"a": BOX, "b": FAR}, {"a": FAR, "b": BOX}, 0),
        ("bbox_map", {"a": BOX, "b": FAR}, {"a": BOX, "c": FAR}, 1 / 3),
        ("bbox_map", {"a": BOX, "b": FAR}, {"a": BOX, "b": [FAR, BOX]}, 0.5),
        ("bbox_map", {"a": BOX, "b": FAR}, {"a": BOX, "A": FAR, "b": FAR}, 0.5),
        ("bbox_map", {"a": BOX, "b": FAR}, [BOX, FAR], 0),
        ("bbox_map", {"a": BOX, "b": FAR}, [{"label": "b", "bbox_2d": FAR}, {"label": "a", "bbox_2d": BOX}], 1),
        ("bbox_map", {"box": BOX, "line": FAR}, {"box": BOX, "line": FAR}, 1),
        ("point_map", {"x": [1, 2], "point": [3, 4]}, {"x": [1, 2], "point": [3, 4]}, 1),
        ("segment", [BOX], [[300, 220], [100, 120]], 1),
        ("segment", [BOX], [[100, 120], [300, 220 + RADIUS]], 0.5),
        ("segment", [BOX], [[100, 220], [300, 120]], 0.5 ** ((100 / RADIUS) ** 2)),
        ("segment_set", [BOX], [[100, 120], [300, 220]], 1),
        ("segment_set", [BOX, FAR], [FAR, BOX], 1),
    ],
)
def test_worked_cases(kind, true, annotation, expected):
    result = graded(kind, true, annotation)
    assert result.annotation_score == pytest.approx(expected)
    assert result.reward == pytest.approx(0.5 + expected / 2)


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("kind", ANNOTATION_TYPES)
def test_a_rounded_target_earns_exactly_one(kind, frame):
    rng = random.Random(kind)
    for _ in range(25):
        width, height = 224 * rng.randint(2, 7), 224 * rng.randint(2, 7)
        count = rng.randint(int(kind.endswith("map")), 6) if "_" in kind else 1
        true = [
            {
                "role": f"role_{number}" * kind.endswith("map"),
                "coords": random_box(rng, width, height)[: 2 if "point" in kind else 4],
            }
            for number in range(count)
        ]
        reply = json.dumps({"answer": "B", "annotation": project(kind, true, frame, width, height)})
        pairs = [item.values() for item in true]
        result = score(reply, truth(annotation=kind, items=pairs, coords=frame, width=width, height=height))
        assert (result.reward, result.format_ok) == (1, True), reply


def test_frames_are_declared_and_never_guessed():
    x_first = [100 / 0.896, 120 / 0.672, 300 / 0.896, 220 / 0.672]
    written = {"pixel": BOX, "norm1000": x_first, "norm1000_yx": [x_first[axis] for axis in (1, 0, 3, 2)]}
    for frame in FRAMES:
        results = {used: graded("bbox", [BOX], coords, coords=frame) for used, coords in written.items()}
        assert (results[frame].reward, results[frame].annotation) == (1, items(BOX))
        assert all(result.annotation_score < 0.5 for used, result in results.items() if used != frame)
    assert graded("point", [[448, 168]], {"x": 500, "y": 250}, coords="norm1000_yx").reward == 1


def test_resized_pixels():
    halved = graded("bbox", [BOX], [50, 30, 150, 55], resized=(448, 168))
    assert (halved.reward, halved.annotation) == (1, items(BOX))
    assert graded("bbox", [BOX], BOX, resized=(448, 168)).annotation_score == 0
    assert graded("point", [[101, 121]], [34, 40], resized=(299, 224)).reward == 1
    assert graded("point", [[448, 168]], [500, 250], resized=(448, 336), coords="norm1000").reward == 1


def test_an_unknown_type_names_the_nearest():
    with pytest.raises(OptionError, match="Did you mean 'bbox_set'"):
        annotation_score("box_set", [], [], 10, 10)
