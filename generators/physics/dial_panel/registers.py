"""Utility meters: a row of geared dials, one for each digit, of which neighbours turn opposite ways."""

from collections.abc import Sequence
from dataclasses import dataclass

from trace_tasks_core import Draws, Levels, Stream, listing, mention

from .arcs import Arc, full_circle
from .scene import SLANT, amount, tip_of

STEP = 100
"""A pointer's position is in hundredths of the step from one digit to the next."""

TURN = 10 * STEP
_CLOSE = 10

DIALS = SLANT | Levels(
    numerals=(10, 10, 10, 10, 5, 5, 3, 2, 2, 2),
    turned=(False,) * 5 + (True,) * 5,
    uneven=(False,) * 6 + (True,) * 4,
    ticks=(10,) * 7 + (20,) * 3,
)
PLAY = Levels(play=(0, 10, 12, 14, 15, 16, 16, 18, 18, 18), close_calls=(1,) * 5 + (2,) * 5)
"""`play` is the most hundredths of a step by which loose gears let a pointer run ahead or behind."""


def apart(first: int, second: int, turn: int) -> int:
    """How far apart two positions are, the shorter way round."""
    return min((first - second) % turn, (second - first) % turn)


@dataclass(frozen=True)
class Dial:
    """`numerals` are the digits that are printed."""

    arc: Arc
    numerals: tuple[int, ...]
    pointer: int = 0

    @property
    def shown(self) -> str:
        """The pointer's position, to a tenth of a step."""
        return f"{round(self.pointer / 10) % 100 / 10:.1f}"

    def bearing(self, position: int) -> float:
        """Where a position lies. A dial may have more ticks than digits."""
        return self.arc.bearing(position * self.arc.divisions / TURN)

    def read_clockwise(self) -> int:
        """The position, for a reader who counts clockwise from 0 on every dial."""
        return self.pointer if self.arc.clockwise else -self.pointer % TURN

    def by_angle(self) -> int:
        """The position, for a reader who judges the angle from the nearest numeral, and counts no ticks."""
        numeral = min((digit * STEP for digit in self.numerals), key=lambda at: apart(at, self.pointer, TURN))
        turned = (self.bearing(self.pointer) - self.bearing(numeral)) / self.arc.sweep
        return round(numeral + turned * TURN) % TURN


@dataclass(frozen=True)
class Meter:
    """Its dials, from the highest digit on the left."""

    label: str
    dials: tuple[Dial, ...]

    @property
    def pointers(self) -> list[int]:
        return [dial.pointer for dial in self.dials]

    def name_of(self, place: int) -> str:
        """A dial's name, such as B2."""
        return f"{self.label}{place + 1}" if len(self.label) == 1 else f"{self.label} {place + 1}"

    def set_to(self, pointers: Sequence[int]) -> "Meter":
        dials = (
            Dial(dial.arc, dial.numerals, pointer % TURN) for dial, pointer in zip(self.dials, pointers, strict=True)
        )
        return Meter(self.label, tuple(dials))

    def in_words(self) -> str:
        return f"The pointers of {self.label} are at {listing(amount(pointer / STEP) for pointer in self.pointers)}."


@dataclass(frozen=True)
class Meters:
    """A panel of meters, one below another."""

    meters: tuple[Meter, ...]
    slant: int


def _printed(rng: Stream, count: int) -> tuple[int, ...]:
    """Digits that fix a dial's numbering. Even two give its direction, as they are not opposite."""
    first = rng.below(10)
    offsets = {2: (0, rng.integer(1, 2)), 3: (0, 3, rng.integer(6, 7)), 5: range(0, 10, 2)}.get(count, range(10))
    return tuple(sorted((first + offset) % 10 for offset in offsets))


def _blank_dials(rng: Stream, count: int, numerals: int, ticks: int, turned: bool, uneven: bool) -> tuple[Dial, ...]:
    first = rng.below(2)
    arcs = [full_circle(rng, ticks, turned, uneven, clockwise=(first + place) % 2 == 0) for place in range(count)]
    return tuple(Dial(arc, _printed(rng, numerals)) for arc in arcs)


def blank_dials(draws: Draws) -> tuple[Dial, ...]:
    """A meter's dials at the level, with their pointers at 0."""
    named = draws.level
    return draws.once(_blank_dials, named.dials, named.numerals, named.ticks, named.turned, named.uneven)


def _random_digits(rng: Stream, count: int, close_calls: int) -> list[int]:
    """A reading with no leading 0. A 9 or a 0 puts the pointer on its left close to a digit, which is a close call."""
    digits = [rng.integer(1, 9 if place == 0 else 8) for place in range(count)]
    for place in rng.sample(range(1, count), min(close_calls, count - 1)):
        digits[place] = rng.pick((9, 0))
    return digits


def _geared(rng: Stream, digits: Sequence[int], play: int) -> list[int]:
    """Where the pointers stand for a reading. Play may carry one that is close to a digit over it.

    The last pointer is well clear of a digit, as nothing settles it.
    """
    pointers, past = [], rng.integer(30, 70)
    for digit in reversed(digits):
        true, slack = digit * STEP + past, rng.integer(play // 3, play)
        towards_digit = 1 if past >= STEP - _CLOSE else -1 if past < _CLOSE else 0
        pointers.append(true + towards_digit * slack)
        past = true // 10
    return pointers[::-1]


def random_meter(draws: Draws, label: str, dials: tuple[Dial, ...]) -> Meter:
    """A meter whose reading has the level's close calls."""
    digits = _random_digits(draws.answer, len(dials), draws.level.close_calls)
    return Meter(label, dials).set_to(_geared(draws.answer, digits, draws.level.play))


def settled(pointers: Sequence[int]) -> list[int]:
    """The digits, read from the right, so that each dial settles the one on its left."""
    digits = [pointers[-1] // STEP]
    for pointer in reversed(pointers[:-1]):
        expected = digits[-1] * 10 + 5
        digits.append((pointer - expected + STEP // 2) // STEP % 10)
    return digits[::-1]


def number(digits: Sequence[int]) -> int:
    return int("".join(map(str, digits)))


def reading(meter: Meter) -> int:
    return number(settled(meter.pointers))


def close_calls(meter: Meter) -> list[int]:
    """The places whose neighbour on the right reads 9 or 0."""
    return [place for place, digit in enumerate(settled(meter.pointers)[1:]) if digit in (9, 0)]


def close_tips(meters: Sequence[Meter]) -> list[str]:
    """The tips of the pointers that their neighbours have to settle."""
    return [tip_of(meter.name_of(place)) for meter in meters for place in close_calls(meter)]


def working(meter: Meter) -> list[str]:
    """How a meter is read."""
    digits, shown = settled(meter.pointers), listing(dial.shown for dial in meter.dials)
    way = meter.dials[0].arc.way
    steps = [f"On {mention(meter.label, meter.label)} the first dial counts {way}, and the pointers are at {shown}."]
    for place in reversed(close_calls(meter)):
        pointer, digit = mention(f"Pointer {place + 1}", tip_of(meter.name_of(place))), digits[place]
        if digits[place + 1] == 9:
            steps.append(
                f"{pointer} is close to {(digit + 1) % 10}, but the next dial reads 9, so it is still {digit}."
            )
        else:
            steps.append(f"{pointer} is close to {digit}, and the next dial reads 0, so it has reached {digit}.")
    return [*steps, f"So {meter.label} reads {number(digits)}."]


def misreadings(meter: Meter) -> dict[str, int]:
    """What the usual mistakes make of a meter."""
    pointers = meter.pointers
    numbers = {
        "close pointers not settled by the next dial": number([pointer // STEP for pointer in pointers]),
        "nearest digit taken on every dial": number([(pointer + STEP // 2) // STEP % 10 for pointer in pointers]),
        "every dial read clockwise": number(settled([dial.read_clockwise() for dial in meter.dials])),
        "dials read from right to left": number(settled(pointers)[::-1]),
    }
    if meter.dials[0].arc.gaps:
        numbers["digits taken as evenly spaced"] = number(settled([dial.by_angle() for dial in meter.dials]))
    return numbers
