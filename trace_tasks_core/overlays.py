"""A row's picture for people, with its annotation drawn on."""

import json
from collections.abc import Mapping
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw, ImageFont

_MARK, _HALO = (255, 0, 170), (255, 255, 255)


def picture(row: Mapping[str, Any]) -> Image.Image:
    """A copy of a row's picture, whether it is decoded or PNG bytes."""
    image = row["image"]
    return (Image.open(BytesIO(image["bytes"])) if isinstance(image, Mapping) else image).convert("RGB")


def answer_region(row: Mapping[str, Any]) -> list[tuple[float, float]]:
    """The polygon in which a `point` answer counts. Any other row has none."""
    answer = json.loads(row["ground_truth"])["answer"] if "ground_truth" in row else {}
    return [(x, y) for x, y in answer.get("region", ())]


def overlay(row: Mapping[str, Any]) -> Image.Image:
    """A row's picture with its annotation drawn on. Roles are named, and a sequence is numbered.

    The region of a `point` answer is outlined too.
    """
    image = picture(row)
    pen, kind = ImageDraw.Draw(image), row["annotation_gt"]["type"]
    if region := answer_region(row):
        for colour, width in ((_HALO, 5), (_MARK, 3)):
            pen.line([*region, *region[:2]], colour, width, joint="curve")
    for position, item in enumerate(row["annotation_gt"]["items"], 1):
        coords = list(item["coords"])
        x, y = coords[2:] if kind.startswith("segment") else coords[:2]
        for colour, grow in ((_HALO, 1), (_MARK, 0)):
            if kind.startswith("bbox"):
                pen.rectangle((x - grow, y - grow, coords[2] + grow, coords[3] + grow), None, colour, 3 + 2 * grow)
            elif kind.startswith("segment"):
                pen.line(coords, colour, 4 + 2 * grow)
            else:
                pen.circle((x, y), 9 + grow, None, colour, 3 + 2 * grow)
        if label := item["role"] or (str(position) if kind.endswith("sequence") else ""):
            pen.text((x + 10, y + 4), label, _MARK, ImageFont.load_default(16), stroke_width=2, stroke_fill=_HALO)
    return image
