"""The month pages and the schedules, read by where their texts and pixels stand."""

import pytest
from samples import questions
from scenes.pages.calendar.reader import published_month, published_schedule, read_month, read_schedule
from scenes.read_back import assert_reads_back
from scenes.written_text import drawn

from trace_tasks_generators.pages.calendar.scene import CALENDAR


@pytest.mark.parametrize(
    ("objective", "read", "published"),
    [("working_day_offset", read_month, published_month), ("overlap_count", read_schedule, published_schedule)],
)
def test_the_state_reads_back_from_the_pixels(objective, read, published):
    assert_reads_back(f"task_pages__calendar__{objective}", read, published, **CALENDAR.axes)


def test_a_slot_is_tall_enough_to_tell_from_its_neighbours():
    for question in questions("task_pages__calendar__overlap_count", 5, level=5):
        booking = question.state.bookings[0]
        assert drawn(question).places[booking.id].height + 4 >= 18 * (booking.end - booking.start)


def test_no_booking_is_too_short_for_its_title():
    for task in ("common_free_slot", "overlap_count"):
        for question in questions(f"task_pages__calendar__{task}", 60, level=5):
            assert all(0 <= start < end - 1 < question.state.day.slots for _, start, end, _ in question.state.bookings)


def test_the_annotated_period_is_clear_of_bookings():
    for question in questions("task_pages__calendar__common_free_slot", 10):
        places = drawn(question).places
        for period in question.solution.proof:
            assert not any(places[period].overlaps(places[booking.id]) for booking in question.state.bookings)
