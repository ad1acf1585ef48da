"""The clocks' state, recovered from the pixels alone and from the description alone.

Each reader gives what it sees by name (`clock`, `display`, `Start`, `slot_0`, `option_A`): a dial's values, or a text.
"""

import re

import pytest
from PIL import ImageOps
from samples import questions, trace_of
from scenes.ocr import CAPITALS, DIGITS, read_characters, read_word
from scenes.published import places, solver_of
from scenes.symbolic.clock.reader import minutes_of, read_dial, read_tilt
from scenes.symbolic.clock.solvers import spoken

from trace_tasks_core.registry import task_ids
from trace_tasks_core.rows import make_row

TASKS = [task_id for task_id in task_ids() if task_id.startswith("task_symbolic__clock__")]
ONE_DIAL = ("time_readout", "alarm_wait", "hand_angle")


def state_from(seen, objective):
    """The part of the trace that the picture holds."""
    times = {name: minutes_of(held) if isinstance(held, str) else held["time"] for name, held in seen.items()}
    options = {name[-1]: times[name] for name in sorted(times) if name.startswith("option_")}
    cards = [{"label": letter, "time": spoken(time)} for letter, time in options.items()]
    if objective in ONE_DIAL:
        return seen["clock"]
    if objective == "elapsed_minutes":
        return {"start": times["Start"], "end": times["End"]}
    if objective == "digital_match":
        given = "clock" if "clock" in seen else "display"
        return {"time": times[given], "analog": given == "clock", "options": list(options.values())}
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


def faces_of(row):
    placed = row["render_map"]
    if "face_bbox_px" in placed:
        return {"clock": placed["face_bbox_px"]}
    if "clocks" in placed:
        return {clock["id"]: clock["face_bbox_px"] for clock in placed["clocks"]}
    return {name.removesuffix(".face"): box for name, box in places(row).items() if name.endswith(".face")}


def badge_of(card):
    x0, y0, _, y1 = card
    x, y = x0 + 28, (y0 + y1) / 2 if y1 - y0 < 130 else y0 + 26
    return x - 12, y - 12, x + 12, y + 12


def seen_in_pixels(row, objective):
    """Letters and titles are read too, so a clock under the wrong one is seen under the wrong name."""
    image, font, seen = row["image"], row["execution_trace"]["font"], {}
    faces = faces_of(row)
    for name, face in faces.items():
        x0, y0, x1, _ = face
        if name in ("Start", "End"):
            seen[read_word(image, (x0 + 40, y0 - 60, x1 - 40, y0), font, ["Start", "End"])] = read_dial(image, face)
        elif not name.startswith("option_"):
            seen[name] = read_dial(image, face, read_tilt(image, face, font) if objective in ONE_DIAL else 0)
    boxes = {name: box for name, box in places(row).items() if re.fullmatch(r"display|option_\w", name)}
    for name, box in boxes.items():
        x0, y0, x1, y1 = box
        if name == "display":
            seen[name] = read_characters(image, (x0 + 20, y0 + 16, x1 - 20, y1 - 16), font, DIGITS + ":")
            continue
        lettered = f"option_{read_characters(image, badge_of(box), font, CAPITALS[:6])}"
        if name in faces:
            seen[lettered] = read_dial(image, faces[name])
        else:
            seen[lettered] = read_characters(image, (x0 + 47, y0 + 6, x1 - 4, y1 - 6), font, DIGITS + ":")
    return seen


@pytest.mark.parametrize("task_id", TASKS)
def test_the_state_reads_back_from_the_pixels(task_id):
    for question in questions(task_id, 6):
        row, objective = make_row(question), question.task.objective
        assert_agrees(state_from(seen_in_pixels(row, objective), objective), row["execution_trace"])


def test_a_mirrored_dial_does_not_read_back():
    (row,) = map(make_row, questions("task_symbolic__clock__extreme_time", 1))
    face = [round(edge) for edge in faces_of(row)["option_A"]]
    row["image"].paste(ImageOps.mirror(row["image"].crop(face)), face)
    with pytest.raises(AssertionError):
        assert_agrees(state_from(seen_in_pixels(row, "extreme_time"), "extreme_time"), row["execution_trace"])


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
    turned = re.search(r"turned (\d+) degrees (counter)?clockwise", line)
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
