"""Measures a picture's legibility from its pixels: contrast, text size, overlap, clipping and annotations."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .annotations import Item, split_type
from .draw import Box, Canvas, Colour
from .draw.colours import LINEAR, MARK_CONTRAST, TEXT_CONTRAST, luminance
from .draw.stamps import Stamp
from .rows import annotation_items, look_of
from .sampling import Question

MIN_TEXT_SIZE = 14

_LINEAR = np.array(LINEAR)
_POINT_REACH = 48  # the middle of an empty cell is a fair point, so look this far for its walls


@dataclass(frozen=True)
class Legibility:
    """The least contrast and size in a picture, and its faults, each of which starts with its kind."""

    faults: list[str]
    text_contrast: float | None
    mark_contrast: float | None
    text_size: int | None
    canvas: Canvas
    items: list[Item]


@dataclass(frozen=True)
class _Inked:
    """Pixels as they stood when something needed was painted."""

    name: str
    box: Box
    where: tuple[Any, Any]
    values: Any


def _contrasts(colour: Colour, packed: Any) -> Any:
    red, green, blue = (_LINEAR[packed >> shift & 255] for shift in (0, 8, 16))
    ratios = (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) / (luminance(colour) + 0.05)
    return np.sort(np.maximum(ratios, 1 / ratios))


class InspectedCanvas(Canvas):
    """A canvas that holds back each shape's painting until it has read the pixels behind it."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.faults: list[str] = []
        self.text_contrasts: list[float] = []
        self.mark_contrasts: list[float] = []
        self.text_sizes: list[int] = []
        self._held: list[tuple[Any, ...]] = []
        self._texts: list[_Inked] = []
        self._marks: list[_Inked] = []

    def paint(self, stamp: Stamp, x: int, y: int, colour: Colour) -> None:
        self._held.append((stamp, x, y, colour))

    def paint_box(self, x0: int, y0: int, x1: int, y1: int, colour: Colour) -> None:
        self._held.append((x0, y0, x1, y1, colour))

    def _release(self) -> None:
        for held in self._held:
            (Canvas.paint if len(held) == 4 else Canvas.paint_box)(self, *held)
        self._held = []

    def _covered(self, name: str) -> dict[Colour, tuple[Any, Any]]:
        """The pixels that each colour of the held shape is about to cover."""
        parts: dict[Colour, list[Any]] = {}
        for *shape, colour in self._held:
            if len(shape) == 3:
                stamp, x, y = shape
                found = np.array((np.asarray(stamp.dense()) >= 96).nonzero())
                parts.setdefault(colour, []).append(found + np.array([[y + stamp.top], [x + stamp.left]]))
            elif shape[2] > shape[0] and shape[3] > shape[1]:
                parts.setdefault(colour, []).append(np.mgrid[shape[1] : shape[3], shape[0] : shape[2]].reshape(2, -1))
        covered = {}
        for colour, arrays in parts.items():
            ys, xs = np.concatenate(arrays, axis=1)
            inside = (xs >= 0) & (ys >= 0) & (xs < self.width) & (ys < self.height)
            if not inside.all():
                self.faults.append(f"clipping: {name} near ({xs[0]}, {ys[0]}) runs off the canvas")
            if inside.any():
                covered[colour] = (ys[inside], xs[inside])
        return covered

    def _inked(self, name: str, where: tuple[Any, Any]) -> _Inked:
        ys, xs = where
        box = Box(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1)
        return _Inked(f"{name} at {tuple(box)}", box, where, self.pixels[where] & 0xFFFFFF)

    def mark(self, needed: bool) -> None:
        covered = self._covered("a needed mark") if needed else {}
        # A mark may cross other things, as clock hands do at the hub, so a third of it may be faint.
        # Either its fill or its stroke may carry the contrast.
        ratios = {c: _contrasts(c, self.pixels[where])[len(where[0]) // 3] for c, where in covered.items()}
        self._release()
        if needed and not ratios:
            self.faults.append("size: a needed mark covers no pixel")
        elif needed:
            best = max(ratios, key=ratios.__getitem__)
            self._marks.append(self._inked("a needed mark", covered[best]))
            self.mark_contrasts.append(float(ratios[best]))
            if ratios[best] < MARK_CONTRAST - 1e-6:
                self.faults.append(f"contrast: {self._marks[-1].name} has {ratios[best]:.2f}:1")

    def wrote(self, text: str, size: int, colour: Colour) -> None:
        where = self._covered(f"the text {text!r}").get(colour)
        ratio = None if where is None else float(_contrasts(colour, self.pixels[where])[len(where[0]) // 50])
        self._release()
        if size < MIN_TEXT_SIZE:
            self.faults.append(f"size: the text {text!r} is {size} px")
        if where is None or ratio is None:
            return
        inked = self._inked(f"the text {text!r}", where)
        if ratio < TEXT_CONTRAST - 1e-6:
            self.faults.append(f"contrast: {inked.name} has {ratio:.2f}:1 against what is behind it")
        near = inked.box.inset(-1)
        self.faults += [f"overlap: {inked.name} touches {t.name}" for t in self._texts if near.overlaps(t.box)]
        self._texts.append(inked)
        self.text_contrasts.append(ratio)
        self.text_sizes.append(size)

    def finish(self) -> list[str]:
        """All faults, including things that later painting covered."""
        self._release()
        for inks, allowed in ((self._texts, 0.02), (self._marks, 0.8)):
            for inked in inks:
                if (self.pixels[inked.where] & 0xFFFFFF != inked.values).mean() > allowed:
                    self.faults.append(f"overlap: {inked.name} is painted over")
        return self.faults


def annotation_faults(canvas: Canvas, annotation_type: str, items: list[Item]) -> list[str]:
    """Items that lie off the canvas, on nothing, or on each other."""
    shape, container = split_type(annotation_type)
    faults = []
    for coords in (item["coords"] for item in items):
        box = Box(*coords) if shape == "bbox" else Box.around([(coords[0], coords[1]), (coords[-2], coords[-1])])
        x0, y0, x1, y1 = (max(0, int(side)) for side in box.inset(-_POINT_REACH if shape == "point" else -2))
        region = canvas.pixels[y0:y1, x0:x1] & 0xFFFFFF
        if not canvas.box.holds(box):
            faults.append(f"annotation: {coords} runs off the canvas")
        elif shape == "bbox" and min(box.width, box.height) < 4:
            faults.append(f"annotation: {coords} is under 4 px wide or high")
        elif region.min() == region.max():
            faults.append(f"annotation: nothing is drawn at {coords}")
    if container == "set" and len({tuple(item["coords"]) for item in items}) < len(items):
        faults.append("annotation: a set holds the same item twice")
    return faults


def inspect(question: Question) -> Legibility:
    """Draw a question, and measure it."""
    canvas = question.task.draw(question.state, look_of(question, InspectedCanvas))
    assert isinstance(canvas, InspectedCanvas), "draw() must return the canvas that it got from look.canvas()"
    items = annotation_items(question, canvas)
    return Legibility(
        faults=canvas.finish() + annotation_faults(canvas, question.task.annotation_type, items),
        text_contrast=min(canvas.text_contrasts, default=None),
        mark_contrast=min(canvas.mark_contrasts, default=None),
        text_size=min(canvas.text_sizes, default=None),
        canvas=canvas,
        items=items,
    )
