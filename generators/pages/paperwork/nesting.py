"""Settings that are nested under others, with a switch for each of several profiles."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from trace_tasks_core import Draws, Stream, require

from .settings import SECTIONS, Section, Settings, Switch

_PROFILES = (
    ("Home", "Work", "Car", "Guest", "Kids"),
    ("Phone", "Watch", "Desk", "TV", "Car"),
    ("Owner", "Admin", "Staff", "Temp", "Guest"),
)
_OCCASIONS = (
    "On battery", "When locked", "At night", "On weekends", "If charging", "In meetings", "On Wi-Fi", "When abroad",
    "At startup", "When idle", "When docked", "On holidays", "In the day", "When shared",
)  # fmt: skip
_MOST_FEATURES = 6
_PARENT_ON = 0.7
_LEAST_SPREAD = 6
# Of a hundred switches in the named sections, how many may count. Overridden ones count for neither query.
_PERCENT_COUNTED = {"on": (26, 46), "off": (16, 36)}

Outline = list[tuple[str, int]]
"""A section's settings, each with its depth."""


def _outline(rng: Stream, title: str, size: int, deepest: int) -> Outline:
    depths = [0]
    while len(depths) < size:
        last = depths[-1]
        child, sibling, uncle = last + 1, last, last - 1
        depths.append(min(deepest, rng.pick((child, child, sibling, uncle, 0)) if last else child))
    require(depths.count(0) <= _MOST_FEATURES)
    features, occasions = rng.deal(SECTIONS[title]), rng.deal(_OCCASIONS)
    return [(next(occasions if depth else features), depth) for depth in depths]


def _outlines(rng: Stream, count: int, size: int, deepest: int) -> dict[str, Outline]:
    return {title: _outline(rng, title, size, deepest) for title in rng.sample(tuple(SECTIONS), count)}


def with_parents(switches: Sequence[Switch]) -> Iterator[tuple[Switch, tuple[Switch, ...]]]:
    """Each switch, with those that it is nested under in its own column, from the outermost."""
    chains: dict[str, tuple[Switch, ...]] = {}
    for switch in switches:
        parents = chains.get(switch.profile, ())[: switch.depth]
        chains[switch.profile] = (*parents, switch)
        yield switch, parents


def all_on(switches: Sequence[Switch]) -> bool:
    """Whether these parents let a switch count."""
    return all(switch.on for switch in switches)


def _thrown(rng: Stream, outline: Outline, profiles: Sequence[str], parents: set[str]) -> list[Switch]:
    return [
        Switch(label, rng.chance(_PARENT_ON if label in parents else 0.5), depth, profile)
        for label, depth in outline
        for profile in profiles
    ]


def _parents(outline: Outline) -> set[str]:
    return {label for (label, depth), (_, below) in pairwise(outline) if below > depth}


def sample_nested(draws: Draws, query: str) -> Settings:
    """Switches are thrown at random. Then some with nothing under them are flipped, until the count is the aim."""
    rng, sizes, sought = draws.answer, draws.level, query == "on"
    outlines = draws.once(_outlines, sizes.sections, sizes.settings, sizes.depth)
    named = draws.setup.sample(tuple(outlines), sizes.named_sections)
    profiles = draws.setup.pick(_PROFILES)[: sizes.profiles]
    low, high = (len(named) * sizes.settings * len(profiles) * percent // 100 for percent in _PERCENT_COUNTED[query])
    short = draws.aim(range(low, max(high, low + _LEAST_SPREAD) + 1))
    parents = {title: _parents(outline) for title, outline in outlines.items()}
    switches = {title: _thrown(rng, outline, profiles, parents[title]) for title, outline in outlines.items()}
    leaves = []
    for title in named:
        for index, (switch, above) in enumerate(with_parents(switches[title])):
            if all_on(above):
                short -= switch.on == sought
                leaves += [(title, index)] * (switch.label not in parents[title])
    result = sought == (short > 0)
    flippable = [(title, index) for title, index in rng.shuffled(leaves) if switches[title][index].on != result]
    require(abs(short) < len(flippable))
    for title, index in flippable[: abs(short)]:
        switches[title][index] = switches[title][index]._replace(on=result)
    sections = tuple(Section(title, tuple(own)) for title, own in switches.items())
    return Settings(sections, tuple(named), profiles, sizes.knob_only)
