"""A month's page, with entries on its days."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, NamedTuple

from trace_tasks_core import Stream, Task, TracedAs, listing, mention, ordinal
from trace_tasks_core.draw import Box, Canvas, Colour, Look, mix, on

from .scene import CALENDAR, entry, sheet
from .stickers import Sticker, draw_key, stick, sticker_notes

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
KINDS = ("Delivery", "Training", "Audit", "Meeting", "Repair", "Tour", "Workshop", "Cleaning", "Backup", "Launch")

_MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_SIZES = ((896, 896), (1120, 896), (896, 1120))
_STICKER_SIZES = ((1120, 1120), (1344, 1120))
_DATE_HEIGHT = 39


class Month(NamedTuple):
    """`first_weekday` is that of the 1st, with Monday as 0."""

    year: int
    number: int
    first_weekday: int
    length: int

    @property
    def days(self) -> range:
        return range(1, self.length + 1)

    @property
    def title(self) -> str:
        return f"{_MONTHS[self.number - 1]} {self.year}"

    def weekday(self, day: int) -> int:
        return (self.first_weekday + day - 1) % 7


@dataclass(frozen=True)
class Page:
    """`entries[day - 1]` are a day's entries. The prompt names `kind` and `weekdays`, or `offset`.

    With `stickers`, one for `kind` and then one for each of `other_kinds`, entries are not written out.
    """

    month: Month
    entries: Annotated[tuple[tuple[str, ...], ...], TracedAs("day_entries")]
    kind: str
    other_kinds: tuple[str, ...]
    weekdays: tuple[int, ...] = ()
    circled: int | None = None
    offset: int = 0
    stickers: tuple[Sticker, ...] = ()

    @property
    def key(self) -> dict[str, Sticker]:
        return dict(zip((self.kind, *self.other_kinds), self.stickers, strict=False))

    def marked(self) -> list[int]:
        """The days with an entry of the kind."""
        return [day for day in self.month.days if self.kind in self.entries[day - 1]]

    def misreadings(self) -> dict[str, list[list[int]]]:
        """For each careless look at the stickers, the ways in which it could list the marked days."""
        if not self.stickers:
            return {}
        key, wanted = self.key, self.stickers[0]
        days = {kind: [day for day in self.month.days if kind in self.entries[day - 1]] for kind in key}
        same_shape = {day for kind in key if key[kind].shape == wanted.shape for day in days[kind]}
        return {
            "key unread": list(days.values()),
            "the rarest sticker taken": [min(days.values(), key=len)],
            "mirror images confused": [sorted(same_shape)],
        }


def dates(days: Iterable[int]) -> str:
    """`3rd and 9th`, each tied to its cell."""
    return listing(mention(ordinal(day), f"day_{day}") for day in days)


def any_month(rng: Stream) -> Month:
    """A real month of the years 2021 to 2034."""
    first = date(rng.integer(2021, 2034), rng.integer(1, 12), 1)
    return Month(first.year, first.month, first.weekday(), ((first + timedelta(31)).replace(day=1) - first).days)


def _write_in(canvas: Canvas, look: Look, kinds: Sequence[str], cell: Box, colours: Mapping[str, Colour]) -> None:
    pitch = min(32, (cell.height - 40) // max(3, len(kinds)))
    top = cell.y0 + _DATE_HEIGHT
    for line, kind in enumerate(kinds):
        chip = Box(cell.x0 + 4, top, cell.x1 - 4, top + pitch - 2).moved(0, pitch * line)
        entry(canvas, look, chip, kind, colours[kind], 15 if cell.width < 130 else 17)


def _stick_on(canvas: Canvas, look: Look, state: Page, day: int, cell: Box) -> None:
    """A day's stickers, all in one color. Each day has its own stream, so that a twin moves no others."""
    rng = look.layout.fork(day)
    spots = rng.shuffled(cell.inset(3).cut_top(_DATE_HEIGHT - 3)[1].grid(3, 2))
    for line, (kind, spot) in enumerate(zip(state.entries[day - 1], spots, strict=False)):
        canvas.place(f"sticker_{day}_{line}", stick(canvas, rng, state.key[kind], spot.center, look.theme.accent))


class MonthTask(Task[Page]):
    scene = CALENDAR
    edition = 3

    def meaning(self, state: Page) -> object:
        return state.month[2:], state.marked(), state.weekdays, state.circled, state.offset

    def in_words(self, state: Page) -> str:
        lines = [f"A calendar page for {state.month.title}."]
        for day, kinds in enumerate(state.entries, 1):
            name = f"{WEEKDAYS[state.month.weekday(day)]} {day}{' (circled)' * (day == state.circled)}"
            lines.append(f"{name}: {listing(kinds, 'no entries')}.")
        return "\n".join(lines)

    def prompt_notes(self, state: Page) -> list[str]:
        return ["stickers", *sticker_notes(state.key)] if state.stickers else []

    def draw(self, state: Page, look: Look) -> Canvas:
        rng, theme, month, tiled = look.layout, look.theme, state.month, look["scene_variant"] == "app"
        note = rng.pick(("Team calendar", "Site planner", "Office calendar", "Month view"))
        canvas, room = sheet(look, rng.pick(_STICKER_SIZES if state.stickers else _SIZES), month.title, note)
        room = draw_key(canvas, rng, room, state.key)
        week_start = rng.pick((0, 6))
        blanks = (month.first_weekday - week_start) % 7
        header, body = room.cut_top(36)
        cells = body.grid(7, -(-(blanks + month.length) // 7), 4 if tiled else -1)
        letters, right = rng.pick((3, 9)), rng.chance()
        for column, cell in enumerate(cells[:7]):
            name = WEEKDAYS[(week_start + column) % 7][:letters]
            canvas.text(name, (cell.center[0], header.center[1]), 17, bold=True)
        colours = dict(zip((state.kind, *state.other_kinds), rng.shuffled(theme.series), strict=False))
        border = None if tiled else mix(theme.panel, theme.ink, 0.3)
        for day, cell in enumerate(cells, 1 - blanks):
            shade = 0.05 * tiled + 0.05 * (month.weekday(day) > 4) if day in month.days else 0
            canvas.rect(cell, mix(theme.panel, theme.ink, shade), border, 1)
            at, circled = (cell.x1 - 21 if right else cell.x0 + 21, cell.y0 + 20), day == state.circled
            if day not in month.days:
                if look["other_months"] == "numbered":
                    canvas.text(str((date(month.year, month.number, 1) + timedelta(day - 1)).day), at, 14, theme.muted)
                continue
            if circled:
                canvas.disc(at, 17, theme.ink, needed=True)
            canvas.text(str(day), at, 19, on(theme.ink) if circled else theme.ink, bold=circled)
            if state.stickers:
                _stick_on(canvas, look, state, day, cell)
            else:
                _write_in(canvas, look, state.entries[day - 1], cell, colours)
            canvas.place(f"day_{day}", cell)
        return canvas
