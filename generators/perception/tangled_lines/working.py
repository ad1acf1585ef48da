"""Words for following a cord, and the ways in which a hasty eye goes wrong."""

from collections.abc import Iterable
from functools import lru_cache

from trace_tasks_core import listing, mention, tied_best

from .field import apart
from .tangle import Cord, Spot, Tangle, overpasses

_LEGS = 5  # that a cord is told in


def end(label: str) -> str:
    return mention(label, f"end_{label}")


def waypoints(tangle: Tangle, cord: int) -> list[Spot]:
    """Evenly spread spots on a cord, each in another part of the picture than the one before."""
    count, spots, last = len(tangle.cords[cord].cells), [], ""
    for leg in range(1, _LEGS):
        spot = Spot(cord, (count - 1) * leg // _LEGS)
        if (region := tangle.field.region(tangle.cell(spot))) != last:
            spots.append(spot)
            last = region
    return spots


def _by_way_of(tangle: Tangle, spots: Iterable[Spot]) -> str:
    parts = [mention(f"the {tangle.field.region(tangle.cell(spot))}", spot.name) for spot in spots]
    return f" through {listing(parts)}" * bool(parts)


def onward(tangle: Tangle, cord: int, step: int = -1) -> str:
    """` through the top and the middle`, from a step to the number, or once round a loop."""
    spots = waypoints(tangle, cord)
    later, earlier = [spot for spot in spots if spot.step > step], [spot for spot in spots if spot.step < step]
    return _by_way_of(tangle, later if tangle.cords[cord].letter else later + earlier)


def backward(tangle: Tangle, cord: int, step: int) -> str:
    """The same, from a step back to the letter."""
    return _by_way_of(tangle, [spot for spot in reversed(waypoints(tangle, cord)) if spot.step < step])


def course_of(tangle: Tangle, cord: int) -> str:
    letter, number = tangle.cords[cord][:2]
    return f"The cord from {end(letter)} runs{onward(tangle, cord)} to {end(number)}."


def nearest_by(tangle: Tangle, cell: int, tip: int) -> list[Cord]:
    """The cords whose first (0) or last (-1) cell is nearest to a cell."""
    cords = [cord for cord in tangle.cords if cord.letter]
    return tied_best(cords, (round(apart(cell, cord.cells[tip]), 3) for cord in cords), -1)


def same_dye(tangle: Tangle, cord: int) -> list[Cord]:
    return [other for other in tangle.cords if other.dye == tangle.cords[cord].dye]


@lru_cache(maxsize=1)
def _both_ways(cords: tuple[Cord, ...]) -> list[tuple[Spot, Spot]]:
    return [pair for over, under in overpasses(cords) for pair in ((over, under), (under, over))]


def junctions(tangle: Tangle, cord: int) -> list[tuple[Spot, Spot]]:
    """Where a cord crosses other cords, in order: its own spot, and the other's."""
    return sorted((own, other) for own, other in _both_ways(tangle.cords) if own.cord == cord != other.cord)


def hasty_ways_back(tangle: Tangle, spot: Spot) -> dict[str, list[str]]:
    """The letters at which each careless way of following a cord back from a spot may arrive."""
    cord = tangle.cords[spot.cord]
    met = [tangle.cords[other.cord] for own, other in junctions(tangle, spot.cord) if own.step < spot.step]
    guesses = {
        "goes by color": same_dye(tangle, spot.cord),
        "takes the nearest letter": nearest_by(tangle, cord.cells[spot.step], 0),
        "stops halfway and takes the nearest letter": nearest_by(tangle, cord.cells[spot.step // 2], 0),
        "turns off at the next crossing": met[-1:] or [cord],
    }
    return {name: [cord.letter for cord in cords] for name, cords in guesses.items()}
