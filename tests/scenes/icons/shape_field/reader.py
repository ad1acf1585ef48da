"""Reads a field of icons: each one's size, pattern, colour and shape, and where it lies among the others."""

import numpy as np
import pytest
from scenes.icons.silhouettes import colour_of, posed_shape_of, relative_size, shape_of
from scenes.read_back import box_of
from scipy import ndimage

from trace_tasks_core.draw import NAMED
from trace_tasks_core.draw.icons import COLOURS, HANDED_SHAPES, PETALS, SHAPES, ink_on

SMALL = 0.8  # a small icon is less than this share of a large one


def read(picture):
    boxes = [picture.places[f"icon_{at}"].inset(-1).snapped() for at in range(len(picture.placed("icon_")))]
    bodies = [body(picture, box) for box in boxes]
    scales = [relative_size(mask) for mask in bodies]
    icons = []
    for box, mask, scale in zip(boxes, bodies, scales, strict=True):
        pixels = picture.crop(box)
        colour = colour_of(pixels)
        size = "large" if scale > SMALL * max(scales) else "small"
        icons.append({"size": size, "pattern": pattern(pixels, colour), "color": colour, "shape": shape_of(mask)})
    return icons, picture.objective != "attribute_count" and spread([box.center for box in boxes])


def body(picture, box):
    """All that lies inside the largest outline in the box."""
    pixels = picture.crop(box)
    if picture.look["finish"] == "sticker":  # its halo is no part of it
        edge = np.abs(pixels - np.multiply(NAMED[colour_of(pixels)], 0.4)).sum(axis=2) < 90
    else:
        edge = np.abs(pixels - picture.theme.panel).sum(axis=2) > 150
    parts, _ = ndimage.label(ndimage.binary_fill_holes(edge))
    return parts == np.bincount(parts[parts > 0]).argmax()


def pattern(pixels, colour):
    """Stripes cut the colour into pieces, and dots make holes in it."""
    painted = np.abs(pixels - NAMED[colour]).sum(axis=2) < 40
    if (ndimage.binary_fill_holes(painted) & ~painted).sum() > 8:
        return "dotted"
    pieces = np.bincount(ndimage.label(painted)[0].ravel())[1:]
    return "striped" if (pieces > 20).sum() > 1 else "solid"


def spread(points):
    """The coordinates as shares of the widest extent, counted from the least."""
    offsets = np.subtract(points, np.min(points, axis=0))
    return (offsets / offsets.max()).ravel().tolist()


def turned_icon(pixels, colour, shapes):
    """The pattern, colour and shape of the icon of this colour. Its rim is whatever borders most on its fill."""
    painted, marking = ((pixels == shade).all(axis=2) for shade in (NAMED[colour], ink_on(NAMED[colour])))
    shades, counts = np.unique(
        pixels[ndimage.binary_dilation(painted, iterations=2) & ~painted & (pixels < 255).any(axis=2)],
        axis=0,
        return_counts=True,
    )
    rim = np.abs(pixels - shades[counts.argmax()]).sum(axis=2) < 90
    parts, _ = ndimage.label(ndimage.binary_fill_holes(rim | painted))
    mask = parts == np.bincount(parts[painted]).argmax()
    shape, _, mirrored = posed_shape_of(mask, shapes, 30)
    hand = "" if shapes == SHAPES else "mirrored " if mirrored else "unmirrored "
    marks, count = ndimage.label(marking & ndimage.binary_erosion(mask, iterations=4))
    longest = max((max(marks[span].shape) for span in ndimage.find_objects(marks)), default=0)
    return f"{'solid' if not count else 'striped' if longest > 9 else 'dotted'} {colour} {hand}{shape}"


def shapes_in(picture):
    words = set(picture.vocabulary)
    return tuple(PETALS) if words & set(PETALS) else HANDED_SHAPES if "mirrored" in words else SHAPES


def read_turned(picture):
    crops = (picture.crop(picture.places[f"icon_{at}"].inset(-2)) for at in range(len(picture.placed("icon_"))))
    return [turned_icon(pixels, colour_of(pixels), shapes_in(picture)) for pixels in crops]


def read_cards(picture):
    """No colour occurs twice on a card."""
    cards = []
    for card in picture.placed("option_"):
        boxes = {name: box_of(mask) for name in COLOURS if (mask := picture.painted(NAMED[name], card)).sum() > 50}
        crops = {name: picture.crop(box.inset(-12).moved(card.x0, card.y0)) for name, box in boxes.items()}
        cards.append({turned_icon(pixels, name, shapes_in(picture)) for name, pixels in crops.items()})
    return cards


def published_turned(trace):
    return [f"{icon['pattern']} {icon['color']} {icon['shape']}" for icon in trace["icons"]]


def published_cards(trace):
    icons, each = published_turned(trace), trace["per_card"]
    return [set(icons[at : at + each]) for at in range(0, len(icons), each)]


def published(trace):
    spots = [(spot["x"], spot["y"]) for spot in trace["layout"]["spots"]] if "layout" in trace else None
    return trace["icons"], spots is not None and pytest.approx(spread(spots), abs=0.005)
