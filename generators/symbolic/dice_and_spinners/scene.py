"""A table for games of chance. `dice.py` and `spinners.py` draw what lies on it."""

from typing import NamedTuple

from trace_tasks_core import Scene
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, mix, on, rgb

FRAME = rgb("#23262e")


class Finish(NamedTuple):
    """How the pieces are made. `corner` is the radius of a die's corners, as a share of its side."""

    corner: float
    paleness: float = 0
    rim: Colour = FRAME
    pegs: Colour = WHITE
    spokes: Colour = FRAME


FINISHES = {
    "classic": Finish(0.1),
    "soft": Finish(0.24, paleness=0.16, spokes=WHITE),
    "pastel": Finish(0.18, paleness=0.24, rim=rgb("#f4f1ea"), pegs=FRAME),
    "casino": Finish(0.04, rim=rgb("#5e1018"), pegs=rgb("#ffe08a"), spokes=rgb("#1f0508")),
    "wooden": Finish(0.3, paleness=0.1, rim=rgb("#dcb67f"), pegs=rgb("#35200f"), spokes=rgb("#35200f")),
}

_CLOTHS = {
    "felt": (rgb("#17573b"), rgb("#7a4a26")),
    "cork": (rgb("#e6cda3"), rgb("#a9743f")),
    "velvet": (rgb("#43203f"), rgb("#b08d4a")),
    "slate": (rgb("#4d5762"), rgb("#2b3138")),
    "planks": (rgb("#cfa36c"), rgb("#8a5f33")),
}
_PLANK, _RIM = 112, 7

TABLE = Scene(
    "symbolic",
    "dice_and_spinners",
    {
        "table": ("plain", "felt", "cork"),
        "pose": ("straight", "turned"),
        "finish": ("classic", "soft"),
    },
    higher_axes={"table": ("plain", *_CLOTHS), "finish": ("classic", "pastel", "casino", "wooden")},
)


def draw_table(canvas: Canvas, look: Look, box: Box) -> Colour:
    """Draw a playing surface, and return a colour that stands out on it."""
    if look["table"] == "plain":
        canvas.rect(box, look.theme.tint(look.theme.accent), look.theme.grid, radius=18)
        return look.theme.ink
    cloth, rim = _CLOTHS[look["table"]]
    canvas.rect(box, cloth, rim, _RIM, radius=18)
    if look["table"] == "planks":
        for y in range(round(box.y0) + _PLANK, round(box.y1) - _PLANK // 2, _PLANK):
            canvas.line((box.x0 + _RIM, y), (box.x1 - _RIM, y), mix(cloth, BLACK, 0.14))
    return on(cloth)
