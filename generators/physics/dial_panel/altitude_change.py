from collections.abc import Callable, Sequence
from itertools import groupby, pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, direction, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .altimeters import LONG, SHORT, TICKS, TICKS_A_DIGIT, Altimeter, Flight, draw_flight
from .arcs import from_numeral, full_circle
from .scene import DIAL_PANEL, SLANT, tip_of

_STRETCHES = 2  # that go the way asked, where there is room for them; a single one is just the highest less the lowest


def _random_altimeter(draws: Draws) -> Altimeter:
    """Its long hand rests on a tick that is far enough from a numeral."""
    named = draws.level
    arc, every = draws.once(full_circle, TICKS, named.turned, named.uneven), named.numbered_every * TICKS_A_DIGIT
    least_count = min(named.from_numeral, every // 3)
    rests = range(0, TICKS, named.feet_step * TICKS // LONG)
    tick = draws.answer.pick([tick for tick in rests if from_numeral(tick, every) >= least_count] or rests)
    return Altimeter(draws.answer.below(named.ceiling // LONG) * LONG + tick * LONG // TICKS, arc)


def _legs(altitudes: Sequence[int], sign: int) -> list[int]:
    """How far each leg goes in the direction asked. A leg that goes the other way gives 0."""
    return [max(0, sign * (after - before)) for before, after in pairwise(altitudes)]


def _nearest_thousand_first(feet: int) -> int:
    return (feet + LONG // 2) // LONG * LONG + feet % LONG


def _hands_swapped(feet: int) -> int:
    return feet // SHORT * SHORT + feet % LONG // 100 * LONG + feet % SHORT // 10


class AltitudeChangeTask(Task[Flight]):
    """Read a three-handed altimeter at each checkpoint of a flight, and add up its climbs, or its descents."""

    scene = DIAL_PANEL
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "aggregation")
    queries = ("rise", "fall")
    levels = SLANT | Levels(
        checkpoints=(2, 3, 4, 5, 5, 5, 5, 5, 6, 6),
        ceiling=(9_000, 19_000, 19_000, 29_000, 39_000, 45_000, 45_000, 45_000, 45_000, 45_000),
        feet_step=(100, 100, 20, 20, 20, 20, 20, 20, 20, 20),
        numbered_every=(1, 1, 1, 1, 1, 1, 2, 5, 5, 5),
        from_numeral=(0, 0, 0, 0, 0, 1, 2, 4, 6, 8),
        turned=(False,) * 5 + (True,) * 5,
        uneven=(False,) * 6 + (True,) * 4,
    )

    def sample(self, draws: Draws, query: str, level: int) -> Flight:
        altimeters = [_random_altimeter(draws) for _ in range(draws.level.checkpoints)]
        altitudes = [altimeter.feet for altimeter in altimeters]
        stretches = sum(counts for counts, _ in groupby(_legs(altitudes, direction(query).sign), key=bool))
        require(stretches >= min(_STRETCHES, len(altitudes) // 2) and len(set(altitudes)) == len(altitudes))
        return Flight(tuple(altimeters), draws.level.numbered_every, draws.level.slant)

    def solve(self, state: Flight, query: str) -> Solution:
        legs = _legs([altimeter.feet for altimeter in state.altimeters], direction(query).sign)
        steps = [
            f"At {mention(f'checkpoint {number}', str(number))}, {altimeter.hands()}: {altimeter.feet} feet."
            for number, altimeter in enumerate(state.altimeters, 1)
        ]
        counted_legs = {end: feet for end, feet in enumerate(legs, 2) if feet}
        told = (f"{feet} feet from {end - 1} to {mention(end, tip_of(str(end)))}" for end, feet in counted_legs.items())
        steps.append(f"The aircraft {query}s {listing(told)}, and on no other leg.")
        if len(counted_legs) > 1:
            steps.append(f"Together that is {' + '.join(map(str, counted_legs.values()))} = {sum(legs)} feet.")
        return Solution(sum(legs), [tip_of(str(end)) for end in counted_legs], steps)

    def draw(self, state: Flight, look: Look) -> Canvas:
        return draw_flight(state, look)

    def prompt_notes(self, state: Flight) -> Sequence[str]:
        return ("uneven_ticks",) if state.altimeters[0].arc.gaps else ()

    def meaning(self, state: Flight) -> object:
        return [altimeter.feet for altimeter in state.altimeters]

    def in_words(self, state: Flight) -> str:
        lines = (f"At checkpoint {number}, {one.hands()}." for number, one in enumerate(state.altimeters, 1))
        return "\n".join(["Each dial counts from 0 to 9, and hands are given on that numbering.", *lines])

    def partial(self, state: Flight, query: str) -> Guesses:
        altitudes, sign = [altimeter.feet for altimeter in state.altimeters], direction(query).sign
        mistakes: dict[str, Callable[[int], int]] = {
            "the short hand read at its nearest digit": _nearest_thousand_first,
            "the long and the short hand swapped": _hands_swapped,
            "the long hand ignored": lambda feet: feet // LONG * LONG,
        }
        if max(altitudes) >= SHORT:
            mistakes["the triangle ignored"] = lambda feet: feet % SHORT
        guesses = {name: sum(_legs([misread(feet) for feet in altitudes], sign)) for name, misread in mistakes.items()}
        guesses["only the first and the last altimeter read"] = abs(altitudes[-1] - altitudes[0])
        guesses["only the largest leg counted"] = max(_legs(altitudes, sign))
        guesses["the lowest altitude taken from the highest"] = max(altitudes) - min(altitudes)
        if state.altimeters[0].arc.gaps:
            by_angle = [altimeter.by_angle(state.numbered_every) for altimeter in state.altimeters]
            guesses["ticks taken as evenly spaced"] = sum(_legs(by_angle, sign))
        return guesses
