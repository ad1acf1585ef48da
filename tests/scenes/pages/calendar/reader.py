"""Reads a month's page and a day's room bookings."""

from datetime import date
from itertools import pairwise

import numpy as np
from scenes.ocr import ink_in
from scenes.read_back import runs
from scipy import ndimage, stats

from trace_tasks_core.draw import Box
from trace_tasks_generators.pages.calendar.month import WEEKDAYS

MONTHS = [f"{date(2000, number, 1):%B}" for number in range(1, 13)]
HEADINGS = [*WEEKDAYS, *(name[:3] for name in WEEKDAYS)]
OPENING = 8 * 60
STATUSES = ["Canceled", "Catered", "Confirmed", "Private", "Recurring", "Streamed"]
HOURS = {f"{hour:02}:00": hour for hour in range(8, 20)} | {f"{h % 12 or 12} {'AP'[h > 11]}M": h for h in range(8, 20)}
LABELS = [*HOURS, *(f"{hour:02}:30" for hour in range(8, 20)), *(f"{hour}:30" for hour in range(1, 10))]
ANGLES = np.radians(np.arange(0, 360, 3))


def rings(picture, box):
    """A sticker's ink on circles around its center of mass, so that neither size nor place matters."""
    ink = ink_in(picture.image, box)
    y, x = ndimage.center_of_mass(ink)
    radii = np.sqrt(ink.sum()) * np.linspace(0.2, 0.9, 12)[:, None]
    return ndimage.map_coordinates(ink, [y + radii * np.sin(ANGLES), x + radii * np.cos(ANGLES)], order=1)


def read_key(picture, names=None):
    """The word beside each of the key's stickers, and that sticker."""
    words = [
        Box(box.center[0] + 24, box.center[1] - 16, box.center[0] + 128, box.center[1] + 16)
        for box in picture.placed("key_")
    ]
    stickers = [rings(picture, box.inset(-3)) for box in picture.placed("key_")]
    return {picture.word(word, names): sticker for word, sticker in zip(words, stickers, strict=True)}


def decoded(picture, key, box):
    """The key's word for the sticker that some turn of this one is most like."""
    seen = rings(picture, box)
    turns = np.array([np.roll(seen, turn, axis=1) for turn in range(len(ANGLES))])
    return min(key, key=lambda word: np.square(turns - key[word]).sum(axis=(1, 2)).min())


def read_month(picture):
    """The title, and for each day its weekday, its entries and whether it is circled."""
    cells = picture.placed("day_")
    top = cells[0].y0
    headings = {
        x0: picture.word(Box(x0, top - 32, x1, top - 2), HEADINGS)[:3] for x0, x1 in {cell[::2] for cell in cells}
    }
    days, key = {}, read_key(picture)
    for cell in cells:
        corners = [(x, cell.y0 + 20) for x in (cell.x0 + 21, cell.x1 - 21)]
        number = "".join(picture.characters_on_disc(corner, 15) for corner in corners)
        circled = any(picture.colour_at((x, y + 13)) == picture.theme.ink for x, y in corners)
        stickers = [decoded(picture, key, box.inset(-3)) for box in picture.placed("sticker_") if cell.holds(box)]
        days[int(number)] = headings[cell.x0], sorted(stickers if key else entries(picture, cell)), circled
    return title(picture, top - 60 * any(box.y0 < top for box in picture.placed("key_"))), days


def title(picture, grid_top):
    left = min(cell.x0 for cell in picture.placed("day_"))
    line = Box(left, grid_top - 92, left + 400, grid_top - 44)
    before, after = max(pairwise(sorted(picture.text_boxes(line, gap=1))), key=lambda pair: pair[1].x0 - pair[0].x1)
    space = (before.x1 + after.x0) // 2
    return picture.word(line._replace(x1=space), MONTHS), int(picture.characters(line._replace(x0=space)))


def entries(picture, cell):
    pitch = min(32, (cell.height - 40) // 3)
    chips = [Box(cell.x0 + 10, cell.y0 + 39, cell.x1 - 4, cell.y0 + 37 + pitch).moved(0, pitch * at) for at in range(3)]
    return [word for word in map(picture.word, chips) if word != ""]


def published_month(trace):
    year, month = trace["month"]["year"], trace["month"]["number"]
    days = {
        day: (f"{date(year, month, day):%a}", sorted(kinds), day == trace["circled"])
        for day, kinds in enumerate(trace["day_entries"], 1)
    }
    return (MONTHS[month - 1], year), days


def read_axis(picture):
    """The height of the first hour, and the function from height to minute that the printed hours give."""
    ticks = min(box.x0 for box in picture.placed("booking_")) - 14
    labels = picture.text_boxes(Box(0, 90, ticks, picture.box.y1), gap=10)
    words = {box.center[1]: picture.word(box, LABELS) for box in labels if box.width > 30}
    times = {y: 60 * HOURS[word] for y, word in words.items() if word in HOURS}
    fit = stats.siegelslopes(list(times.values()), list(times))  # a misread label does not move it
    minute = np.poly1d([fit.slope, fit.intercept])
    return (OPENING - minute[0]) / minute[1], minute


def read_schedule(picture):
    """Each booking's room, title and status, and the minutes of the day at which its edges lie on the printed axis."""
    top, minute = read_axis(picture)
    bookings, key = [], read_key(picture, STATUSES)
    for box in picture.placed("booking_"):
        stripe = picture.crop(Box(box.x0 + 4, box.y0 - 3, box.x0 + 5, box.y1 + 3))[:, 0]
        edges = box.y0 - 3 + max(runs((stripe == stripe[len(stripe) // 2]).all(axis=1)), key=np.ptp)
        start, end = minute(edges + np.array([-1.5, 1.5]))
        assert all(abs(time - 5 * round(time / 5)) < 2.5 * minute[1] for time in (start, end)), (start, end)
        room = picture.word(box._replace(y0=top - 34, y1=top - 3))
        name = picture.word(Box(box.x0 + 6, box.y0, box.x1, min(box.y1, box.y0 + 34)))
        status = decoded(picture, key, Box(box.x1 - 40, box.y1 - 38, box.x1, box.y1)) if key else ""
        bookings.append((room, 5 * round(start / 5), 5 * round(end / 5), name, status))
    return sorted(bookings)


def published_schedule(trace):
    def minute(slot):
        return OPENING + slot * trace["day"]["slot_minutes"]

    rooms = trace["day"]["rooms"]
    return sorted(
        (rooms[one["room"]], minute(one["start"]), minute(one["end"]), one["title"], one["status"])
        for one in trace["bookings"]
    )
