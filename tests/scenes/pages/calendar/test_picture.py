"""The month pages and the schedules, read by where their texts and pixels stand."""

from datetime import date

import pytest
from samples import questions
from scenes.written_text import drawn

from trace_tasks_core.draw import Box


def test_every_day_stands_under_its_real_weekday_and_holds_its_entries():
    for question in questions("task_pages__calendar__working_day_offset", 10):
        canvas, state = drawn(question), question.state
        year, month, top = state.month.year, state.month.number, canvas.places["day_1"].y0
        assert canvas.texts[0][0] == f"{date(year, month, 1):%B %Y}"
        for day, entries in enumerate(state.entries, 1):
            cell = canvas.places[f"day_{day}"]
            (heading,) = canvas.within(cell._replace(y0=top - 36, y1=top))
            assert f"{date(year, month, day):%A}".startswith(heading)
            assert sorted(canvas.within(cell)) == sorted([str(day), *entries])
            number = next(box for text, box in canvas.texts if text == str(day))
            beside = canvas.colour_at((number.center[0], number.center[1] + 13))
            assert (beside != canvas.colour_at(cell.point(0.5, 0.1))) == (day == state.circled)


def test_bookings_begin_and_end_at_their_times_on_the_printed_axis():
    for question in questions("task_pages__calendar__overlap_count", 10, params={"entries": "solid"}):
        canvas, day = drawn(question), question.state.day
        hours = {text: box.center[1] for text, box in canvas.texts}
        per_slot = (hours["16:00"] - hours["08:00"]) / 480 * day.slot_minutes
        assert per_slot >= 18
        for booking in question.state.bookings:
            box = canvas.places[booking.id]
            x, top = box.x0 + 6, round(box.center[1])
            fill, bottom = canvas.colour_at((x, top)), top
            while canvas.colour_at((x, top - 1)) == fill:
                top -= 1
            while canvas.colour_at((x, bottom)) == fill:
                bottom += 1
            edges = [hours["08:00"] + per_slot * slot for slot in (booking.start, booking.end)]
            assert [top, bottom] == pytest.approx(edges, abs=3)
            assert canvas.within(box) == [booking.title]
            assert canvas.within(Box(box.x0, hours["08:00"] - 36, box.x1, hours["08:00"])) == [day.rooms[booking.room]]


def test_no_booking_is_too_short_for_its_title():
    for task in ("common_free_slot", "overlap_count"):
        for question in questions(f"task_pages__calendar__{task}", 200, level=5):
            assert all(0 <= start < end - 1 < question.state.day.slots for _, start, end, _ in question.state.bookings)


def test_the_annotated_period_is_clear_of_bookings():
    for question in questions("task_pages__calendar__common_free_slot", 10):
        places = drawn(question).places
        for period in question.solution.proof:
            assert not any(places[period].overlaps(places[booking.id]) for booking in question.state.bookings)
