"""Reads an angle diagram: what each label says, and the angle that it stands in, as measured between the lines."""

import math

import numpy as np
import pytest
from scenes.ocr import DIGITS

from trace_tasks_core.draw import Box

SIGNS = DIGITS + "x+−()°"


def read(picture):
    ink = picture.strength > 0.85
    count = len(picture.placed("label_"))
    spots = [(picture.places[f"vertex_{at}"], picture.places[f"label_{at}"]) for at in range(count)]
    return [(label_text(picture, label), angle_in_pixels(ink, vertex, label)) for vertex, label in spots]


def label_text(picture, point):
    boxes = picture.text_boxes(Box.at(point, 240, 70), gap=24)
    return picture.characters(min(boxes, key=lambda box: math.dist(box.center, point)), SIGNS)


def angle_in_pixels(ink, vertex, label):
    """Sweep a short radius both ways from the label until it lies along an inked line."""
    degrees = np.arange(0, 360, 0.25)
    turns = math.atan2(label[1] - vertex[1], label[0] - vertex[0]) + np.radians(degrees)[:, None]
    radii = np.arange(14, 58)
    xs, ys = (vertex[0] + radii * np.cos(turns)).astype(int), (vertex[1] + radii * np.sin(turns)).astype(int)
    inked = degrees[ink[ys.clip(0, len(ink) - 1), xs.clip(0, ink.shape[1] - 1)].mean(1) > 0.7]
    return inked[inked < inked[0] + 6].mean() + 360 - inked[inked > inked[-1] - 6].mean()


def published(trace):
    return [(written(angle["label"]), pytest.approx(angle["sweep"], abs=1.5)) for angle in trace["angles"]]


def written(label):
    times, plus = label["times"], label["plus"]
    if not times:
        return f"{plus}°"
    term = "x" if abs(times) == 1 else f"{abs(times)}x"
    if times < 0:
        return f"({plus}−{term})°"
    return f"({term}{plus:+})°".replace("-", "−") if plus else f"{term}°"
