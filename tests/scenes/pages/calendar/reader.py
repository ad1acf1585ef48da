"""Reads a month's page and a day's room bookings."""

import re
from datetime import date

import numpy as np
from scenes.ocr import DIGITS
from scenes.read_back import runs

from trace_tasks_core.draw import Box
from trace_tasks_generators.pages.calendar.month import WEEKDAYS

MONTHS = [f"{date(2000, number, 1):%B}" for number in range(1, 13)]
HEADINGS = [*WEEKDAYS, *(name[:3] for name in WEEKDAYS)]
OPENING = 8 * 60


def read_month(picture):
    """The title, and for each day its weekday, its entries and whether it is circled."""
    cells = picture.placed("day_")
    top = cells[0].y0
    headings = {
        x0: picture.word(Box(x0, top - 32, x1, top - 2), HEADINGS)[:3] for x0, x1 in {cell[::2] for cell in cells}
    }
    days = {}
    for cell in cells:
        corners = [(x, cell.y0 + 20) for x in (cell.x0 + 21, cell.x1 - 21)]
        number = "".join(picture.characters_on_disc(corner, 15) for corner in corners)
        circled = any(picture.colour_at((x, y + 13)) == picture.theme.ink for x, y in corners)
        days[int(number)] = headings[cell.x0], entries(picture, cell), circled
    return title(picture, top), days


def title(picture, grid_top):
    left = min(cell.x0 for cell in picture.placed("day_"))
    line = Box(left, grid_top - 92, left + 400, grid_top - 44)
    year = sorted(picture.text_boxes(line, gap=1))[-4]  # the first of the last four characters
    return picture.word(line._replace(x1=year.x0), MONTHS), int(picture.characters(line._replace(x0=year.x0)))


def entries(picture, cell):
    pitch = min(32, (cell.height - 40) // 3)
    chips = [Box(cell.x0 + 10, cell.y0 + 39, cell.x1 - 4, cell.y0 + 37 + pitch).moved(0, pitch * at) for at in range(3)]
    return [word for word in map(picture.word, chips) if word != ""]


def published_month(trace):
    year, month = trace["month"]["year"], trace["month"]["number"]
    days = {
        day: (f"{date(year, month, day):%a}", kinds, day == trace["circled"])
        for day, kinds in enumerate(trace["day_entries"], 1)
    }
    return (MONTHS[month - 1], year), days


def read_schedule(picture):
    """Each booking's room and title, and the minutes of the day at which its edges lie on the printed axis."""
    times = {}
    for box in picture.text_boxes(Box(0, 100, 120, picture.box.y1), gap=10):
        if match := re.fullmatch(r"(\d\d):(\d\d)", picture.characters(box, DIGITS + ":")):
            times[box.center[1]] = 60 * int(match[1]) + int(match[2])
    minute = np.poly1d(np.polyfit(list(times), list(times.values()), 1))
    bookings = []
    for box in picture.placed("booking_"):
        stripe = picture.crop(Box(box.x0 + 4, box.y0 - 3, box.x0 + 5, box.y1 + 3))[:, 0]
        edges = box.y0 - 3 + max(runs((stripe == stripe[len(stripe) // 2]).all(axis=1)), key=np.ptp)
        start, end = minute(edges + np.array([-2, 2]))
        assert all(abs(time - 15 * round(time / 15)) < 3 * minute[1] for time in (start, end))
        room = picture.word(box._replace(y0=min(times) - 34, y1=min(times) - 3))
        name = picture.word(Box(box.x0 + 6, box.y0, box.x1, min(box.y1, box.y0 + 36)))
        bookings.append((room, 15 * round(start / 15), 15 * round(end / 15), name))
    return sorted(bookings)


def published_schedule(trace):
    def minute(slot):
        return OPENING + slot * trace["day"]["slot_minutes"]

    rooms = trace["day"]["rooms"]
    return sorted(
        (rooms[one["room"]], minute(one["start"]), minute(one["end"]), one["title"]) for one in trace["bookings"]
    )
