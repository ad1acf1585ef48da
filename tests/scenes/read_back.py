"""Holds what a scene's reader sees in a row's pixels against the row's published trace."""

from functools import cached_property

import numpy as np
from PIL import Image

from scenes import ocr
from trace_tasks_core.draw import Box
from trace_tasks_core.draw.themes import get_theme
from trace_tasks_core.registry import get_task
from trace_tasks_core.rows import generate

FIRST_SEED = 0
LIGHT_AND_DARK = ("paper", "midnight", "cream", "chalkboard", "lilac")


def assert_reads_back(task_id, read, published, levels=(1, 3, 5), **looks):
    """`read(Picture)` equals `published(trace)` at each level, and tells the first row from its twin.

    Each of `looks` is a visual axis with the values that the rows take in turn.
    """
    for number, level in enumerate(levels):
        pins = {axis: values[number % len(values)] for axis, values in ({"theme": LIGHT_AND_DARK} | looks).items()}
        row = generate(task_id, FIRST_SEED + number, level=level, params=pins)
        state = published(row["execution_trace"])
        assert read(Picture(row)) == state, (row["id"], pins)
        if number == 0:
            twin = generate(task_id, FIRST_SEED, level=level, params=pins, twin=True)
            seen = read(Picture(twin))
            assert seen == published(twin["execution_trace"]), (twin["id"], pins)
            assert seen != state, f"the reader misses what decides the answer of {row['id']}"


class Picture:
    """All that a reader is given: the pixels, the look, where to look, and the words that occur somewhere."""

    def __init__(self, row):
        trace = row["execution_trace"]
        self.image, self.objective = row["image"], row["task_id"].rpartition("__")[2]
        self.look = {axis: trace[axis] for axis in get_task(row["task_id"]).scene.axes}
        self.font, self.theme = trace["font"], get_theme(trace["theme"])
        self.box = Box(0, 0, *self.image.size)
        self.places = {thing["id"]: _place(thing["coords"]) for thing in row["render_map"]["things"]}
        content = {key: value for key, value in trace.items() if key not in ("font", "theme", *self.look)}
        self.vocabulary = sorted({word for text in _texts(content) for word in (text, *text.split())})

    @cached_property
    def pixels(self):
        """Rows, columns and the three channels."""
        return np.asarray(self.image).astype(np.int16)

    @cached_property
    def _packed(self):
        return np.asarray(self.image.convert("RGBX")).view("<u4")[..., 0] & 0xFFFFFF

    def painted(self, colour, box=None):
        """Where the picture, or a box of it, has exactly this colour."""
        return within(self._packed, box or self.box) == int.from_bytes(bytes(map(int, colour)), "little")

    @cached_property
    def strength(self):
        """Each pixel's grey, from 0 for the theme's panel to 1 for its ink."""
        panel, ink = (np.dot(colour, (0.299, 0.587, 0.114)) for colour in (self.theme.panel, self.theme.ink))
        return (np.asarray(self.image.convert("L"), np.float32) - np.float32(panel)) / np.float32(ink - panel)

    def placed(self, prefix=""):
        """The places whose names begin so, in reading order. Their names and their own order would tell the state."""
        return sorted((where for name, where in self.places.items() if name.startswith(prefix)), key=_down_then_across)

    def colour_at(self, point):
        return self.image.getpixel((int(point[0]), int(point[1])))

    def crop(self, box):
        return np.asarray(self.image.crop(box.snapped())).astype(np.int16)

    def characters(self, box, alphabet=ocr.DIGITS):
        return ocr.read_characters(self.image, box, self.font, alphabet)

    def characters_on_disc(self, center, radius, alphabet=ocr.DIGITS):
        """The characters within a radius, however close a rim comes to them."""
        box = Box.at(center, 2 * radius + 6).snapped()
        pixels = self.crop(box).astype(np.uint8)
        beyond = distances(box, center) - radius
        pixels[beyond > 0] = np.median(pixels[(beyond > -2) & (beyond <= 0)], axis=0)
        return ocr.read_characters(Image.fromarray(pixels), (0, 0, box.width, box.height), self.font, alphabet)

    def number(self, box):
        return float(self.characters(box, ocr.DIGITS + ".−").replace("−", "-"))

    def word(self, box, candidates=None, turned=False):
        return ocr.read_word(self.image, box, self.font, candidates or self.vocabulary, turned)

    def text_boxes(self, box, gap=8):
        return [Box(*found) for found in ocr.text_boxes(self.image, box, gap)]

    def words(self, box, candidates=None):
        """Each piece of text in the box, in reading order."""
        return [self.word(found, candidates) for found in self.text_boxes(box)]


def within(array, box):
    """The part of a picture-sized array that a box covers."""
    x0, y0, x1, y1 = (max(0, round(edge)) for edge in box)
    return array[y0:y1, x0:x1]


def distances(box, center):
    """How far each pixel of a box is from a point."""
    ys, xs = np.ogrid[box.y0 : box.y1, box.x0 : box.x1]
    return np.hypot(xs + 0.5 - center[0], ys + 0.5 - center[1])


def box_of(mask):
    """The box around the true values."""
    xs, ys = (np.flatnonzero(mask.any(axis=axis)) for axis in (0, 1))
    return Box(int(xs[0]), int(ys[0]), int(xs[-1]) + 1, int(ys[-1]) + 1)


def runs(flags):
    """The start and the end of each run of true values."""
    return np.flatnonzero(np.diff(np.r_[0, flags, 0])).reshape(-1, 2)


def middles(flags):
    return runs(flags).mean(axis=1)


def in_rows(places):
    """Places in reading order, as a list for each row."""
    rows = {}
    for where in places:
        rows.setdefault(where[1], []).append(where)
    return list(rows.values())


def scale_of(picture, numbers, axis):
    """The function from pixel to value that the boxes of an axis's printed numbers give. They must lie on one."""
    pixels, values = [box.center[axis] for box in numbers], [picture.number(box) for box in numbers]
    scale = np.poly1d(np.polyfit(pixels, values, 1))
    assert np.abs((scale(pixels) - values) / scale[1]).max() < 3, values
    return scale


def _place(coords):
    return Box(*coords) if len(coords) == 4 else tuple(coords)


def _down_then_across(where):
    return where[1], where[0]


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
