"""Measures a picture's legibility from its pixels: contrast, text size, overlap, clipping and annotations."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from PIL import Image

from .annotations import Item, split_type
from .draw import Box, Canvas, Colour
from .draw.colours import LINEAR, MARK_CONTRAST, TEXT_CONTRAST, luminance
from .draw.stamps import STRIDE, Cache, Stamp
from .rows import annotation_items, look_of
from .sampling import Question

MIN_TEXT_SIZE = 14

_LINEAR = np.array(LINEAR)
_INK_COVERAGE = 96  # out of 255
_POINT_REACH = 48  # the middle of an empty cell is a fair point, so look this far for its walls
_PAINTERS: dict[int, Any] = {3: Canvas.paint_image, 4: Canvas.paint, 5: Canvas.paint_box}  # by their arguments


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
class _Region:
    """Pixels, as offsets into a canvas's buffer, and the box around them."""

    offsets: Any
    box: Box

    @classmethod
    def at(cls, ys: Any, xs: Any) -> "_Region":
        box = Box(int(xs.min()), int(ys.min()), int(xs.max()) + 1, int(ys.max()) + 1) if len(xs) else Box(0, 0, 0, 0)
        return cls(ys * STRIDE + xs, box)

    @classmethod
    def joined(cls, parts: list["_Region"]) -> "_Region":
        first, *others = (part.box for part in parts)
        return cls(np.concatenate([part.offsets for part in parts]), first.union(*others))

    @property
    def size(self) -> int:
        """About how many bytes it holds, with the stamp that it came from."""
        return int(2000 + 2 * self.offsets.nbytes)


@dataclass(frozen=True)
class _Inked:
    """Pixels as they stood when something needed was painted."""

    name: str
    box: Box
    offsets: Any
    values: Any


@Cache(megabytes=32)
def _ink_of(stamp: Stamp) -> _Region:
    """The pixels that a stamp covers well, from its top left."""
    inked = np.flatnonzero(np.asarray(stamp.dense()) >= _INK_COVERAGE)
    return _Region.at(*np.divmod(inked, stamp.width))


def ink_box(stamp: Stamp) -> Box:
    """The box around the pixels that a stamp covers well, from its top left."""
    return _ink_of(stamp).box


def _contrast(colour: Colour, behind: Any, spared: int) -> float:
    """The least contrast of a colour with the packed pixels behind it, once the `spared` worst are left out."""
    if (behind == behind[0]).all():
        only = int(behind[0])
        ratio = (luminance((only & 255, only >> 8 & 255, only >> 16)) + 0.05) / (luminance(colour) + 0.05)
        return max(ratio, 1 / ratio)
    packed, counts = np.unique(behind, return_counts=True)
    red, green, blue = (_LINEAR[packed >> shift & 255] for shift in (0, 8, 16))
    ratios = (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05) / (luminance(colour) + 0.05)
    ratios = np.maximum(ratios, 1 / ratios)
    order = ratios.argsort()
    return float(ratios[order[counts[order].cumsum().searchsorted(spared, "right")]])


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

    def paint_image(self, image: Image.Image, x: int, y: int) -> None:
        self._held.append((image, x, y))
        if image.mode != "RGBa":  # a backdrop, which the next shape must be measured against
            self._release()

    def _release(self) -> None:
        for held in self._held:
            _PAINTERS[len(held)](self, *held)
        self._held = []

    def _covered(self, name: str) -> dict[Colour, _Region]:
        """The pixels that each colour of the held shape is about to cover."""
        parts: dict[Colour, list[_Region]] = {}
        clipped: dict[Colour, Box] = {}
        for *shape, colour in self._held:
            if isinstance(shape[0], Image.Image):  # it has no one colour, so a rim must carry its contrast
                continue
            whole, visible = self._under_stamp(*shape) if len(shape) == 3 else self._under_box(Box(*shape))
            if whole.width > 0 and whole.height > 0 and not self.box.holds(whole):
                clipped.setdefault(colour, whole)
            if len(visible.offsets):
                parts.setdefault(colour, []).append(visible)
        self.faults += [f"clipping: {name} near ({box.x0}, {box.y0}) runs off the canvas" for box in clipped.values()]
        return {colour: _Region.joined(regions) for colour, regions in parts.items()}

    def _under_stamp(self, stamp: Stamp, x: int, y: int) -> tuple[Box, _Region]:
        """The box around a stamp's ink, and the part of that ink which is on the canvas."""
        ink, x, y = _ink_of(stamp), x + stamp.left, y + stamp.top
        whole = ink.box.moved(x, y)
        if self.box.holds(whole):
            return whole, _Region(ink.offsets + (y * STRIDE + x), whole)
        ys, xs = ink.offsets // STRIDE + y, ink.offsets % STRIDE + x
        inside = (xs >= 0) & (ys >= 0) & (xs < self.width) & (ys < self.height)
        return whole, _Region.at(ys[inside], xs[inside])

    def _under_box(self, whole: Box) -> tuple[Box, _Region]:
        """A box, and its pixels that are on the canvas."""
        box = Box(max(whole.x0, 0), max(whole.y0, 0), min(whole.x1, self.width), min(whole.y1, self.height))
        offsets = np.arange(box.y0, box.y1)[:, None] * STRIDE + np.arange(box.x0, box.x1)
        return whole, _Region(offsets.ravel(), box)

    def _read(self, offsets: Any) -> Any:
        return self._flat.take(offsets) & 0xFFFFFF

    def _contrast_of(self, colour: Colour, region: _Region, *, faint_one_in: int) -> float:
        return _contrast(colour, self._read(region.offsets), len(region.offsets) // faint_one_in)

    def _inked(self, name: str, region: _Region) -> _Inked:
        return _Inked(f"{name} at {tuple(region.box)}", region.box, region.offsets, self._read(region.offsets))

    def mark(self, needed: bool) -> None:
        covered = self._covered("a needed mark") if needed else {}
        # A mark may cross other things, as clock hands do at the hub, so a third of it may be faint.
        # Either its fill or its stroke may carry the contrast.
        ratios = {colour: self._contrast_of(colour, region, faint_one_in=3) for colour, region in covered.items()}
        self._release()
        if needed and not ratios:
            self.faults.append("size: a needed mark covers no pixel")
        elif needed:
            best = max(ratios, key=ratios.__getitem__)
            self._marks.append(self._inked("a needed mark", covered[best]))
            self.mark_contrasts.append(ratios[best])
            if ratios[best] < MARK_CONTRAST - 1e-6:
                self.faults.append(f"contrast: {self._marks[-1].name} has {ratios[best]:.2f}:1")

    def wrote(self, text: str, size: int, colour: Colour) -> None:
        where = self._covered(f"the text {text!r}").get(colour)
        ratio = None if where is None else self._contrast_of(colour, where, faint_one_in=50)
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
                if (self._read(inked.offsets) != inked.values).mean() > allowed:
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
