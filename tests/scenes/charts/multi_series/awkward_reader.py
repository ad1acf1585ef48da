"""Reads a chart with no printed values: each mark is found by its likeness to the legend, and measured."""

import numpy as np
from scenes.read_back import runs

from trace_tasks_core.draw import Box

TILE = 6  # every pattern repeats after so many pixels
CORE = np.hypot(*np.mgrid[-4.5:5, -4.5:5]) < 5.2
HOLE, RIM, GAP = 130, 530, 15
NUMERALS = "0123456789-"


def keys(picture):
    """Each name in the legend, with the middle of its swatch."""
    for key in picture.placed("legend_"):
        yield picture.word(key._replace(x0=key.x0 + 39).inset(-2)), (round(key.x0 + 18), round(key.center[1]))


def read(picture):
    """Each series' values, to within a fraction of a pixel. Of a mark's place, only its lane is used."""
    variant = picture.look["scene_variant"]
    along = 0 if "horizontal" in variant else 1
    value_at = value_axis(picture, along)
    values = {}
    for series, (name, swatch) in enumerate(keys(picture)):
        marks = [
            where
            for place, where in picture.places.items()
            if place.startswith("mark_") and place.endswith(f"_{series}")
        ]
        if variant == "multi_line":
            values[name] = [value_at(point_height(picture, swatch, int(x))) for x, _ in sorted(marks)]
        else:
            lanes = sorted((int(box[1 - along]), int(box[3 - along])) for box in marks)
            values[name] = [bar_value(picture, swatch, lane, along, value_at) for lane in lanes]
    return values


def value_axis(picture, along):
    """The function from pixel to value: each printed number belongs to the gridline that is nearest to it."""
    plot = picture.places["plot"]
    if along == 0:
        boxes = picture.text_boxes(Box(plot.x0 - 30, plot.y1 + 7, plot.x1 + 30, plot.y1 + 27))
        edge = picture.strength[int(plot.y1) - 1]
    else:
        beside = picture.text_boxes(Box(plot.x0 - 66, plot.y0 - 12, plot.x0 - 3, plot.y1 + 8))
        boxes = [box for box in beside if box.x1 > plot.x0 - 16]
        edge = picture.strength[:, int(plot.x0)]
    gridlines = runs(edge > 0.2)[:, 1] - 1
    pixels = [gridlines[np.abs(gridlines - box.center[along]).argmin()] for box in boxes]
    numbers = [int(picture.characters(box.inset(-1), NUMERALS)) for box in boxes]
    return np.poly1d(np.polyfit(pixels, numbers, 1))


def likeliest(picture, swatch, spots):
    """The place, among the spots, of the one that looks most like the legend's marker."""
    sample = picture.crop(Box.at(swatch, 10))
    return np.argmin([np.abs(picture.pixels[y - 5 : y + 5, x - 5 : x + 5] - sample)[CORE].sum() for x, y in spots])


def point_height(picture, swatch, x):
    rows = range(int(picture.places["plot"].y0), int(picture.places["plot"].y1))
    return rows[likeliest(picture, swatch, [(x, y) for y in rows])]


def bar_value(picture, swatch, lane, along, value_at):
    pixels, (x, y), (first, last) = picture.pixels, swatch, lane
    if along == 0:
        pixels, x, y = pixels.swapaxes(0, 1), y, x
    rows, columns = np.ogrid[: len(pixels), first + 1 : last]
    filling = pixels[y + (rows - y) % TILE, x + (columns - x) % TILE]
    inside = (pixels[rows, columns] == filling).all(axis=(1, 2))
    plot = picture.places["plot"]
    spans = [(start - 1, end) for start, end in runs(inside) if plot[along] <= start < end <= plot[along + 2]]
    ends = [sorted(value_at(span), key=abs) for span in spans]
    if "stacked" in picture.look["scene_variant"]:
        near, far = max(ends, key=lambda pair: abs(pair[1] - pair[0]))
        return far - near
    rooted = [far for near, far in ends if abs(near) < 1.5 * abs(value_at[1])]
    return max(rooted, key=abs)


def read_ring(picture, periods):
    """Each series' values, in steps of the grid, which is counted in the gap at the top."""
    radii = np.arange(HOLE - 4, RIM + 4, 0.25)
    xs, ys = spoke(picture, 0, radii, 26).astype(int)
    strengths = picture.strength[ys, xs]
    rings = runs(strengths > 0.1)
    rings = rings[np.r_[True, np.diff(rings[:, 0]) > 24]]
    step = (RIM - HOLE) / (len(rings) - 1)
    zero = HOLE + step * np.argmax([strengths[start : start + 16].sum() for start, _ in rings])
    measure = ring_point if picture.look["scene_variant"] == "multi_line" else ring_segment
    bearings = np.linspace(GAP, 360 - GAP, periods)
    return {
        name: [measure(picture, swatch, bearing, zero, step) / step for bearing in bearings]
        for name, swatch in keys(picture)
    }


def spoke(picture, bearing, radii, aside=0):
    (x, y), across, up = picture.places["plot"].center, np.sin(np.radians(bearing)), np.cos(np.radians(bearing))
    ahead = np.sqrt(radii**2 - aside**2)
    return np.array([x + ahead * across + aside * up, y - ahead * up + aside * across])


def ring_point(picture, swatch, bearing, zero, step):
    radii = np.arange(HOLE, RIM, step / 4)
    return radii[likeliest(picture, swatch, spoke(picture, bearing, radii).round().astype(int).T)] - zero


def ring_segment(picture, swatch, bearing, zero, step):
    radii, (x, y) = np.arange(HOLE, RIM, 0.5), swatch
    xs, ys = np.stack([spoke(picture, bearing, radii, aside) for aside in range(-3, 4)], axis=2).astype(int)
    filling = picture.pixels[y + (ys - y) % TILE, x + (xs - x) % TILE]
    inside = (picture.pixels[ys, xs] == filling).all(axis=2).mean(axis=1) > 0.9
    start, end = max(runs(inside), key=np.ptp)
    return np.copysign((end - start) / 2 + 2.5, radii[(start + end) // 2] - zero)
