"""A month's page, with entries on its days."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, NamedTuple

from trace_tasks_core import Stream, Task, TracedAs
from trace_tasks_core.draw import Box, Canvas, Look, mix, on

from .scene import CALENDAR, entry, sheet

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
KINDS = ("Delivery", "Training", "Audit", "Meeting", "Repair", "Tour", "Workshop", "Cleaning", "Backup", "Launch")

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_SIZES = ((896, 896), (1120, 896), (896, 1120))


class Month(NamedTuple):
    """`first_weekday` is that of the 1st, with Monday as 0."""

    year: int
    number: int
    first_weekday: int
    length: int

    @property
    def days(self) -> range:
        return range(1, self.length + 1)

    def weekday(self, day: int) -> int:
        return (self.first_weekday + day - 1) % 7


@dataclass(frozen=True)
class Page:
    """`entries[day - 1]` are a day's entries. The prompt names `kind` and `weekdays`, or `offset`."""

    month: Month
    entries: Annotated[tuple[tuple[str, ...], ...], TracedAs("day_entries")]
    kind: str
    other_kinds: tuple[str, ...]
    weekdays: tuple[int, ...] = ()
    circled: int | None = None
    offset: int = 0

    def marked(self) -> list[int]:
        """The days with an entry of the kind."""
        return [day for day in self.month.days if self.kind in self.entries[day - 1]]


def any_month(rng: Stream) -> Month:
    """A real month of the years 2021 to 2034."""
    first = date(rng.integer(2021, 2034), rng.integer(1, 12), 1)
    return Month(first.year, first.month, first.weekday(), ((first + timedelta(31)).replace(day=1) - first).days)


class MonthTask(Task[Page]):
    scene = CALENDAR
    edition = 2

    def meaning(self, state: Page) -> object:
        return state.month[2:], state.marked(), state.weekdays, state.circled, state.offset

    def draw(self, state: Page, look: Look) -> Canvas:
        rng, theme, month, tiled = look.layout, look.theme, state.month, look["scene_variant"] == "app"
        note = rng.pick(("Team calendar", "Site planner", "Office calendar", "Month view"))
        canvas, room = sheet(look, rng.pick(_SIZES), f"{_MONTHS[month.number - 1]} {month.year}", note)
        week_start = rng.pick((0, 6))
        blanks = (month.first_weekday - week_start) % 7
        header, body = room.cut_top(36)
        cells = body.grid(7, -(-(blanks + month.length) // 7), 4 if tiled else -1)
        letters, right = rng.pick((3, 9)), rng.chance()
        for column, cell in enumerate(cells[:7]):
            name = WEEKDAYS[(week_start + column) % 7][:letters]
            canvas.text(name, (cell.center[0], header.center[1]), 17, bold=True)
        colours = dict(zip((state.kind, *state.other_kinds), rng.shuffled(theme.series), strict=False))
        for day, cell in enumerate(cells, 1 - blanks):
            shade = 0.05 * tiled + 0.05 * (month.weekday(day) > 4) if day in month.days else 0
            canvas.rect(
                cell, mix(theme.panel, theme.ink, shade), None if tiled else mix(theme.panel, theme.ink, 0.3), 1
            )
            if day not in month.days:
                continue
            at, circled = (cell.x1 - 21 if right else cell.x0 + 21, cell.y0 + 20), day == state.circled
            if circled:
                canvas.disc(at, 17, theme.ink, needed=True)
            canvas.text(str(day), at, 19, on(theme.ink) if circled else theme.ink, bold=circled)
            pitch = min(32, (cell.height - 40) // 3)
            for line, kind in enumerate(state.entries[day - 1]):
                chip = Box(cell.x0 + 4, cell.y0 + 39, cell.x1 - 4, cell.y0 + 37 + pitch).moved(0, pitch * line)
                entry(canvas, look, chip, kind, colours[kind], 15 if cell.width < 130 else 17)
            canvas.place(f"day_{day}", cell)
        return canvas
