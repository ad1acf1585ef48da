"""Where a picture is set, and the kinds and colours of things that it is cast with."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from trace_tasks_core.draw import Colour, rgb
from trace_tasks_core.draw.backdrops import HORIZON, SEABED
from trace_tasks_core.draw.pictogram_set import pictogram
from trace_tasks_core.seeding import Stream

NATURAL = "natural"
TINTS = {
    "red": rgb("#f2474f"),
    "orange": rgb("#ff9630"),
    "yellow": rgb("#ffd83d"),
    "green": rgb("#45c46a"),
    "blue": rgb("#3b9cf2"),
    "purple": rgb("#a765e8"),
    "pink": rgb("#ff9ccb"),
    "brown": rgb("#96623c"),
    "white": rgb("#f4f1ec"),
}
_LEAST_COLOUR_GAP = 105  # between two colours of one kind, in RGB
_BRIGHT = "red orange yellow green blue purple pink"


class Setting(NamedTuple):
    zones: dict[float, str]
    """The kinds that belong down to each share of the height."""
    tints: str
    colours: int
    """How many colours a kind comes in, its natural one included."""
    upright: bool = False


SETTINGS = {
    "aquarium": Setting({
        SEABED: "fish, tropical fish, pufferfish, dolphin, whale, shark, seal, shrimp, turtle, jellyfish",
        1: "coral, seashell, snail, crab, boot, anchor, lobster, octopus",
    }, _BRIGHT, 3),
    "park": Setting({
        HORIZON: "kite, bee, dove, helicopter, balloon, airplane, butterfly",
        1: "rabbit, squirrel, dog, cat, duck, swan, hedgehog, scooter, tent, deer, horse, rooster, tractor, tree",
    }, "orange yellow brown white", 2, upright=True),
    "space": Setting({
        1: "rocket, comet, planet, flying saucer, satellite, crescent moon, satellite dish, telescope, robot, star",
    }, _BRIGHT, 3),
    "shelves": Setting({
        1: "locomotive, carousel horse, dinosaur, juice box, radio, accordion, saxophone, microscope, roller skate, "
        "high heel, boot, cactus, fire engine, piñata, teddy bear, tractor",
    }, _BRIGHT, 3, upright=True),
    "stickers": Setting({
        1: "dinosaur, parrot, flamingo, cat, whale, giraffe, monkey, snake, squirrel, scooter, helicopter, guitar, "
        "roller skate, truck, kangaroo, caterpillar",
    }, _BRIGHT, 3),
    "picnic": Setting({
        1: "banana, pair of cherries, chili pepper, eggplant, pineapple, avocado, slice of cake, juice box, "
        "pea pod, pear, carrot, candy, ant, lollipop",
    }, "red orange yellow green purple", 2),
}  # fmt: skip

Cast = dict[str, tuple[str, ...]]
"""The kinds of one zone, each with its colours."""


def casts_by_row(rng: Stream, setting: str, rows: int, kinds: int, colours: int) -> list[Cast]:
    """What each row is filled from. The rows of one zone share a cast."""
    zones, tints, _, _ = SETTINGS[setting]
    casts = {}
    for foot, listed in zones.items():
        names = listed.split(", ")
        chosen = rng.sample(names, min(kinds, len(names)))
        casts[foot] = {kind: rng.pick(_colour_sets(kind, tints, colours)) for kind in chosen}
    return [next(cast for foot, cast in casts.items() if row + 0.5 < foot * rows) for row in range(rows)]


@cache
def _colour_sets(kind: str, tints: str, count: int) -> list[tuple[str, ...]]:
    """Each way to give a kind this many plainly different colours, or as many as it can have."""
    if count == 1 or not pictogram(kind).shows_tint:
        return [(NATURAL,)]
    values = {NATURAL: pictogram(kind).colour, **TINTS}
    sets = [(NATURAL, *others) for others in combinations(tints.split(), count - 1)]
    plain = [names for names in sets if all(_apart(values[a], values[b]) for a, b in combinations(names, 2))]
    return plain or _colour_sets(kind, tints, count - 1)


def _apart(first: Colour, second: Colour) -> bool:
    return sum((a - b) * (a - b) for a, b in zip(first, second, strict=True)) >= _LEAST_COLOUR_GAP * _LEAST_COLOUR_GAP
