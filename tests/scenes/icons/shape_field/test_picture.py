"""Attributes read back from the pixels, and spatial margins measured on the drawing."""

import re
from itertools import combinations, product
from math import dist

import numpy as np
import pytest
from samples import questions
from scenes.icons.shape_field.reader import published, published_cards, published_turned, read, read_cards, read_turned
from scenes.read_back import Picture, assert_reads_back

from trace_tasks_core.draw import BLACK, WHITE, Canvas
from trace_tasks_core.draw.icons import SHAPES, draw_icon
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.rows import generate, look_of
from trace_tasks_generators.icons.shape_field.field import mirror_image
from trace_tasks_generators.icons.shape_field.scene import FIELD

SCENE = "task_icons__shape_field__"


@pytest.mark.parametrize(
    ("objective", "levels"), [("attribute_count", (1, 3, 5)), ("relative_count", (2,)), ("relation_chain", (2,))]
)
def test_the_state_reads_back_from_the_pixels(objective, levels):
    assert_reads_back(SCENE + objective, read, published, levels, **FIELD.axes)


@pytest.mark.parametrize(
    ("objective", "level", "finish", "board"),
    [
        ("icon_color", 6, "enamel", "notebook"),
        ("relation_chain", 7, "biscuit", "planks"),
        ("attribute_count", 8, "cutout", "cork"),
        ("relative_count", 10, "sticker", "gingham"),
    ],
)
def test_turned_and_mirrored_icons_read_back(objective, level, finish, board):
    assert_reads_back(SCENE + objective, read_turned, published_turned, [level], finish=[finish], board=[board])


def test_cards_of_several_icons_read_back():
    assert_reads_back(
        SCENE + "unpaired_icon", read_cards, published_cards, (7, 10), board=["sprinkled"], finish=["inked"]
    )


def test_a_wrong_hand_would_be_noticed():
    row = generate(SCENE + "icon_color", 0, level=7, params={"theme": "paper"})
    sought = row["execution_trace"]["icons"][0]
    sought["shape"] = mirror_image(sought["shape"])
    assert read_turned(Picture(row))[0] != published_turned(row["execution_trace"])[0]


@pytest.mark.parametrize("objective", ["relation_chain", "unpaired_icon"])
def test_the_description_names_every_icon(objective):
    for question in questions(SCENE + objective, 10):
        told = re.findall(r": (.*)\.", question.task.in_words(question.state))
        assert sorted(told) == sorted(map(str, question.state.icons))


def test_large_and_small_icons_differ_plainly_in_the_most_crowded_fields():
    for question in questions(SCENE + "attribute_count", 3, level=5):
        canvas, sides = drawn(question), {"large": [], "small": []}
        for at, icon in enumerate(question.state.icons):
            box = canvas.places[f"icon_{at}"]
            sides[icon.size].append(max(box.width, box.height))
        assert min(sides["large"]) > 1.15 * max(sides["small"])


def drawn(question):
    return question.task.draw(question.state, look_of(question))


def crop(canvas, box):
    x0, y0, x1, y1 = map(round, box)
    return np.asarray(canvas.image().crop((x0, y0, x1, y1))).astype(int)


def test_each_shape_fills_its_box_and_looks_like_no_other():
    silhouettes = []
    for shape in SHAPES:
        canvas = Canvas(224, 224, get_theme("snow"), "open", WHITE)
        box = draw_icon(canvas, shape, (112, 112), 24, BLACK, BLACK)
        silhouettes.append(np.asarray(canvas.image())[..., 0] < 128)
        ys, xs = silhouettes[-1].nonzero()
        assert (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) == pytest.approx(box, abs=1.5)
    assert max((a & b).sum() / (a | b).sum() for a, b in combinations(silhouettes, 2)) < 0.8


def test_no_counted_shape_is_level_with_the_boundary_that_decides_it():
    for question in questions(SCENE + "relative_count", 10):
        state, boxes = question.state, list(drawn(question).places.values())
        for at in (at for at, icon in enumerate(state.icons) if icon.shape == state.counted_shape):
            gaps = []
            for relation in state.relations:
                (mark,) = (box for box, icon in zip(boxes, state.icons, strict=True) if relation.names(icon))
                axis = 0 if "of" in relation.side else 1
                before, after = mark[axis] - boxes[at][axis + 2], boxes[at][axis] - mark[axis + 2]
                gaps.append((before, after) if relation.side in ("to the left of", "higher than") else (after, before))
            if f"icon_{at}" in question.solution.proof:
                assert min(right for right, _ in gaps) >= 4
            else:
                assert max(wrong for _, wrong in gaps) >= 4


def test_every_hop_wins_by_a_wide_margin_and_no_icons_touch():
    for question in questions(SCENE + "relation_chain", 10):
        places, route = drawn(question).places, question.solution.proof
        icons = dict(zip(places, question.state.icons, strict=True))
        for (hop, attribute), other in product(enumerate(question.state.moves), places):
            here, there = route[hop : hop + 2]
            compared = "color" if attribute == "color" else "shape"
            if other not in (here, there) and icons[other].value(compared) == icons[there].value(compared):
                near, far = (dist(places[here].center, places[name].center) for name in (there, other))
                assert far > max(1.12 * near, near + 25)
        for a, b in combinations(places.values(), 2):
            assert dist(a.center, b.center) > (max(a.width, a.height) + max(b.width, b.height)) / 2


def test_partners_have_the_same_pixels_and_the_lone_icon_has_its_own():
    for question in questions(SCENE + "unpaired_icon", 3):
        canvas = drawn(question)
        faces = {}
        for name, card in canvas.places.items():
            pixels = crop(canvas, card.inset(8))
            pixels[:38, :40] = pixels[-1, -1]  # the letter
            ys, xs = (pixels != pixels[-1, -1]).any(2).nonzero()
            faces[name] = pixels[ys.min() : ys.max(), xs.min() : xs.max()].tobytes()
        assert [name for name, face in faces.items() if list(faces.values()).count(face) != 2] == [
            question.solution.proof
        ]
