"""Reasoning in a figure with named parts: each label or mark links two of them, and just one loop of links closes.

A line's slant repeats after 180 degrees. So does half the bearing of a point on a circle, which therefore acts as one.
"""

from collections import Counter
from typing import NamedTuple

from trace_tasks_core import Solution, counted, mention

from .diagram import Diagram, Link

Loop = list[tuple[Link, int]]
"""Links in order, each with 1 if the loop takes it from its first part to its second, or else -1."""


class Rule(NamedTuple):
    """A link turns the slant by `offset + halves * size / 2`, where its label has that size."""

    offset: int
    halves: int
    words: str

    def turn(self, size: int) -> int:
        return self.offset + self.halves * size // 2

    def size(self, turn: int) -> int:
        return 2 * (turn - self.offset) // self.halves


RULES = {
    "angle": Rule(0, 2, "{label} clockwise from {first} to {second}"),
    "parallel": Rule(0, 0, "matching arrowheads on {first} and {second}"),
    "right": Rule(90, 0, "a right angle between {first} and {second}"),
    "equal_base": Rule(0, 2, "a base angle clockwise from {first} to {second}, in the isosceles triangle {at}"),
    "under_apex": Rule(90, -1, "a base angle clockwise from {first} to {second}, in the isosceles triangle {at}"),
    "inscribed": Rule(0, 2, "{label} at {at}, inscribed on the clockwise arc {first}{second}"),
    "central": Rule(0, 1, "{label} at the center, on the clockwise arc {first}{second}"),
    "tangent": Rule(0, 2, "{label} between the tangent at {at} and a chord, around the clockwise arc {first}{second}"),
    "radius": Rule(90, -2, "{label} between the radius to {at} and the chord of the clockwise arc {first}{second}"),
}
FROM_TICKS = ("equal_base", "under_apex")
"""Links that borrow the label of another corner of their triangle."""


def closed_loop(diagram: Diagram) -> Loop:
    """What is left when all dead ends are cut off. It starts with the first label that holds x."""
    links = list(diagram.links)
    while True:
        ends = Counter(name for link in links for name in (link.first, link.second))
        kept = [link for link in links if ends[link.first] > 1 and ends[link.second] > 1]
        if len(kept) == len(links):
            break
        links = kept
    loop: Loop = []
    link = next(link for link in links if link.label is not None and diagram.angles[link.label].label.times)
    here = link.second
    while links:
        link = next(other for other in (links if loop else [link]) if here in (other.first, other.second))
        links.remove(link)
        loop.append((link, 1 if here == link.first else -1))
        here = link.second if here == link.first else link.first
    return loop


def turn_of(diagram: Diagram, link: Link) -> int:
    """The clockwise turn that a link with a known size makes."""
    return RULES[link.kind].turn(0 if link.label is None else diagram.angles[link.label].label.plus)


def spoken(diagram: Diagram, link: Link, *, placed: bool = True) -> str:
    """A link in words. If `placed`, they mention its label."""
    label = "" if link.label is None else diagram.angles[link.label].label.text
    label = mention(label, f"label_{link.label}") if placed else label
    return RULES[link.kind].words.format(label=label, first=link.first, second=link.second, at=link.at)


def spare_remark(diagram: Diagram, loop: Loop) -> str:
    """Why the other labels are left out, with the one that is likeliest to mislead."""
    used = {link.label for link, _ in loop}
    parts = {name for link, _ in loop for name in (link.first, link.second)}
    spare = [link for link in diagram.links if link.label not in {*used, None} and link.kind not in FROM_TICKS]
    rival = max(spare, key=lambda link: link.first in parts or link.second in parts)
    return f"That leaves {counted(len(spare), 'label')} on dead ends, such as {spoken(diagram, rival)}."


def strand_remark(diagram: Diagram) -> list[str]:
    """How the lines of a bundle are named, if there are bundles."""
    if diagram.fan:
        order = "clockwise"
    elif diagram.names[0].text.isupper():  # a corner of a triangle
        order = "from the outside in"
    else:
        order = "from the left, seen from their letter"
    return [f"Lines that run side by side share a name. Number them {order}."] * (diagram.strands > 1)


def chased(diagram: Diagram) -> Solution:
    """Go from one arm of x to the other by the only way there is."""
    loop = closed_loop(diagram)
    asked, scale = loop[0][0], 2 if diagram.circle_radius else 1
    measure = "position" if diagram.circle_radius else "slant"
    steps = [
        *strand_remark(diagram),
        f"The unknown is {spoken(diagram, asked)}.",
        f"Give {asked.first} a {measure} of 0°, and count clockwise, dropping multiples of {180 * scale}°.",
    ]
    slant = 0
    for link, sign in loop[1:]:
        turn = turn_of(diagram, link)
        slant = (slant + sign * turn) % 180
        change = f"{'adds' if sign > 0 else 'takes off'} {turn * scale}°" if turn else "changes nothing"
        reached = link.second if sign > 0 else link.first
        steps.append(f"Next, {_reason(diagram, link)}, which {change}: {reached} is at {slant * scale}°.")
    ending = f"x is half of that arc of {2 * slant}°" if diagram.circle_radius else f"x is the turn from 0° to {slant}°"
    steps += [spare_remark(diagram, loop), f"So {ending}."]
    labels = dict.fromkeys(f"label_{link.label}" for link, _ in loop if link.label is not None)
    return Solution(slant, list(labels), steps)


def _reason(diagram: Diagram, link: Link) -> str:
    if link.kind not in FROM_TICKS or link.label is None:
        return f"there {'are' if link.kind == 'parallel' else 'is'} {spoken(diagram, link)}"
    given = mention(diagram.angles[link.label].label.text, f"label_{link.label}")
    corner = "apex" if link.kind == "under_apex" else "other base angle"
    return f"there is {spoken(diagram, link)}, whose {corner} is {given}"


def linked_words(diagram: Diagram) -> list[str]:
    """Every label and mark, in the order of the page."""
    names = ", ".join(name.text for name in diagram.names)
    if diagram.fan:
        lines = [f"Lines or rays meet at one point. In clockwise order they are {names}."]
    elif diagram.circle_radius:
        lines = [f"Points lie on a circle. In clockwise order they are {names}."]
    else:
        lines = ["Straight lines cross. A line has a small letter, and a side of a triangle its corners' capitals."]
    lines += strand_remark(diagram)
    for link in diagram.links:
        if link.kind in FROM_TICKS:
            left, apex, right = list(link.at[:3])
            lines.append(f"Ticks show that the triangle {link.at} has equal sides from {apex} to {left} and {right}.")
        else:
            lines.append(f"Marked: {spoken(diagram, link, placed=False)}.")
    return lines
