"""Specimens read back from their pixels, and what keeps a search fair."""

import json
from collections import Counter
from itertools import chain, combinations

import numpy as np
import pytest
from samples import questions
from scenes.perception.dense_search.reader import greys, read_specimen, template
from scenes.read_back import Picture
from scipy.spatial import KDTree

from trace_tasks_core.draw import Box
from trace_tasks_core.rows import generate
from trace_tasks_generators.perception.dense_search.designs import FEATURES, FORMS, KINDS, altered
from trace_tasks_generators.perception.dense_search.parts import REACH, Feature

SCENE = "task_perception__dense_search__"
SOME = 3


def row_of(objective, level, kind, theme="paper", ground="sand", **options):
    params = {"kind": kind, "theme": theme, "ground": ground, "palette": "enamel"}
    return generate(SCENE + objective, 0, level=level, params=params, **options)


def seen(row, centers):
    picture, field = Picture(row), row["execution_trace"]["field"]
    grey = greys(picture.image)
    return [read_specimen(picture, grey, center, field["kind"], field["radius"]) for center in centers]


def deciding(row):
    """The centers of some marked specimens, and of a few others."""
    field = row["execution_trace"]["field"]
    marked = [tuple(item["coords"]) for item in row["annotation_gt"]["items"]]
    return marked[:SOME] + list(zip(field["xs"], field["ys"], strict=True))[:SOME]


def published(row, centers):
    field = row["execution_trace"]["field"]
    places = list(zip(field["xs"], field["ys"], strict=True))
    return [(field["designs"][at], field["headings"][at]) for at in map(places.index, centers)]


@pytest.mark.parametrize(
    ("objective", "level", "kind", "theme", "ground"),
    [
        ("described_target", 1, "leaf", "cream", "notebook"),
        ("odd_one", 8, "beetle", "paper", "moss"),
        ("pointer_chain", 6, "key", "espresso", "drawer"),
        ("identical_pair", 2, "butterfly", "lilac", "gingham"),
        ("constellation", 7, "fish", "abyss", "pond"),
    ],
)
def test_the_state_reads_back_from_the_pixels(objective, level, kind, theme, ground):
    row = row_of(objective, level, kind, theme, ground)
    assert seen(row, deciding(row)) == published(row, deciding(row))


def test_the_reader_notices_a_picture_that_is_not_its_trace():
    row, twin = (row_of("odd_one", 2, "fish", twin=twin) for twin in (False, True))
    centers = deciding(row) + deciding(twin)
    assert seen(row | {"image": twin["image"]}, centers) == published(twin, centers) != published(row, centers)


def test_the_card_shows_the_sample():
    row = row_of("copy_count", 1, "fish")
    x, y = Picture(row).places["sample"].center
    assert seen(row, [(x, y + 18)]) == [(row["execution_trace"]["sample"], 90)]


def test_the_ring_is_around_the_start():
    row = row_of("pointer_chain", 2, "fish")
    picture = Picture(row)
    ys, xs = np.nonzero(picture.painted((0xA4, 0x12, 0xB8)))
    start = picture.places[f"specimen_{row['execution_trace']['ringed']}"]
    assert (xs.mean(), ys.mean()) == pytest.approx(start, abs=1)


def test_each_tag_hangs_under_its_specimen():
    row = row_of("tagged_specimen", 1, "fish")
    picture, field = Picture(row), row["execution_trace"]["field"]
    boxes = [Box.at((x, y + 1.28 * field["radius"] + 2), 60, 28) for x, y in zip(field["xs"], field["ys"], strict=True)]
    assert [picture.characters(box) for box in boxes] == field["tags"]


@pytest.mark.parametrize("kind", KINDS)
def test_any_two_forms_differ_clearly_at_the_smallest_size(kind):
    for feature in FEATURES[1:]:
        forms = [
            template(kind, altered("10000", feature, form), 40, "paper", "enamel", "sand") for form in FORMS[feature]
        ]
        assert min((np.abs(one - other) > 80).sum() for one, other in combinations(forms, 2)) >= 20


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_no_part_reaches_into_a_neighbor(kind):
    for part in kind.stack:
        for layer in chain(*part.forms.values()) if isinstance(part, Feature) else [part]:
            assert max(np.hypot(*np.array(path).T).max() for path in layer.paths) + layer.width / 2 <= 1.05 * REACH


@pytest.mark.parametrize("objective", ["described_target", "constellation"])
def test_specimens_keep_apart(objective):
    for question in questions(SCENE + objective, 3, level=10):
        field = question.state.field
        assert not KDTree(np.column_stack([field.xs, field.ys])).query_pairs(2.05 * field.radius)


def test_no_feature_of_the_odd_one_is_rare():
    for question in questions(SCENE + "odd_one", 5, level=9):
        designs = question.state.field.designs
        for ignored in FEATURES:
            if len({design[ignored] for design in designs}) > 1 and ignored:
                assert min(Counter(altered(design, ignored, "") for design in designs).values()) > 10


@pytest.mark.parametrize(("objective", "marks"), [("pointer_chain", 8), ("constellation", 3)])
def test_the_example_has_the_marks_that_the_question_calls_for(objective, marks):
    prompt = row_of(objective, 6, "key")["prompt"]
    assert len(json.loads(prompt[prompt.rindex('{"answer"') :])["annotation"]) == marks
    assert "keys" in prompt.partition(".")[0]


def test_the_true_group_is_not_the_typical_one():
    for question in questions(SCENE + "constellation", 5, level=9):
        state = question.state
        for member, places in zip(state.members, zip(*state.groups, strict=True), strict=True):
            assert sum(state.field.designs[at] == member.design for at in places) <= len(places) // 2 + 1
