"""A village in words: its description, and the phrases that the tasks' working shares."""

from collections.abc import Iterable, Sequence

from trace_tasks_core import listing, mention

from .sheet import Sheet, way_on
from .terrain import EDGE, SIDE, Spot, arrival
from .village import LANDMARKS, SCENERY, Thing, Village

EDGES = ("top", "right", "bottom", "left")
HEADINGS = ("up", "right", "down", "left")

_NINTHS = (
    ("upper left", "top", "upper right"),
    ("left", "center", "right"),
    ("lower left", "bottom", "lower right"),
)


def ninth(village: Village, spot: Spot) -> str:
    """The part of the map that a plot lies in."""
    return _NINTHS[3 * spot[1] // village.side][3 * spot[0] // village.side]


def bank_rule(sheet: Sheet, beyond: bool, bank: str) -> str:
    """How to tell the bank that holds an edge of the map from the other."""
    edge = (("top", "bottom"), ("left", "right"))[sheet.upright][beyond]
    return (
        f"A thing is on {bank} if a straight line from it to the {edge} edge of the map "
        "crosses the river an even number of times."
    )


def in_reading_order(things: Iterable[Thing]) -> list[Thing]:
    """From top to bottom."""
    return sorted(things, key=lambda thing: thing.spot[::-1])


def crossing_counts(sheet: Sheet, things: Sequence[Thing], beyond: bool) -> str:
    """The crossings of each thing's line, in turn."""
    return listing(mention(sheet.crossings(thing.spot, beyond), thing.id) for thing in things)


def _points(spots: Iterable[Spot]) -> str:
    return ", ".join(f"({x}, {y})" for x, y in spots)


def _roads(village: Village) -> list[str]:
    assert village.walk
    ground, start = village.ground, village.walk.start
    letters = dict(zip(ground.junctions(), village.walk.letters, strict=True))
    lines = [f"The arrow points {HEADINGS[arrival(start)]}, into junction {letters[start[1]]}."]
    for node, letter in letters.items():
        exits = []
        for facing, heading in enumerate(HEADINGS):
            way = way_on(village.sheet, node, facing)
            if isinstance(ground, Sheet) or tuple(sorted(way)) in ground.roads:
                end = f"reaches {letters[way[-1]]} heading {HEADINGS[arrival(way)]}" if way[-1] in letters else ""
                exits.append(f"the way {heading} {end or 'leaves the map'}")
        lines.append(f"From {letter}, {listing(exits)}.")
    return lines


def described(village: Village) -> str:
    """The junctions and ways of a map with a walk, or else its rose, its river and all that stands on it."""
    if village.walk:
        return "\n".join(["A map with lettered junctions. Directions are those of the page.", *_roads(village)])
    ground = village.ground
    if isinstance(ground, Sheet):
        river = list(ground.river)
    else:
        river = [(round(x), round(y)) for x, y in map(ground.stream, range(EDGE, SIDE - EDGE + 1, 108))]
    lines = [
        f"A map {village.side} units square. Places are (x, y) from its top left corner, with y downward.",
        f"North on the compass rose is {village.north} degrees clockwise from straight up.",
        f"The river runs from edge to edge by way of {_points(river)}.",
    ]
    things = in_reading_order(village.things)
    lines += [f"The {kind} is a landmark at {_points([spot])}." for kind, spot in things if kind in LANDMARKS]
    for kind, plural in SCENERY.items():
        if spots := [thing.spot for thing in things if thing.kind == kind]:
            lines.append(f"{plural.capitalize()}: {_points(spots)}.")
    return "\n".join(lines + ([f"A ring is drawn around {_points([village.ring])}."] if village.ring else []))
