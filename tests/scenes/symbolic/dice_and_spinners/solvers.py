"""Totals by NumPy, and probabilities by listing every equally likely outcome or multiplying polynomials."""

from fractions import Fraction
from string import ascii_uppercase

import numpy as np

NUMBERS = 30


def top_face(trace, query):
    (at,) = [at for at, die in enumerate(trace["dice"]) if die["colour"] == trace["asked_colour"]]
    return trace["dice"][at]["pips"], f"die_{at}"


def filtered_pip_total(trace, query):
    pips = np.array([die["pips"] for die in trace["dice"]])
    colours = np.array([die["colour"] for die in trace["dice"]])
    chosen = (colours == trace["asked_colour"]) & (pips % 2 == {"even_faces": 0, "odd_faces": 1}[query])
    return pips[chosen].sum(), [f"die_{at}" for at in np.flatnonzero(chosen)]


def extreme_tray(trace, query):
    totals = np.array([np.sum(tray) for tray in trace["trays"]])
    (at,) = np.flatnonzero(totals == {"highest": totals.max(), "lowest": totals.min()}[query])
    return ascii_uppercase[at], f"option_{ascii_uppercase[at]}"


def spinner_probability(trace, query):
    sectors = trace["sectors"]
    coloured = {at for at, sector in enumerate(sectors) if sector["colour"] == trace["asked_colour"]}
    large = {at for at, sector in enumerate(sectors) if sector["number"] > trace["threshold"]}
    event = {"color_and_number": coloured & large, "color_or_number": coloured | large}[query]
    stops = [at for at, sector in enumerate(sectors) for _ in range(sector["steps"])]
    return Fraction(sum(at in event for at in stops), len(stops)), [f"sector_{at}" for at in event]


def joint_probability(trace, query):
    target = trace["target"]
    left, right = (np.bincount(trace[side], trace[f"{side}_steps"] or None, NUMBERS) for side in ("left", "right"))
    if query == "sum":
        ways = np.convolve(left, right)[target]
    else:
        ways = np.correlate(left, right, "full")[[NUMBERS - 1 - target, NUMBERS - 1 + target]].sum()
    proof = [
        f"{side}_{at}"
        for side, other in (("left", "right"), ("right", "left"))
        for at, number in enumerate(trace[side])
        if set(trace[other]) & ({target - number} if query == "sum" else {number - target, number + target})
    ]
    return Fraction(int(ways), int(left.sum() * right.sum())), proof
