"""A day's bookings as a page: a column for each room, against a ruled time axis."""

from trace_tasks_core import Task, listing
from trace_tasks_core.draw import Box, Canvas, Look, mix
from trace_tasks_core.draw.frames import canvas_side

from .bookings import Booking, Day, Planner, Schedule, in_order
from .month import WEEKDAYS
from .scene import CALENDAR, entry, sheet
from .stickers import KEY_HEIGHT, draw_key, stick, sticker_notes

__all__ = ["Booking", "Day", "Planner", "Schedule", "ScheduleTask", "in_order"]

_FEW_ROOMS, _FEW_SLOTS, _LARGE_SIDE = 6, 32, 1120
_COLUMN_WIDTH, _LEAST_PITCH = 122, 8
_BESIDE_GRID, _ABOVE_AND_BELOW_GRID = 230, 244 + KEY_HEIGHT
_STICKER_RADIUS, _STICKER_INSET = 16, 19


def _size(look: Look, state: Schedule) -> tuple[int, int]:
    day = state.day
    widths = (672, 896) if len(day.rooms) < 5 else (896, 1120)
    width, height = look.layout.pick(widths), look.layout.pick((672, 896) if day.slots < 18 else (896, 1120))
    if len(day.rooms) > _FEW_ROOMS or state.stickers:
        width = max(_LARGE_SIDE, canvas_side(_COLUMN_WIDTH * len(day.rooms) + _BESIDE_GRID))
    if day.slots > _FEW_SLOTS or state.stickers:
        height = max(_LARGE_SIDE, canvas_side(_LEAST_PITCH * day.slots + _ABOVE_AND_BELOW_GRID))
    return width, height


def _label(look: Look, time: str) -> str:
    if look["clock"] == "24_hour":
        return time
    hour, minute = map(int, time.split(":"))
    return f"{hour % 12 or 12}:{minute}" if minute else f"{hour % 12 or 12} {'AM' if hour < 12 else 'PM'}"


def _time_axis(canvas: Canvas, look: Look, day: Day, grid: Box, both_sides: bool) -> None:
    """Lines across the grid, and a tick beside it for each slot that has none."""
    theme = look.theme
    for slot in range(day.slots + 1):
        y, minutes = grid.y0 + grid.height // day.slots * slot, slot * day.slot_minutes % 60
        if slot % day.slots_per_line:
            for x in (grid.x0 - 4, grid.x1)[: 1 + both_sides]:
                canvas.line((x, y), (x + 4, y), theme.line, 1, needed=True)
            continue
        line = mix(theme.panel, theme.ink, 0.24 if minutes and day.slots_per_line == 1 else 0.5)
        canvas.line((grid.x0 - 5, y), (grid.x1 + 5 * both_sides, y), line, 1)
        if minutes % 30 == 0:
            size, colour = (14, theme.muted) if minutes else (16, theme.ink)
            for x, anchor in ((grid.x0 - 10, "rm"), (grid.x1 + 10, "lm"))[: 1 + both_sides]:
                canvas.text(_label(look, day.time(slot)), (x, y), size, colour, anchor=anchor, bold=not minutes)


def _title(state: Schedule, booking: Booking) -> str:
    """A short block has no room for both a sticker and a title, so titles give way unless the prompt names one."""
    return booking.title if state.subject or not state.stickers else ""


def _described(state: Schedule, booking: Booking) -> str:
    parts = _title(state, booking), booking.status.lower(), state.day.between(booking.start, booking.end)
    return " ".join(filter(None, parts))


class ScheduleTask(Task[Schedule]):
    scene = CALENDAR
    edition = 2

    def meaning(self, state: Schedule) -> object:
        bookings = [(*booking[:3], booking.title == state.subject) for booking in state.held]
        return state.day.slots, bookings, state.needed, state.duration

    def in_words(self, state: Schedule) -> str:
        day = state.day
        lines = [f"The bookings of {len(day.rooms)} rooms, from {day.between(0, day.slots)}."]
        for room, name in enumerate(day.rooms):
            held = (_described(state, booking) for booking in state.bookings if booking.room == room)
            lines.append(f"{name}: {listing(held, 'no bookings')}.")
        return "\n".join(lines)

    def slots(self, state: Schedule) -> dict[str, object]:
        named = {"title": state.subject} if state.subject else {}
        return {"step": state.day.slot_minutes, **named}

    def prompt_notes(self, state: Schedule) -> list[str]:
        notes = ["on_lines" if state.day.slots_per_line == 1 else "on_ticks"]
        return [*notes, "statuses", *sticker_notes(state.key)] if state.stickers else notes

    def draw(self, state: Schedule, look: Look) -> Canvas:
        rng, theme, day = look.layout, look.theme, state.day
        size = _size(look, state)
        canvas, room = sheet(look, size, "Room bookings", rng.pick(WEEKDAYS[:5]))
        room = draw_key(canvas, rng, room, state.key)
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
        _time_axis(canvas, look, day, grid, both)
        colours = rng.shuffled(theme.series)
        for booking in state.bookings:
            box = period(*booking[:3]).inset(9, 2 if day.slots_per_line == 1 else 1)
            colour = colours[booking.room % len(colours)]
            ink = entry(canvas, look, box, _title(state, booking), colour, 16 if box.width < 130 else 18)
            if booking.status:
                corner = box.x1 - _STICKER_INSET - 2, box.y1 - _STICKER_INSET
                stick(canvas, rng.fork(booking.id), state.key[booking.status], corner, ink, _STICKER_RADIUS)
            canvas.place(booking.id, box)
        for index in state.needed:
            for start in range(day.slots - state.duration + 1):
                canvas.place(f"period_{index}_{start}", period(index, start, start + state.duration))
        return canvas
