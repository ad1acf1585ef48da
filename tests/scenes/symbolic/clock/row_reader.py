"""Reads all the clocks and times of a row from its pixels, each under its placed name."""

import re
from itertools import zip_longest

from scenes.ocr import CAPITALS, DIGITS, read_characters, read_word
from scenes.published import places
from scenes.symbolic.clock.reader import read_dial, read_tilt
from scenes.symbolic.clock.real_reader import read_real

ONE_DIAL = ("time_readout", "alarm_wait", "hand_angle")


def faces_of(row):
    placed = row["render_map"]
    if "face_bbox_px" in placed:
        return {"clock": placed["face_bbox_px"]}
    if "clocks" in placed:
        return {clock["id"]: clock["face_bbox_px"] for clock in placed["clocks"]}
    return {name.removesuffix(".face"): box for name, box in places(row).items() if name.endswith(".face")}


def minute_hand_of(row, name):
    placed = row["render_map"]
    if "things" in placed:
        return places(row)[f"{name}.minute"][:2], places(row)[f"{name}.minute"][2:]
    (clock,) = [clock for clock in placed.get("clocks", [placed]) if clock.get("id", name) == name]
    return clock["center_px"], clock["minute_tip_px"]


def real_dials(row, question):
    """Each real clock's name, with all that is needed to flatten it."""
    trace = row["execution_trace"]
    views = trace.get("views") or [trace.get("view")]
    if trace["make"] == "diagram" and not any(views):
        return {}
    names = sorted(faces_of(row), key=lambda name: (not name.lower().startswith("s"), name))
    dials = [held for held in question.task.shown(question.state).values() if not isinstance(held, str)]
    return {
        name: (view or {"tilt": dial.tilt}, *minute_hand_of(row, name), dial.time % 60)
        for name, view, dial in zip_longest(names, views, dials)
    }


def read_real_dial(row, geometry):
    """A thin hand is the one that the task's rules name, unless the view says that it is idle."""
    trace, view = row["execution_trace"], geometry[0]
    time, thin = read_real(row["image"], *geometry, trace["font"])
    dial = {"time": time, "second": None, "alarm": None, "tilt": view["tilt"]}
    if trace.get("alarm") is not None:
        return dial | {"alarm": 12 * thin}
    return dial if thin == view.get("idle_second") else dial | {"second": thin}


def badge_of(card):
    x0, y0, _, y1 = card
    x, y = x0 + 28, (y0 + y1) / 2 if y1 - y0 < 130 else y0 + 26
    return x - 12, y - 12, x + 12, y + 12


def seen_in_pixels(row, question):
    """Letters and titles are read too, so a clock under the wrong one is seen under the wrong name."""
    image, font, seen = row["image"], row["execution_trace"]["font"], {}
    faces, objective = faces_of(row), question.task.objective
    real = {name: read_real_dial(row, geometry) for name, geometry in real_dials(row, question).items()}
    for name, face in faces.items():
        x0, y0, x1, _ = face
        if name.startswith("option_"):
            continue
        if real:
            seen[name] = real[name]
        elif name in ("Start", "End"):
            seen[read_word(image, (x0 + 40, y0 - 60, x1 - 40, y0), font, ["Start", "End"])] = read_dial(image, face)
        else:
            seen[name] = read_dial(image, face, read_tilt(image, face, font) if objective in ONE_DIAL else 0)
    boxes = {name: box for name, box in places(row).items() if re.fullmatch(r"display|option_\w", name)}
    for name, box in boxes.items():
        x0, y0, x1, y1 = box
        if name == "display":
            seen[name] = read_characters(image, (x0 + 20, y0 + 16, x1 - 20, y1 - 16), font, DIGITS + ":")
            continue
        lettered = f"option_{read_characters(image, badge_of(box), font, CAPITALS[:8])}"
        if name in faces:
            seen[lettered] = real.get(name) or read_dial(image, faces[name])
        else:
            seen[lettered] = read_characters(image, (x0 + 47, y0 + 6, x1 - 4, y1 - 6), font, DIGITS + ":")
    return seen
