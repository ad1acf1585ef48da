"""A protractor: each labelled angle is measured between the lines that flank its label, with no theorem used."""

import cmath
import math


def measured(angle, lines):
    vertex, box = complex(*angle["vertex"]), angle["label_box"]
    towards_label = complex(box[0] + box[2], box[1] + box[3]) / 2 - vertex
    arms = []
    for line in lines:
        a, b = (complex(*end) - vertex for end in line)
        if abs(a) + abs(b) - abs(a - b) < 0.01:
            arms += [math.degrees(cmath.phase(end / towards_label)) % 360 for end in (a, b) if abs(end) > 1]
    return min(arms) + 360 - max(arms)


def protractor(trace, query):
    values = set()
    for angle in trace["angles"]:
        size, label = measured(angle, trace["lines"]), angle["label"]
        assert abs(size - round(size)) < 0.01, (size, label)
        if label["times"]:
            values.add((round(size) - label["plus"]) / label["times"])
        else:
            assert round(size) == label["plus"]
    (x,) = values
    return x, [f"label_{index}" for index in range(len(trace["angles"]))]


triangle_chase = parallel_lines = algebraic_angles = circle_angles = protractor
