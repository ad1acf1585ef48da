"""Clock arithmetic by `datetime`, and by turning the clock one minute at a time."""

import cmath
import math
from datetime import datetime, timedelta
from itertools import zip_longest
from string import ascii_uppercase

NOON = datetime(2000, 1, 1, 12)


def later(text, minutes):
    return (datetime.strptime(text, "%I:%M") + timedelta(minutes=minutes)).strftime("%I:%M")


def spoken(minutes):
    return (NOON + timedelta(minutes=minutes)).strftime("%I:%M")


def minutes_until(start, end):
    return int((datetime.strptime(end, "%I:%M") - datetime.strptime(start, "%I:%M")).seconds / 60) % 720


def card_with(options, time):
    (label,) = [option["label"] for option in options if option["time"] == time]
    return label


def offset_readout(trace, query):
    sign = {"minutes_after": 1, "minutes_before": -1}[query]
    label = card_with(trace["options"], later(trace["shown_time"], sign * trace["delta_minutes"]))
    return label, f"option_{label}"


def sequence_completion_label(trace, query):
    def fits(time):
        times = list(trace["sequence_times"])
        times[trace["missing_slot_index"]] = time
        return len({minutes_until(times[i], times[i + 1]) for i in range(3)}) == 1

    (label,) = [option["label"] for option in trace["options"] if fits(option["time"])]
    return label, {"sequence_panel": "sequence_panel", "correct_option": f"option_{label}"}


def time_readout(trace, query):
    time = (NOON + timedelta(minutes=trace["time"], seconds=trace["second"])).strftime("%I:%M:%S")
    return time, {f"{hand}_tip": f"clock.{hand}_tip" for hand in ("hour", "minute", "second")}


def hand_angle(trace, query):
    hour, minute = (cmath.exp(2j * math.pi * trace["time"] / period) for period in (720, 60))
    turn = round(math.degrees(cmath.phase(minute / hour)), 3)
    angles = {"smaller_angle": abs(turn), "larger_angle": max(turn % 360, -turn % 360), "clockwise_angle": turn % 360}
    return angles[query], {"hour_hand": "clock.hour", "minute_hand": "clock.minute"}


def elapsed_minutes(trace, query):
    passed = minutes_until(spoken(trace["start"]), spoken(trace["end"]))
    return passed, {"start_clock": "Start.face", "end_clock": "End.face"}


def alarm_wait(trace, query):
    wait = minutes_until(spoken(trace["time"]), spoken(trace["alarm"]))
    return wait, {f"{hand}_hand": f"clock.{hand}" for hand in ("hour", "minute", "alarm")}


def digital_match(trace, query):
    offered = list(zip_longest(trace["options"], trace["seconds"]))
    assert len(set(offered)) == len(offered)
    label = ascii_uppercase[offered.index((trace["time"], trace["second"]))]
    return label, f"option_{label}"


def afternoon(trace):
    """The letters by the time of day that each clock shows between noon and midnight."""
    times = [datetime.strptime(f"{spoken(time)} PM", "%I:%M %p") for time in trace["times"]]
    assert len(set(times)) == len(times)
    return [ascii_uppercase[times.index(time)] for time in sorted(times)]


def extreme_time(trace, query):
    label = afternoon(trace)[{"earliest": 0, "latest": -1}[query]]
    return label, f"option_{label}"


def time_order(trace, query):
    order = afternoon(trace)[:: {"earliest_first": 1, "latest_first": -1}[query]]
    return tuple(order), [f"option_{label}" for label in order]


def offset_readout_places(render_map):
    return {f"option_{letter}": box for letter, box in render_map["option_bboxes_px"].items()}


def sequence_completion_label_places(render_map):
    return offset_readout_places(render_map) | {"sequence_panel": render_map["sequence_panel_bbox_px"]}
