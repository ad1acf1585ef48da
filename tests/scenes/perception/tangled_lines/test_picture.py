"""Cords followed through their pixels, and the room that they keep."""

import numpy as np
import pytest
from scenes.perception.tangled_lines import reader
from scenes.read_back import assert_reads_back

from trace_tasks_core.draw.meetings import clearance
from trace_tasks_core.registry import get_task
from trace_tasks_core.sampling import pose
from trace_tasks_core.seeding import Stream
from trace_tasks_generators.perception.tangled_lines.course import Course
from trace_tasks_generators.perception.tangled_lines.tangle import overpasses

SCENE = "task_perception__tangled_lines__"


@pytest.mark.parametrize(
    ("objective", "published", "levels"),
    [
        ("far_end", reader.published_cords, (1, 8)),
        ("beads_in_order", reader.published_cords, (2,)),
        ("broken_cords", reader.published_cords, (2,)),
        ("crossing_count", reader.published_crossings, (2,)),
        ("cord_at_crossing", reader.published_top, (1, 4)),
        ("cord_met_in_circle", reader.published_circles, (2,)),
        ("closed_loops", reader.published_loops, (2,)),
    ],
)
def test_the_state_reads_back_from_the_pixels(objective, published, levels):
    """This also holds the first row against its twin, which a reader that missed the change would fail."""
    assert_reads_back(SCENE + objective, reader.read, published, levels, setting=["kites"], theme=["snow"])


@pytest.mark.parametrize(("objective", "level"), [("far_end", 3), ("far_end", 7), ("closed_loops", 8), ("far_end", 9)])
def test_curves_cross_where_the_state_says_and_keep_apart_elsewhere(objective, level):
    tangle = pose(get_task(SCENE + objective), 1, level=level).state
    course = Course(tangle, Stream("warp"))
    crossings = list(course.crossings.values())
    assert sorted(course.crossings) == sorted(overpasses(tangle.cords))
    assert min(crossing.sine for crossing in crossings) > np.sin(np.radians(40))
    assert clearance(course.curves, crossings, 20 * course.scale) > 17 * course.scale


def test_the_description_goes_cell_by_cell_and_joins_no_ends():
    task = get_task(SCENE + "broken_cords")
    tangle = pose(task, 3, level=4).state
    lines = task.in_words(tangle).splitlines()[1:]
    assert len(lines) == len({cell for cord in tangle.cords for cell in cord.cells}) + len(tangle.breaks)
    assert max(line.count("end ") for line in lines) == 1
