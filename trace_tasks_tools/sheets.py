"""Pictures of rows for people: annotations drawn on, and contact sheets."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw, ImageFont

_MARK, _HALO = (255, 0, 170), (255, 255, 255)
_PAGE, _INK = (120, 124, 132), (255, 255, 255)
_GAP, _CAPTION = 8, 22


def picture(row: Mapping[str, Any]) -> Image.Image:
    """A copy of a row's picture, whether it is decoded or PNG bytes."""
    image = row["image"]
    return (Image.open(BytesIO(image["bytes"])) if isinstance(image, Mapping) else image).convert("RGB")


def overlay(row: Mapping[str, Any]) -> Image.Image:
    """A row's picture with its annotation drawn on. Roles are named, and a sequence is numbered."""
    image = picture(row)
    pen, kind = ImageDraw.Draw(image), row["annotation_gt"]["type"]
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


def contact_sheet(
    rows: Sequence[Mapping[str, Any]],
    *,
    columns: int = 3,
    cell: int = 448,
    annotate: bool = False,
    captions: bool = True,
) -> Image.Image:
    """Rows side by side, each scaled to fit a cell that is `cell` pixels wide. Captions give no answer away."""
    images = [overlay(row) if annotate else picture(row) for row in rows]
    for image in images:
        image.thumbnail((cell, cell), Image.Resampling.LANCZOS)
    columns = min(columns, len(rows))
    tallest = max(image.height for image in images)
    step_x, step_y = cell + _GAP, tallest + _GAP + _CAPTION * captions
    sheet = Image.new("RGB", (columns * step_x + _GAP, -(-len(rows) // columns) * step_y + _GAP), _PAGE)
    pen = ImageDraw.Draw(sheet)
    for position, (row, image) in enumerate(zip(rows, images, strict=True)):
        x, y = _GAP + position % columns * step_x, _GAP + position // columns * step_y
        sheet.paste(image, (x + (cell - image.width) // 2, y + (tallest - image.height) // 2))
        if captions:
            caption = f"{position + 1}. {row['task_id'].split('__', 1)[1]}, level {row['level']}"
            pen.text((x, y + tallest + 3), caption, _INK, ImageFont.load_default(15))
    return sheet
