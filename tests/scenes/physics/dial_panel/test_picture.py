"""Gauges, meters and altimeters are read back from their pixels, by counting ticks."""

from dataclasses import replace

import pytest
from samples import questions, trace_of
from scenes.physics.dial_panel.reader import read_altimeter, read_gauge, read_pointer
from scenes.read_back import Picture

from trace_tasks_core.rows import generate, make_row

TASK = "task_physics__dial_panel__"
LOOKS = (
    {"face": "white", "needle": "tapered", "mount": "round"},
    {"face": "navy", "needle": "knife", "mount": "flanged"},
)
FEW = 2  # instruments that are read in each picture


def check_gauges(picture, trace):
    for gauge in [gauge for gauge in trace["gauges"] if trace["asked"] in (None, gauge["label"])][:FEW]:
        scale, band = gauge["scale"], gauge["band"]
        painted = bool(band and band["painted"])
        ticks = [gauge["needle"], band["low"], band["high"]] if painted else [gauge["needle"]]
        published = [scale["step"], *(scale["first"] / scale["step"] + tick for tick in ticks)]
        assert read_gauge(picture, gauge["label"], gauge["ring"], painted) == pytest.approx(published, abs=0.2)


def check_meters(picture, trace):
    for meter in trace["meters"][-FEW:]:
        name = meter["label"] + " " * (len(meter["label"]) > 1)
        for place, dial in enumerate(meter["dials"][:FEW], 1):
            seen = read_pointer(picture, f"{name}{place}")
            assert abs((seen - dial["pointer"] / 100 + 5) % 10 - 5) < 0.08


def check_altimeters(picture, trace):
    for number, altimeter in enumerate(trace["altimeters"][:FEW], 1):
        assert read_altimeter(picture, str(number)) == altimeter["feet"]


CHECKS = {
    "gauge_reading": check_gauges,
    "reading_order": check_gauges,
    "outside_band": check_gauges,
    "meter_readings": check_meters,
    "meter_use": check_meters,
    "slipped_pointers": check_meters,
    "altitude_change": check_altimeters,
}


@pytest.mark.parametrize("objective", CHECKS)
def test_the_state_reads_back_from_the_pixels(objective):
    for level, look in zip((2, 9), LOOKS, strict=True):
        row = generate(TASK + objective, 0, level=level, params=look)
        CHECKS[objective](Picture(row), row["execution_trace"])


def test_the_reader_notices_a_needle_that_is_one_tick_off():
    (question,) = questions(TASK + "gauge_reading", 1)
    gauges = tuple(replace(gauge, needle=gauge.needle + 1) for gauge in question.state.gauges)
    broken = make_row(replace(question, state=replace(question.state, gauges=gauges)))
    with pytest.raises(AssertionError, match="approx"):
        check_gauges(Picture(broken), trace_of(question))


@pytest.mark.parametrize("objective", ["meter_readings", "meter_use", "slipped_pointers"])
def test_the_reader_notices_a_dial_that_turns_the_wrong_way(objective):
    (question,) = questions(TASK + objective, 1)
    *others, meter = question.state.meters
    mirrored = meter.set_to([-pointer for pointer in meter.pointers])
    broken = make_row(replace(question, state=replace(question.state, meters=(*others, mirrored))))
    with pytest.raises(AssertionError, match=r"< 0\.08"):
        check_meters(Picture(broken), trace_of(question))
