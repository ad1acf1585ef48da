"""Contact sheets of rows."""

from collections.abc import Mapping, Sequence
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from trace_tasks_core.overlays import overlay as overlay
from trace_tasks_core.overlays import picture as picture

_PAGE, _INK = (120, 124, 132), (255, 255, 255)
_GAP, _CAPTION = 8, 22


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
