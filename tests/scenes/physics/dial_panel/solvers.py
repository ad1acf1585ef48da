"""Gauges by exact fractions, and meters by trying each digit against a train of true gears."""

from fractions import Fraction
from itertools import pairwise


def value(gauge, tick):
    scale = gauge["scale"]
    assert 0 < tick < scale["arc"]["divisions"]
    return scale["first"] + scale["step"] * Fraction(str(tick))


def gauge_reading(trace, query):
    (gauge,) = [gauge for gauge in trace["gauges"] if gauge["label"] == trace["asked"]]
    assert gauge["second"] is None or gauge["second"]["unit"] != gauge["scale"]["unit"]
    return float(value(gauge, gauge["needle"])), f"{gauge['label']}.tip"


def reading_order(trace, query):
    assert all(gauge["needle"] % 1 == 0 for gauge in trace["gauges"])
    labels = {value(gauge, gauge["needle"]): gauge["label"] for gauge in trace["gauges"]}
    assert len(labels) == len(trace["gauges"])
    order = tuple(labels[reading] for reading in sorted(labels))
    return order, [f"{label}.tip" for label in order]


def outside_band(trace, query):
    outside = []
    for gauge in trace["gauges"]:
        low, reading, high = (value(gauge, at) for at in (gauge["band"]["low"], gauge["needle"], gauge["band"]["high"]))
        if gauge["band"]["painted"]:
            assert min(abs(reading - low), abs(reading - high)) >= Fraction(2, 5) * gauge["scale"]["step"]
        else:
            assert gauge["needle"] % 1 == 0
        if sorted((low, reading, high))[1] != reading:
            outside.append(gauge["label"])
    return outside, [f"{label}.tip" for label in outside]


def apart(first, second, turn):
    return min((first - second) % turn, (second - first) % turn)


def digits_of(meter):
    """Each is the only digit that would put a true gear within a fifth of a step of the pointer."""
    *others, last = (Fraction(dial["pointer"], 100) for dial in meter["dials"])
    assert apart(last, 0, 1) >= Fraction(3, 10)
    digits, true = [int(last)], last
    for pointer in reversed(others):
        (digit,) = [digit for digit in range(10) if apart(digit + true / 10, pointer, 10) <= Fraction(1, 5)]
        assert digit == int(pointer) or digits[0] in (0, 9)
        digits, true = [digit, *digits], digit + true / 10
    return "".join(map(str, digits))


def close_tips(trace):
    tips = []
    for meter in trace["meters"]:
        name = meter["label"] + " " * (len(meter["label"]) > 1)
        tips += [f"{name}{place}.tip" for place, digit in enumerate(digits_of(meter)) if place and digit in "09"]
    return tips


def meter_readings(trace, query):
    return tuple(digits_of(meter) for meter in trace["meters"]), close_tips(trace)


def meter_use(trace, query):
    shown, total = {meter["label"]: digits_of(meter) for meter in trace["meters"]}, 0
    for letter in {label[0] for label in shown}:
        old, new = shown[f"{letter} old"], shown[f"{letter} new"]
        total += int(new if new > old else "1" + new) - int(old)
    return total, close_tips(trace)


def slipped_pointers(trace, query):
    slipped = []
    for meter in trace["meters"]:
        for place, (dial, right) in enumerate(pairwise(meter["dials"]), 1):
            miss = apart(dial["pointer"] / 100, right["pointer"] / 1000, 1)
            assert miss < 0.01 or miss > 1 / 3
            if miss > 1 / 3:
                slipped.append(f"{meter['label']}{place}")
    return slipped, [f"{name}.tip" for name in slipped]


def altitude_change(trace, query):
    feet = [altimeter["feet"] for altimeter in trace["altimeters"]]
    assert all(altitude % 20 == 0 for altitude in feet)
    travelled, net = sum(abs(after - before) for before, after in pairwise(feet)), feet[-1] - feet[0]
    ends = [end for end, (before, after) in enumerate(pairwise(feet), 2) if (after > before) == (query == "rise")]
    return (travelled + (net if query == "rise" else -net)) // 2, [f"{end}.tip" for end in ends]
