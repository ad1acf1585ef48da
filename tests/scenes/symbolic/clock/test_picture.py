"""The clocks' state, recovered from the pixels alone and from the description alone.

Each reader gives what it sees by name (`clock`, `display`, `Start`, `slot_0`, `option_A`): a dial's values, or a text.
"""

import math
import re

import pytest
from PIL import ImageOps
from samples import questions, trace_of
from scenes.published import solver_of
from scenes.symbolic.clock.reader import minutes_of
from scenes.symbolic.clock.real_reader import FlatDial
from scenes.symbolic.clock.row_reader import ONE_DIAL, faces_of, real_dials, seen_in_pixels
from scenes.symbolic.clock.solvers import spoken

from trace_tasks_core.registry import task_ids
from trace_tasks_core.rows import make_row
from trace_tasks_generators.symbolic.clock.makes import MAKES

TASKS = [task_id for task_id in task_ids() if task_id.startswith("task_symbolic__clock__")]


def second_of(held):
    if isinstance(held, str):
        return int(held[6:]) if held[6:] else None
    return held["second"]


def state_from(seen, objective):
    """The part of the trace that the picture holds."""
    times = {name: minutes_of(held[:5]) if isinstance(held, str) else held["time"] for name, held in seen.items()}
    options = {name[-1]: times[name] for name in sorted(times) if name.startswith("option_")}
    cards = [{"label": letter, "time": spoken(time)} for letter, time in options.items()]
    if objective in ONE_DIAL:
        return seen["clock"]
    if objective == "elapsed_minutes":
        return {"start": times["Start"], "end": times["End"]}
    if objective == "digital_match":
        given = "clock" if "clock" in seen else "display"
        seconds = [second_of(seen[f"option_{letter}"]) for letter in options]
        return {
            "time": times[given],
            "second": second_of(seen[given]),
            "analog": given == "clock",
            "options": list(options.values()),
            "seconds": [second for second in seconds if second is not None],
        }
    if objective == "offset_readout":
        return {"shown_time": spoken(times["clock"]), "options": cards}
    if objective == "sequence_completion_label":
        slots = [spoken(times[f"slot_{slot}"]) if f"slot_{slot}" in times else None for slot in range(4)]
        return {"sequence_times": slots, "missing_slot_index": slots.index(None), "options": cards}
    return {"times": list(options.values())}


def assert_agrees(state, trace):
    if "sequence_times" in trace:
        hidden = trace["missing_slot_index"]
        shown = [None if slot == hidden else time for slot, time in enumerate(trace["sequence_times"])]
        trace = trace | {"sequence_times": shown}
    assert state == {key: trace[key] for key in state}


def assert_reads_back(row, question):
    assert_agrees(state_from(seen_in_pixels(row, question), question.task.objective), row["execution_trace"])


@pytest.mark.parametrize("task_id", TASKS)
def test_the_state_reads_back_from_the_pixels(task_id):
    """Each query takes every other level."""
    for index, question in enumerate(questions(task_id, 20)):
        if index % 2 != index // 10:
            assert_reads_back(make_row(question), question)


@pytest.mark.parametrize(("make", "level"), [*((make, 4) for make in MAKES), ("diagram", 10)])
def test_every_make_reads_back_outside_its_levels(make, level):
    (question,) = questions("task_symbolic__clock__time_readout", 1, level=level, params={"make": make})
    assert_reads_back(make_row(question), question)


@pytest.mark.parametrize("level", [1, 6, 10])
def test_a_mirrored_dial_does_not_read_back(level):
    (question,) = questions("task_symbolic__clock__extreme_time", 1, level=level)
    row = make_row(question)
    face = [round(edge) for edge in faces_of(row)["option_A"]]
    row["image"].paste(ImageOps.mirror(row["image"].crop(face)), face)
    with pytest.raises(AssertionError):
        assert_reads_back(row, question)


def test_the_hardest_dials_can_be_counted_and_run_the_way_that_the_trace_says():
    for question in questions("task_symbolic__clock__extreme_time", 4, level=10):
        row = make_row(question)
        for geometry in real_dials(row, question).values():
            camera = FlatDial(row["image"], *geometry).camera
            ticks = [camera.at(0.93, 6 * tick) for tick in range(60)]
            neighbours = list(zip(ticks, ticks[1:] + ticks[:1], strict=True))
            assert min(math.dist(*pair) for pair in neighbours) >= 4
            assert (sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in neighbours) < 0) == geometry[0]["mirrored"]


def name_in(line):
    if lettered := re.match(r"(?:Option|Clock) (\w) ", line):
        return f"option_{lettered[1]}"
    if box := re.match(r"Top box (\d) ", line):
        return f"slot_{int(box[1]) - 1}"
    return re.match(r"The (?:digital )?(\w+) ", line)[1]


def dial_in(line):
    pointing = re.findall(r"Its (minute|second|alarm) hand is (?:(\d) ticks? past|on) the (\d+)\.", line)
    ticks = {hand: int(numeral) % 12 * 5 + int(past or 0) for hand, past, numeral in pointing}
    hour, following = re.search(r"Its hour hand is (?:on|between) the (\d+)(?: and the (\d+))?\.", line).groups()
    assert following == (str(int(hour) % 12 + 1) if ticks["minute"] else None)
    turned = re.search(r"turned (\d+) degrees? (counter)?clockwise", line)
    return {
        "time": int(hour) % 12 * 60 + ticks["minute"],
        "second": ticks.get("second"),
        "alarm": ticks["alarm"] * 12 if "alarm" in ticks else None,
        "tilt": int(turned[1]) * (-1 if turned[2] else 1) if turned else 0,
    }


def seen_in_words(description):
    seen = {}
    for line in description.splitlines()[1:]:
        if " reads " not in line:
            assert not re.search(r"\d:\d", line), "a dial's time is for the reader to work out"
            seen[name_in(line)] = dial_in(line)
        elif (text := line.split('"')[1]) != "?":
            seen[name_in(line)] = text
    return seen


@pytest.mark.parametrize("task_id", TASKS)
def test_the_description_alone_is_enough_to_solve_the_task(task_id):
    for question in questions(task_id, 15):
        task = question.task
        state = state_from(seen_in_words(task.in_words(question.state)), task.objective)
        assert_agrees(state, trace_of(question))
        answer, _ = solver_of(task_id)(state | task.slots(question.state), question.query)
        assert answer == question.solution.answer
