"""Symbols that differ from their mirror images: letters, and tools whose teeth have to be counted."""

from trace_tasks_core.draw import Point, polar

LETTER_SHAPES = ("F", "P", "R", "J", "4", "flag")
TOOLS = ("key", "comb", "saw")
_MOST_TEETH = 9
_TIP, _NECK, _BACK, _BLADE = -1.25, 0.55, -0.36, -0.1
_TOOTH = 0.45  # of the way from one tooth to the next
_ARC_STEPS = 14


def _arc(center: Point, radius: float, start: float, end: float) -> list[Point]:
    return [polar(center, radius, start + (end - start) * step / _ARC_STEPS) for step in range(_ARC_STEPS + 1)]


_BOWL = [(-0.65, -1.1), *_arc((0.1, -0.45), 0.65, 0, 180)]
_EYE = [(-0.65, -1.1), (-0.27, -0.74), *_arc((0.1, -0.45), 0.29, 0, 180), (-0.27, -0.16), (-0.27, -0.74)]
_FOOT = [(-0.27, 0.2), (-0.27, 1.1), (-0.65, 1.1)]
_ARMS = [(0.75, -1.1), (0.75, -0.72), (-0.27, -0.72), (-0.27, -0.18), (0.45, -0.18), (0.45, 0.2)]
_HOOK = _arc((-0.15, 0.45), 0.65, 90, 270) + _arc((-0.15, 0.45), 0.27, 270, 90)
_CROSSBAR = [(0.55, 0.2), (0.85, 0.2), (0.85, 0.55), (0.55, 0.55), (0.55, 1.1), (0.18, 1.1), (0.18, 0.55)]
_COUNTER = [(0.1, -1.1), (0.18, -0.55), (0.18, 0.2), (-0.4, 0.2), (0.18, -0.55)]
_LETTERS = {
    "F": [(-0.65, -1.1), *_ARMS, *_FOOT],
    "P": [*_BOWL, *_FOOT, *_EYE],
    "R": [*_BOWL, (0.3, 0.15), (0.85, 1.1), (0.38, 1.1), (-0.12, 0.2), *_FOOT, *_EYE],
    "J": [(-0.25, -1.1), (0.85, -1.1), (0.85, -0.74), (0.5, -0.74), *_HOOK, (0.12, -0.74), (-0.25, -0.74)],
    "4": [(0.1, -1.1), (0.55, -1.1), *_CROSSBAR, (-0.85, 0.55), (-0.85, 0.2), *_COUNTER],
    "flag": [(-0.65, -1.1), (0.9, -1.1), (0.45, -0.55), (0.9, 0), (-0.35, 0), (-0.35, 1.1), (-0.65, 1.1)],
}
_BOW = _arc((-0.23, 0.97), 0.35, 22, 338)
_BOW_HOLE = _arc((-0.23, 0.97), 0.17, 0, 360)
# Each runs from the blade's side of the neck round to the back's.
_HANDLES = {
    "key": [*_BOW, *_BOW_HOLE, _BOW[-1]],
    "comb": [(-0.1, 0.7), (-0.02, 1.15), (-0.23, 1.27), (-0.44, 1.15), (-0.36, 0.7)],
    "saw": [(-0.1, 0.72), (0.2, 0.72), (0.2, 1.25), (-0.66, 1.25), (-0.66, 0.72), (-0.36, 0.72)],
}
_SAW_TOOTH = 0.9
_TOOTH_TIPS = {"key": 0.35, "comb": 0.7, "saw": 0.45}


def toothed(tool: str, teeth: int) -> str:
    return f"{teeth}-tooth {tool}"


def mirrored(symbol: str) -> str:
    return f"mirrored {symbol}"


def _tool(tool: str, teeth: int) -> list[Point]:
    """Its handle is at the bottom, and its teeth are on the right. They span one length, whatever their number."""
    width, tip = _SAW_TOOTH if tool == "saw" else _TOOTH, _TOOTH_TIPS[tool]
    pitch = (_NECK - _TIP) / (teeth - 1 + width)
    outline: list[Point] = [(_BACK, _TIP)]
    for tooth in range(teeth):
        start, end = _TIP + tooth * pitch, _TIP + (tooth + width) * pitch
        crown = [(tip, (start + end) / 2)] if tool == "saw" else [(tip, start), (tip, end)]
        outline += [(_BLADE, start), *crown, (_BLADE, end)]
    return outline + _HANDLES[tool]


_TOOLS = {toothed(tool, teeth): _tool(tool, teeth) for tool in TOOLS for teeth in range(2, _MOST_TEETH + 1)}
_UNMIRRORED = _LETTERS | _TOOLS
HANDED = _UNMIRRORED | {mirrored(name): [(-x, y) for x, y in outline] for name, outline in _UNMIRRORED.items()}
"""Each symbol's outline as it points up."""
