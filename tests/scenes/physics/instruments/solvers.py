"""Readings by interpolation in exact fractions, and by laying a vernier's ticks against the main scale's."""

from fractions import Fraction


def meter_reading(trace, query):
    assert trace["first_tick"] < trace["needle_tick"] < trace["last_tick"]
    if trace["switch_ranges"]:
        assert trace["switch_ranges"].count(trace["full_scale"]) == 1
    else:
        assert trace["printed_range"] == trace["full_scale"]
    reading = Fraction(str(trace["full_scale"])) * Fraction(trace["needle_tick"], trace["last_tick"])
    assert (100 * reading).denominator == 1
    return float(reading), {"needle_tip": "needle_tip", "range": "range"}


def poured_volume(trace, query):
    cylinders = {cylinder["label"]: cylinder for cylinder in trace["cylinders"]}
    poured = [cylinders[label] for label in trace["poured_labels"]]
    total = sum(Fraction(cylinder["filled"], cylinder["divisions"]) * cylinder["capacity_ml"] for cylinder in poured)
    assert (100 * total).denominator == 1
    return float(total), trace["poured_labels"]


def vernier_reading(tenths, divisions):
    ticks = [Fraction(tenths, 10) + tick * Fraction(divisions - 1, divisions) for tick in range(divisions + 1)]
    (aligned,) = [tick for tick, position in enumerate(ticks) if position.denominator == 1]
    return ticks[0] // 1 + Fraction(aligned, divisions)


def caliper_reading(trace, query):
    length, views = vernier_reading(trace["shown_tenths"], trace["vernier_divisions"]), ["measuring"]
    if trace["closed_tenths"] is not None:
        length -= vernier_reading(trace["closed_tenths"], trace["vernier_divisions"])
        views.append("closed")
    return float(length), [f"{view}.{tick}" for view in views for tick in ("zero", "aligned")]
