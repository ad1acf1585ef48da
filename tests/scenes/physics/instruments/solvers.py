"""Readings by interpolation in exact fractions, and by laying a vernier's ticks against the main scale's."""

from fractions import Fraction


def multimeter_reading(dial, tick):
    setting = dial["settings"][dial["chosen"]]
    (scale,) = [scale for scale in dial["scales"] if scale["name"] == setting["scale"]]
    values = [Fraction(0)]
    for numeral, divisions in zip(scale["numerals"][1:], scale["divisions"], strict=True):
        low = values[-1]
        values += [low + (Fraction(numeral) - low) * (step + 1) / divisions for step in range(divisions)]
    assert values[tick] not in scale["numerals"]
    return values[tick] * Fraction(str(setting["number"])) / (1 if scale["name"] == "Ω" else values[-1])


def meter_reading(trace, query):
    assert trace["first_tick"] < trace["needle_tick"] < trace["last_tick"]
    if trace["multimeter"]:
        reading = multimeter_reading(trace["multimeter"], trace["needle_tick"])
        assert (100 * reading).denominator == 1
        return float(reading), {"needle_tip": "needle_tip", "range": "range"}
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


def liquid_volume(trace, query):
    volume, (label,) = poured_volume(trace, query)
    return volume, label


def vernier_reading(trace, view):
    main, divisions = Fraction(trace["main_hundredths"], 100), trace["vernier_divisions"]
    zero = (Fraction(trace[f"{view}_tenths"], 10) + Fraction(trace[f"{view}_hundredths"], 100)) / main
    ticks = [zero + tick * Fraction(divisions - 1, divisions) for tick in range(divisions + 1)]
    (aligned,) = [tick for tick, position in enumerate(ticks) if position.denominator == 1]
    return main * (zero // 1 + Fraction(aligned, divisions))


def caliper_reading(trace, query):
    length, views = vernier_reading(trace, "shown"), ["measuring"]
    if trace["closed_tenths"] is not None:
        length -= vernier_reading(trace, "closed")
        views.append("closed")
    return float(length), [f"{view}.{tick}" for view in views for tick in ("zero", "aligned")]
