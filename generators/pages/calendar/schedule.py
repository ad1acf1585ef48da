"""One day's bookings in several rooms, against a ruled time axis. Times are counted in slots between its lines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Stream, Task
from trace_tasks_core.draw import Box, Canvas, Look, mix
from trace_tasks_core.topics import GROUPS

from .month import WEEKDAYS
from .scene import CALENDAR, entry, sheet

_TITLES = (
    "Review", "Briefing", "Training", "Demo", "Planning", "Budget", "Design", "Hiring", "Safety", "Sales", "Seminar",
    "Workshop", "Audit", "Kickoff", "Research", "Support", "Testing", "Launch", "Legal", "Lecture", "Coaching", "Yoga",
    "Choir", "Debate", "Webinar", "Pitch", "Roadmap", "Strategy", "Payroll", "Editing", "Filming", "Tasting", "Quiz",
)  # fmt: skip
# For each level: the rooms, the minutes in a slot, the slots, and the shortest and the longest booking.
_LEVELS = ((3, 60, 8, 1, 2), (3, 30, 16, 1, 4), (4, 30, 18, 1, 4), (5, 30, 20, 1, 4), (6, 15, 32, 2, 6))
_OPENING = 8 * 60


class Day(NamedTuple):
    rooms: tuple[str, ...]
    slot_minutes: int
    slots: int

    def time(self, slot: int) -> str:
        return "{:02}:{:02}".format(*divmod(_OPENING + slot * self.slot_minutes, 60))

    def between(self, start: int, end: int) -> str:
        return f"{self.time(start)} to {self.time(end)}"


class Booking(NamedTuple):
    room: int
    start: int
    end: int
    title: str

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
    """The prompt names the booking titled `subject`, or the rooms `needed` and a `duration` in slots."""

    day: Day
    bookings: tuple[Booking, ...]
    subject: str = ""
    needed: tuple[int, ...] = ()
    duration: int = 0


class Planner:
    """Draws a level's rooms and titles from the setup, and then books the rooms."""

    def __init__(self, setup: Stream, level: int) -> None:
        rooms, minutes, slots, self.shortest, self.longest = _LEVELS[level - 1]
        self.day = Day(tuple(setup.sample(GROUPS[setup.pick(("branch", "team", "city"))], rooms)), minutes, slots)
        self.spare_title, *self._titles = setup.shuffled(_TITLES)

    def booking(self, room: int, start: int, end: int) -> Booking:
        """A booking with any title but the spare one."""
        return Booking(room, start, end, self._titles[(start + 11 * room) % len(self._titles)])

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


class ScheduleTask(Task[Schedule]):
    scene = CALENDAR

    def meaning(self, state: Schedule) -> object:
        bookings = [(*booking[:3], booking.title == state.subject) for booking in state.bookings]
        return state.day.slots, bookings, state.needed, state.duration

    def draw(self, state: Schedule, look: Look) -> Canvas:
        rng, theme, day = look.layout, look.theme, state.day
        widths = (672, 896) if len(day.rooms) < 5 else (896, 1120)
        size = rng.pick(widths), rng.pick((672, 896) if day.slots < 18 else (896, 1120))
        canvas, room = sheet(look, size, "Room bookings", rng.pick(WEEKDAYS[:5]))
        pitch, both = (room.height - 50) // day.slots, rng.chance() and size[0] > 150 * len(day.rooms)
        grid = Box(room.x0 + 66, room.y0 + 42, room.x1 - 66 * both, room.y0 + 42 + pitch * day.slots)
        columns = grid.grid(len(day.rooms))
        grid = columns[0].union(columns[-1])

        def period(index: int, start: int, end: int) -> Box:
            return columns[index]._replace(y0=grid.y0 + pitch * start, y1=grid.y0 + pitch * end)

        for index, (name, column) in enumerate(zip(day.rooms, columns, strict=True)):
            canvas.rect(column, mix(theme.panel, theme.ink, 0.04 * (index % 2)))
            canvas.text(name, (column.center[0], grid.y0 - 19), 19, bold=True)
            canvas.line(column.point(1, 0), column.point(1, 1), theme.grid, 1)
        for slot in range(day.slots + 1):
            y, minutes = grid.y0 + pitch * slot, slot * day.slot_minutes % 60
            canvas.line(
                (grid.x0 - 5, y), (grid.x1 + 5 * both, y), mix(theme.panel, theme.ink, 0.24 if minutes else 0.5), 1
            )
            for x, anchor in ((grid.x0 - 10, "rm"), (grid.x1 + 10, "lm"))[: (1 + both) * (minutes % 30 == 0)]:
                colour = theme.muted if minutes else theme.ink
                canvas.text(day.time(slot), (x, y), 14 if minutes else 16, colour, anchor=anchor, bold=not minutes)
        colours = rng.shuffled(theme.series)
        for booking in state.bookings:
            box = period(*booking[:3]).inset(9, 2)
            entry(canvas, look, box, booking.title, colours[booking.room], 16 if box.width < 130 else 18)
            canvas.place(booking.id, box)
        for index in state.needed:
            for start in range(day.slots - state.duration + 1):
                canvas.place(f"period_{index}_{start}", period(index, start, start + state.duration))
        return canvas
