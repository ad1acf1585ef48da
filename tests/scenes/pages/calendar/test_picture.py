"""The month pages and the schedules, read by where their texts and pixels stand."""

import re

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


@pytest.mark.parametrize(
    ("objective", "read", "published", "levels"),
    [
        ("weekday_entry_count", read_month, published_month, (6, 7, 8, 9, 10)),
        ("overlap_count", read_schedule, published_schedule, (6, 8, 9, 10)),
    ],
)
def test_the_higher_levels_read_back_too(objective, read, published, levels):
    looks = {axis: values[::-1] for axis, values in CALENDAR.higher_axes.items()}
    looks |= {"entries": CALENDAR.axes["entries"], "theme": ("textbook", "midnight", "cream")}
    assert_reads_back(f"task_pages__calendar__{objective}", read, published, levels, **looks)


def test_a_slot_is_tall_enough_to_tell_from_its_neighbours():
    for question in questions("task_pages__calendar__overlap_count", 5, level=5):
        booking = question.state.bookings[0]
        assert drawn(question).places[booking.id].height + 4 >= 18 * (booking.end - booking.start)


def test_an_overlap_of_one_slot_is_plain_to_see():
    for question in questions("task_pages__calendar__overlap_count", 6, level=10):
        subject, places = question.state.named(), drawn(question).places
        for name in question.solution.proof:
            assert places[name]._replace(x0=0, x1=2000).overlaps(places[subject.id].inset(0, 4))


def test_no_booking_is_too_short_for_its_title_or_its_sticker():
    for task in ("booking_time", "common_free_slot", "overlap_count"):
        for level, shortest in ((5, 2), (8, 2), (10, 5)):
            for question in questions(f"task_pages__calendar__{task}", 12, level=level):
                slots = question.state.day.slots
                assert all(0 <= b.start <= b.end - shortest <= slots - shortest for b in question.state.bookings)


def test_the_description_gives_the_overlaps():
    for question in questions("task_pages__calendar__overlap_count", 20):
        found = re.findall(
            r"(\w+) (?:([a-z]+) )?(\d\d:\d\d) to (\d\d:\d\d)",
            question.task.in_words(question.state).partition("\n")[2].replace(" and ", ", "),
        )
        ((start, end),) = [times for title, _, *times in found if title == question.state.subject]
        overlapping = [
            title for title, status, since, until in found if status != "canceled" and since < end and start < until
        ]
        assert len(overlapping) - 1 == question.solution.answer


def test_the_annotated_period_is_clear_of_bookings():
    for question in questions("task_pages__calendar__common_free_slot", 10):
        places = drawn(question).places
        for period in question.solution.proof:
            assert not any(places[period].overlaps(places[booking.id]) for booking in question.state.held)
