"""Months by `calendar` and NumPy's business days; schedules by an array of busy slots."""

import calendar
from datetime import date, datetime, timedelta

import numpy as np


def dates(trace, kind):
    year, month = trace["month"]["year"], trace["month"]["number"]
    assert calendar.monthrange(year, month) == (trace["month"]["first_weekday"], len(trace["day_entries"]))
    return [date(year, month, day) for day, entries in enumerate(trace["day_entries"], 1) if kind in entries]


def weekday_entry_count(trace, query):
    days = [day.day for day in dates(trace, trace["kind"]) if day.weekday() in trace["weekdays"]]
    return len(days), [f"day_{day}" for day in days]


def working_day_offset(trace, query):
    start = date(trace["month"]["year"], trace["month"]["number"], trace["circled"])
    offsets = np.arange(1, trace["offset"] + 1) * (1 if query == "after" else -1)
    days = np.busday_offset(start, offsets, roll="raise", holidays=dates(trace, "Holiday")).tolist()
    assert {day.month for day in days} == {start.month}
    return days[-1].day, [f"day_{day.day}" for day in days]


def occupants(trace):
    """For each room and slot, the number of the uncanceled booking that holds it, or -1."""
    grid = np.full((len(trace["day"]["rooms"]), trace["day"]["slots"]), -1)
    for number, booking in enumerate(trace["bookings"]):
        held = grid[booking["room"], booking["start"] : booking["end"]]
        assert held.tolist() == [-1] * (booking["end"] - booking["start"]), "a room is booked twice"
        held[:] = number
    canceled = [number for number, booking in enumerate(trace["bookings"]) if booking["status"] == "Canceled"]
    return np.where(np.isin(grid, canceled), -1, grid)


def clock_time(trace, slot):
    return f"{datetime(2000, 1, 1, 8) + slot * timedelta(minutes=trace['day']['slot_minutes']):%H:%M}"


def booking_time(trace, query):
    (booking,) = [booking for booking in trace["bookings"] if booking["title"] == trace["subject"]]
    return clock_time(trace, booking[query]), "booking_{room}_{start}".format(**booking)


def common_free_slot(trace, query):
    busy = (occupants(trace)[trace["needed"]] >= 0).sum(axis=0)
    starts = np.flatnonzero(np.convolve(busy, np.ones(trace["duration"]), "valid") == 0)
    start = int(starts.min() if query == "earliest" else starts.max())
    return clock_time(trace, start), [f"period_{room}_{start}" for room in trace["needed"]]


def overlap_count(trace, query):
    grid, bookings = occupants(trace), trace["bookings"]
    (subject,) = [number for number, booking in enumerate(bookings) if booking["title"] == trace["subject"]]
    others = set(grid[:, (grid == subject).any(axis=0)].ravel().tolist()) - {subject, -1}
    return len(others), ["booking_{room}_{start}".format(**bookings[number]) for number in others]
