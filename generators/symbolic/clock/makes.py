"""The makes of real clocks and watches: their cases, fittings, hands and colours."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from trace_tasks_core.draw import polar, rotated

from .camera import Contour, Shape, bar, circle, joined, ring, shape, spoke, turned
from .dials import Dial, View
from .times import DEGREES_PER_TICK, hands

HOUR_REACH, MINUTE_REACH = 0.56, 0.885
TAIL = -0.2
_HOUR_WIDTH, _MINUTE_WIDTH = 0.075, 0.048


def _rounded(sides: int, apothem: float, corner: float, to_corner: float) -> Contour:
    """A regular polygon with a level top and round corners. `to_corner` is its outer radius over its inner one."""
    step, points = 360 / sides, []
    for side in range(sides):
        center = polar((0, 0), (apothem - corner) * to_corner, (side + 0.5) * step)
        points += [polar(center, corner, (side + eighth / 8) * step) for eighth in range(9)]
    return points


CASES = {
    "round": shape(circle(1.14)),
    "slim": shape(circle(1.08)),
    "square": shape(_rounded(4, 1.1, 0.14, 1.414)),
    "cushion": shape(_rounded(4, 1.12, 0.6, 1.414)),
    "hexagon": shape(_rounded(6, 1.12, 0.08, 1.155)),
    "octagon": shape(_rounded(8, 1.18, 0.04, 1.082)),
    "arch": shape([*(polar((0, 0), 1.14, angle) for angle in range(-90, 91, 5)), (1.14, 1.16), (-1.14, 1.16)]),
}

_BELL = shape([polar((0, -1.19), 0.36, angle) for angle in range(-90, 91, 10)], bar(0.07, 1, 1.6))
_LEG = shape(spoke(((0.04, 1.42), (0.09, 1.0))))
_STRAP = spoke(((0.36, 1.5), (0.44, 1.44), (0.5, 0.9)))
FITTINGS = {
    "bells": joined([turned(_BELL, -33), turned(_BELL, 33), turned(_LEG, 145), turned(_LEG, -145)]),
    "bow": joined([ring(0.21, 0.15, (0, -1.36)), shape(bar(0.08, 1, 1.28), bar(0.14, 1.24, 1.33))]),
    "strap": shape(_STRAP, rotated(_STRAP, 180), bar(0.24, 1, 1.27, 90)),
}


def _shaft(width: float, length: float) -> Contour:
    """A thin stem from the tail's counterweight to a fine point."""
    return spoke(((0.004, length), (width / 4, length - 0.08), (width / 2.6, 0), (width / 4, -0.1), (width, TAIL)))


def _baton(width: float, length: float) -> Shape:
    return shape(spoke(((0.004, length), (width * 0.45, length - 0.06), (width * 0.6, TAIL))))


def _dauphine(width: float, length: float) -> Shape:
    return shape(spoke(((0.004, length), (width * 0.9, 0.08), (0, TAIL))))


def _sword(width: float, length: float) -> Shape:
    return shape(spoke(((0.004, length), (width * 0.8, length * 0.7), (width * 0.3, 0), (width * 0.5, TAIL))))


def _leaf(width: float, length: float) -> Shape:
    shares = [step / 12 for step in range(12, 0, -1)]
    blade = [(0.004 + 3.2 * width * share * (1 - share), share * length) for share in shares]
    return shape(spoke(blade), bar(width * 0.5, TAIL, 0.2), circle(width * 0.6, (0, -TAIL)))


def _spade(width: float, length: float) -> Shape:
    bulb = length * 0.68
    point = spoke(((0.004, length), (width * 0.3, length * 0.85), (width * 0.8, bulb + width * 0.4)))
    return shape(_shaft(width, length), circle(width * 0.9, (0, -bulb)), point)


def _moon(width: float, length: float) -> Shape:
    eye, radius = length * 0.72, width * 0.95
    point = spoke(((0.004, length), (width * 0.3, eye + radius * 0.8)))
    stem = shape(point, bar(width * 0.6, TAIL, eye - radius * 0.8), circle(width * 0.55, (0, -TAIL)))
    return joined([stem, ring(radius, radius * 0.55, (0, -eye))])


def _fleur(width: float, length: float) -> Shape:
    scrolls = [ring(width * 0.55, width * 0.25, (side * width * 0.55, -length * 0.64)) for side in (-1, 1)]
    bud = spoke(((0.004, length), (width * 0.6, length * 0.8), (0, length * 0.68)))
    return joined([shape(_shaft(width, length), bud), *scrolls])


HANDS: dict[str, Callable[[float, float], Shape]] = {
    "baton": _baton, "dauphine": _dauphine, "sword": _sword, "leaf": _leaf, "spade": _spade, "moon": _moon,
    "fleur": _fleur,
}  # fmt: skip

_HUB = shape(circle(0.055))
SECOND_HAND = shape(bar(0.015, -0.26, MINUTE_REACH), circle(0.035, (0, 0.2)))
ALARM_HAND = shape(
    spoke(((0.002, MINUTE_REACH), (0.04, 0.77))), *(bar(0.018, 0.09 * dash, 0.09 * dash + 0.055) for dash in range(9))
)
ALARM_EDGING = shape(spoke(((0.014, MINUTE_REACH), (0.06, 0.755), (0.02, 0.755), (0.02, 0.5))))
"""In the face's colour, so that the dashes and the arrowhead stand clear of a numeral or an hour mark."""


@cache
def _hand(style: str, width: float, length: float) -> Shape:
    return HANDS[style](width, length)


def hand_shapes(dial: Dial, view: View, style: str) -> tuple[Shape, list[Shape]]:
    """The hour and minute hands, and any thin ones."""
    hour, minute = hands(dial.time)
    hour_hand = turned(_hand(style, _HOUR_WIDTH, HOUR_REACH), hour)
    minute_hand = turned(_hand(style, _MINUTE_WIDTH, MINUTE_REACH), minute)
    second = view.idle_second if dial.second is None else dial.second
    thin = [] if second is None else [turned(SECOND_HAND, second * DEGREES_PER_TICK)]
    if dial.alarm is not None:
        thin.append(turned(ALARM_HAND, dial.alarm / 2))
    return joined([hour_hand, minute_hand, _HUB]), thin


# A face, and the ink on it.
_WHITE, _CREAM, _SILVER = ("#fdfdfb", "#16161a"), ("#f5ead0", "#2b2015"), ("#dfe3e8", "#14203a")
_BLACK, _NAVY, _GREEN = ("#17181c", "#f4f4ee"), ("#14284b", "#f1f3f7"), ("#12352b", "#f0dca0")
_STEEL, _IRON, _BRASS, _COPPER, _OAK, _WALNUT = "#aab1ba", "#33363d", "#c39b45", "#b9714a", "#a9743f", "#63391f"
PAINTED = "painted"
"""A case in the look's accent."""


@dataclass(frozen=True)
class Make:
    """What a clock of one kind may have. Each clock picks one of each."""

    cases: tuple[str, ...]
    finishes: tuple[str, ...]
    faces: tuple[tuple[str, str], ...]
    hands: tuple[str, ...]
    roman_share: float = 0
    fitting: str | None = None


MAKES = {
    "station": Make(("round", "slim", "square"), (_IRON, _STEEL), (_WHITE, _WHITE, _BLACK), ("baton", "sword"), 0.2),
    "kitchen": Make(("round", "cushion", "square"), (PAINTED,), (_WHITE, _CREAM), ("baton", "leaf", "spade")),
    "regulator": Make(("octagon", "round"), (_OAK, _WALNUT), (_CREAM, _WHITE), ("spade", "moon", "fleur"), 0.7),
    "mantel": Make(("arch", "square"), (_WALNUT, _BRASS), (_CREAM, _SILVER), ("fleur", "moon", "leaf"), 0.7),
    "deco": Make(
        ("hexagon", "cushion", "slim"), (_BRASS, _COPPER), (_GREEN, _BLACK, _NAVY), ("dauphine", "sword"), 0.3
    ),
    "twin_bell": Make(("round",), (PAINTED, _COPPER), (_WHITE, _CREAM), ("spade", "sword", "leaf"), 0, "bells"),
    "pocket_watch": Make(("slim",), (_BRASS, _STEEL), (_WHITE, _CREAM), ("moon", "fleur", "spade"), 0.7, "bow"),
    "wristwatch": Make(
        ("round", "cushion"), (_STEEL, _BRASS), (_NAVY, _BLACK, _SILVER), ("dauphine", "sword", "baton"), 0.2, "strap"
    ),
}
PLAIN = Make(("slim",), (PAINTED,), (_WHITE,), ("baton",))
"""Stands in for the diagram, which cannot lean."""

NAMES = ("QUARTZ", "MERIDIAN", "Halden & Co", "AUTOMATIC", "Northgate", "CHRONOMETER", "Belmore", "8 DAY")
