"""The differences, read back from the pixels alone: each thing is cut out along its rim and laid on its counterpart."""

import json

import numpy as np
import pytest
from scenes.perception.spot_the_difference.solvers import CORNER, pictures
from scenes.read_back import Picture, within
from scipy import ndimage

from trace_tasks_core.draw.backdrops import DAY_RIM, NIGHT_RIM
from trace_tasks_core.draw.pictograms import Pose, sprite
from trace_tasks_core.rows import generate
from trace_tasks_generators.perception.spot_the_difference import painting
from trace_tasks_generators.perception.spot_the_difference.settings import SETTINGS
from trace_tasks_generators.perception.spot_the_difference.things import MIRRORED, TURNED, Thing, shows

SCENE = "task_perception__spot_the_difference__"
LEAST_AREA, CLEAR_CHANGE = 150, 40
TILTS = (-40, -24, 0, 24, 40)


def cut_outs(picture, room, rows, flipped=False):
    """For each row, its things from the left: their middles, and their pixels on black."""
    pixels = within(picture.pixels, room)[:, :: -1 if flipped else 1]
    rim = NIGHT_RIM if picture.look["light"] == "night" else DAY_RIM
    solid = ndimage.binary_fill_holes(np.abs(pixels - rim).max(axis=2) < 70)
    labels, _ = ndimage.label(solid)
    found = [[] for _ in range(rows)]
    for label, (ys, xs) in enumerate(ndimage.find_objects(labels), 1):
        own = labels[ys, xs] == label
        if own.sum() >= LEAST_AREA:
            middle = (xs.start + xs.stop) / 2, (ys.start + ys.stop) / 2
            found[int(middle[1] * rows / room.height)].append((middle, pixels[ys, xs] * own[..., None]))
    return [thing for row in found for thing in sorted(row, key=lambda thing: thing[0])]


def unlike(first, second):
    """Whether two cut-outs clearly differ in a fifth of their ink, however they are laid on each other."""
    height, width = np.maximum(first.shape, second.shape)[:2] + 2
    a, b = (np.pad(x, ((1, height - len(x) - 1), (1, width - x.shape[1] - 1), (0, 0))) for x in (first, second))
    moved = (np.roll(b, (dy, dx), (0, 1)) for dy in (0, -1, 1) for dx in (0, -1, 1))
    return all((np.abs(a - other).max(axis=2) > CLEAR_CHANGE).sum() > a.any(axis=2).sum() / 5 for other in moved)


def read(picture, rows, reflected=False):
    """For each later picture, which things in reading order look different."""
    first, *others = (picture.places[name] for name in sorted(picture.places) if name.startswith("picture_"))
    things = cut_outs(picture, first, rows)
    pairs = (zip(things, cut_outs(picture, room, rows, reflected), strict=True) for room in others)
    return [[at for at, (old, new) in enumerate(own) if unlike(old[1], new[1])] for own in pairs]


def published(trace):
    first, *others = ([thing[:CORNER] for thing in picture.values()] for picture in pictures(trace))
    return [[at for at, thing in enumerate(other) if thing != first[at]] for other in others]


def row_of(objective, level, **pins):
    pins = {"setting": "stickers", "light": "day", "outline": "bold"} | pins
    return generate(SCENE + objective, 0, level=level, params=pins)


def reads_back(row):
    trace = row["execution_trace"]
    return read(Picture(row), len(trace["shifts"]), trace["reflected"]) == published(trace)


@pytest.mark.parametrize(
    ("objective", "level", "options"),
    [
        ("edit_count", 2, {"setting": "aquarium"}),
        ("edit_count", 8, {"setting": "picnic"}),
        ("edit_place", 3, {"reflected": True, "setting": "park", "light": "night"}),
        ("swapped_rows", 2, {"setting": "space", "light": "night"}),
        ("unedited_copy", 1, {}),
        ("unmatched_thing", 2, {}),
    ],
)
def test_the_state_reads_back_from_the_pixels(objective, level, options):
    assert reads_back(row_of(objective, level, **options))


def test_the_reader_notices_a_painter_that_forgets_to_turn(monkeypatch):
    posed = painting.pose_of
    monkeypatch.setattr(painting, "pose_of", lambda *arguments: posed(*arguments)._replace(turn=0, mirrored=False))
    assert not reads_back(row_of("unedited_copy", 1, fine=True))


@pytest.mark.parametrize("level", [5, 8])
def test_moves_read_back_from_the_pixels(level):
    row = row_of("move_directions", level)
    picture, rows = Picture(row), len(row["execution_trace"]["shifts"])
    before = cut_outs(picture, picture.places["picture_1"], rows)
    after = cut_outs(picture, picture.places["picture_2"], rows, row["execution_trace"]["reflected"])
    seen = []
    for (start, old), (end, new) in zip(before, after, strict=True):
        across, down = np.subtract(end, start)
        words = [
            word for word, step in (("up", -down), ("down", down), ("left", -across), ("right", across)) if step > 8
        ]
        if words and not unlike(old, new):
            seen.append("-".join(words))
    assert seen == json.loads(row["answer_gt"]["value"])


def test_every_flip_and_turn_that_may_be_made_shows_at_the_smallest_size():
    def pixels(thing):
        return np.asarray(sprite(Pose(thing.kind, 28, thing.tilt, thing.flipped)).image).astype(int)[..., :3]

    kinds = {kind for setting in SETTINGS.values() for zone in setting.zones.values() for kind in zone.split(", ")}
    for thing in (Thing(kind, "natural", False, tilt, False, 0, 0) for kind in kinds for tilt in TILTS):
        if shows(MIRRORED, thing, {}, TILTS):
            assert unlike(pixels(thing), pixels(thing.reflected())), thing
        if shows(TURNED, thing, {}, TILTS) and thing.tilt:
            assert unlike(pixels(thing), pixels(thing._replace(tilt=0))), thing
