"""A table for games of chance. `dice.py` and `spinners.py` draw what lies on it."""

from trace_tasks_core import Scene
from trace_tasks_core.draw import Box, Canvas, Colour, Look, on, rgb

TABLE = Scene(
    "symbolic",
    "dice_and_spinners",
    {
        "table": ("plain", "felt", "cork"),
        "pose": ("straight", "turned"),
        "finish": ("classic", "soft"),
    },
)

_CLOTHS = {"felt": (rgb("#17573b"), rgb("#7a4a26")), "cork": (rgb("#e6cda3"), rgb("#a9743f"))}


def draw_table(canvas: Canvas, look: Look, box: Box) -> Colour:
    """Draw a playing surface, and return a colour that stands out on it."""
    if look["table"] == "plain":
        canvas.rect(box, look.theme.tint(look.theme.accent), look.theme.grid, radius=18)
        return look.theme.ink
    cloth, rim = _CLOTHS[look["table"]]
    canvas.rect(box, cloth, rim, 7, radius=18)
    return on(cloth)
