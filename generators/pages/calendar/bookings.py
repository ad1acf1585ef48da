"""One day's bookings in several rooms. Times are counted in slots from the opening."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mode
from types import SimpleNamespace
from typing import NamedTuple

from trace_tasks_core import Draws, Levels, Stream, mention, only, require
from trace_tasks_core.topics import GROUPS

from .stickers import Sticker, sticker_set

SIZES = Levels(
    rooms=(3, 3, 4, 5, 6, 7, 8, 8, 9, 10),
    hours=(8, 8, 9, 10, 8, 10, 11, 11, 10, 10),
    slot_minutes=(60, 30, 30, 30, 15, 15, 15, 10, 5, 5),
    line_minutes=(60, 30, 30, 30, 15, 30, 60, 60, 30, 30),
    shortest_booking=(1, 1, 1, 1, 2, 2, 2, 2, 5, 5),
    longest_booking=(2, 4, 4, 4, 6, 6, 6, 9, 16, 18),
)
"""The lengths of bookings are in slots."""

STATUS_STICKERS = Levels(sticker_set=("none",) * 8 + ("turned", "swirls"))
CANCELED = "Canceled"

_HELD_STATUSES = {"Confirmed": 6, "Catered": 1, "Private": 1, "Recurring": 1, "Streamed": 1}  # with their weights
_TITLES = (
    "Review", "Briefing", "Training", "Demo", "Planning", "Budget", "Design", "Hiring", "Safety", "Sales", "Seminar",
    "Workshop", "Audit", "Kickoff", "Research", "Support", "Testing", "Launch", "Legal", "Lecture", "Coaching", "Yoga",
    "Choir", "Debate", "Webinar", "Pitch", "Roadmap", "Strategy", "Payroll", "Editing", "Filming", "Tasting", "Quiz",
)  # fmt: skip
_OPENING = 8 * 60
_TITLES_DOWN, _STICKERS_DOWN = 33, 24  # the most of the shortest bookings that a column has room for


class Day(NamedTuple):
    rooms: tuple[str, ...]
    slot_minutes: int
    slots: int
    slots_per_line: int = 1

    def time(self, slot: int) -> str:
        return "{:02}:{:02}".format(*divmod(_OPENING + slot * self.slot_minutes, 60))

    def between(self, start: int, end: int) -> str:
        return f"{self.time(start)} to {self.time(end)}"

    def spoken(self, booking: "Booking") -> str:
        """`Demo in Oslo (09:00 to 10:30)`, tied to its block."""
        times = self.between(booking.start, booking.end)
        return f"{mention(booking.title, booking.id)} in {self.rooms[booking.room]} ({times})"


class Booking(NamedTuple):
    room: int
    start: int
    end: int
    title: str
    status: str = ""

    @property
    def id(self) -> str:
        return f"booking_{self.room}_{self.start}"

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    def outside(self, start: int, end: int, shortest: int) -> list["Booking"]:
        """Its longer part outside a period, unless too little is left."""
        if not self.overlaps(start, end):
            return [self]
        part = self._replace(end=start) if start - self.start > self.end - end else self._replace(start=end)
        return [part] if part.end - part.start >= shortest else []


@dataclass(frozen=True)
class Schedule:
    """The prompt names the booking titled `subject`, or the rooms `needed` and a `duration` in slots.

    With `stickers`, one for each status, every booking shows its status.
    """

    day: Day
    bookings: tuple[Booking, ...]
    subject: str = ""
    needed: tuple[int, ...] = ()
    duration: int = 0
    stickers: tuple[Sticker, ...] = ()

    @property
    def key(self) -> dict[str, Sticker]:
        return dict(zip((CANCELED, *_HELD_STATUSES), self.stickers, strict=False))

    @property
    def held(self) -> list[Booking]:
        return [booking for booking in self.bookings if booking.status != CANCELED]

    def misreadings(self) -> dict[str, list[Booking]]:
        """For each careless look at the stickers, the bookings that it takes to be held."""
        if not (key := self.key):
            return {}
        commonest = mode(booking.status for booking in self.bookings)
        return {
            "stickers ignored": list(self.bookings),
            "the commonest sticker taken": [b for b in self.bookings if b.status != commonest],
            "mirror images confused": [b for b in self.bookings if key[b.status].shape != key[CANCELED].shape],
        }

    def named(self) -> Booking:
        return only(booking for booking in self.bookings if booking.title == self.subject)


class Planner:
    """Draws a level's rooms and titles from the setup, and then books the rooms."""

    def __init__(self, setup: Stream, level: int, sizes: SimpleNamespace | None = None) -> None:
        sizes = sizes or SIZES.at(level, {})
        self.shortest, self.longest, minutes = sizes.shortest_booking, sizes.longest_booking, sizes.slot_minutes
        rooms = setup.sample(GROUPS[setup.pick(("branch", "team", "city"))], sizes.rooms)
        self.day = Day(tuple(rooms), minutes, sizes.hours * 60 // minutes, max(1, sizes.line_minutes // minutes))
        self.spare_title, *self._titles = setup.shuffled(_TITLES)
        self.stickers = sticker_set(setup, getattr(sizes, "sticker_set", "none"), 1 + len(_HELD_STATUSES))
        require(self.day.slots <= self.shortest * (_STICKERS_DOWN if self.stickers else _TITLES_DOWN))

    def aimed_slot(self, draws: Draws, slots: Sequence[int]) -> int:
        """Aim at the time of one of these slots."""
        times = [self.day.time(slot) for slot in slots]
        return slots[times.index(draws.aim(times))]

    def booking(self, room: int, start: int, end: int) -> Booking:
        """A booking with any title but the spare one."""
        return Booking(room, start, end, self._titles[(start + 11 * room) % len(self._titles)])

    def with_statuses(self, rng: Stream, bookings: Iterable[Booking], canceled: float = 0) -> list[Booking]:
        """On a page with stickers, each booking gets a status, and a share of them is canceled."""
        if not self.stickers:
            return list(bookings)
        return [b._replace(status=CANCELED if rng.chance(canceled) else rng.weighted(_HELD_STATUSES)) for b in bookings]

    def cleared(self, bookings: Iterable[Booking], rooms: Sequence[int], start: int, end: int) -> list[Booking]:
        """The bookings, cut back so that these rooms are free for a period."""
        return [part for b in bookings for part in (b.outside(start, end, self.shortest) if b.room in rooms else [b])]

    def fill(self, rng: Stream, widest_gaps: Sequence[int]) -> list[Booking]:
        """Bookings in every room, each with its own widest gap. A room reads one word, so a twin changes few rooms."""
        bookings, slots = [], self.day.slots
        for room, widest_gap in enumerate(widest_gaps):
            words, end = Stream(rng.word()), 0
            while (start := end + words.integer(0, widest_gap)) + self.shortest <= slots:
                end = min(slots, start + words.integer(self.shortest, self.longest))
                bookings.append(self.booking(room, start, end))
        return bookings


def in_order(bookings: Iterable[Booking]) -> tuple[Booking, ...]:
    """Room by room, and from the morning on."""
    return tuple(sorted(bookings))
