"""An arm is a chain of cubes. Its limbs' lengths and twists say all about it that no turn changes."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import combinations, groupby
from typing import Any, NamedTuple, TypeVar

from trace_tasks_core import Reject, Stream, listing, require
from trace_tasks_core.draw.voxels import UNTURNED, Cell, Cells, Face, Turn, across, between, is_loose, opposite, span

ZIGZAG, RIGHT, HOOK, LEFT = range(4)
TWIST_NAMES = ("zigzag", "right-handed", "hook", "left-handed")
TWISTS_EXPLAINED = (
    "Three limbs in a row make a flat zigzag, a flat hook, or a twist that is right-handed or left-handed like a screw."
)

_STEPS_A_LIMB = (1, 2, 2, 2, 3, 3)
_LONGEST_LIMB = 3
_LIKELY_TWISTS = (RIGHT, LEFT) * 3 + (ZIGZAG, HOOK)
_WIDEST = 7
_DRAWS, _EDITS = 40, 90

T = TypeVar("T", bound=Hashable)


class Arm(NamedTuple):
    """How many steps each limb takes, and the twist of each three limbs in a row."""

    steps: tuple[int, ...]
    twists: tuple[int, ...]

    @property
    def backwards(self) -> "Arm":
        """The same arm, read from its other end."""
        return Arm(self.steps[::-1], self.twists[::-1])

    @property
    def mirrored(self) -> "Arm":
        return Arm(self.steps, tuple([-twist % len(TWIST_NAMES) for twist in self.twists]))

    @property
    def shape(self) -> tuple[tuple[int, ...], ...]:
        """Equal for two arms just if a turn makes them alike."""
        return tuple(min(self, self.backwards))

    @property
    def either_hand(self) -> tuple[tuple[int, ...], ...]:
        return min(self.shape, self.mirrored.shape)

    @property
    def handed(self) -> bool:
        return self.shape != self.mirrored.shape

    def cells(self, start: Turn = UNTURNED) -> Cells:
        """Its cubes from end to end. The first two limbs run along the x and y of `start`."""
        x = y = z = 0
        cells = [(x, y, z)]
        for (dx, dy, dz), steps in zip(_ways(self.twists, start), self.steps, strict=True):
            for _ in range(steps):
                x, y, z = x + dx, y + dy, z + dz
                cells.append((x, y, z))
        return tuple(cells)

    def told(self) -> str:
        lengths = listing(steps + 1 for steps in self.steps)
        twists = listing(TWIST_NAMES[twist] for twist in self.twists)
        return f"limbs of {lengths} cubes (a corner counts in both), which run {twists}"


@lru_cache(maxsize=4096)
def _ways(twists: tuple[int, ...], start: Turn) -> Cells:
    ways = [start.x, start.y]
    for twist in twists:
        before, normal = ways[-2], across(ways[-2], ways[-1])
        ways.append((before, normal, opposite(before), opposite(normal))[twist])
    return tuple(ways)


def limbs_of(cells: Cells) -> list[tuple[Cell, int]]:
    """Each limb's direction, and how many steps it takes."""
    return [(way, len(list(run))) for way, run in groupby(map(between, cells, cells[1:]))]


@lru_cache(maxsize=256)
def arm_of(cells: Cells) -> Arm:
    ways, steps = zip(*limbs_of(cells), strict=True)
    twists = [
        ZIGZAG if c == a else HOOK if c == opposite(a) else RIGHT if c == across(a, b) else LEFT
        for a, b, c in zip(ways, ways[1:], ways[2:], strict=False)
    ]
    return Arm(steps, tuple(twists))


def can_be_built(cells: Cells) -> bool:
    """Whether an arm is compact, and nowhere touches itself."""
    return span(cells) <= _WIDEST and is_loose(cells)


def random_arm(
    rng: Stream,
    limbs: int,
    suits: Callable[[Arm], bool] = bool,
    *,
    even: bool = False,
    lengths: Sequence[int] = _STEPS_A_LIMB,
) -> Arm:
    """An arm with a hand, which no turn maps on itself.

    An `even` one is the same from either end, but for a twist in its middle.
    """
    for _ in range(_DRAWS):
        steps = [rng.pick(lengths) for _ in range(limbs)]
        twists = [rng.pick(_LIKELY_TWISTS) for _ in range(limbs - 2)]
        if even:
            steps = [steps[min(at, limbs - 1 - at)] for at in range(limbs)]
            for at in range(len(twists) // 2 - 1):
                twists[-1 - at] = twists[at]
        arm = Arm(tuple(steps), tuple(twists))
        if arm.handed and arm != arm.backwards and suits(arm) and can_be_built(arm.cells()):
            return arm
    raise Reject


def retwisted(rng: Stream, arm: Arm) -> Arm:
    """With one twist changed, most often to the other hand."""
    twists, at = list(arm.twists), rng.below(len(arm.twists))
    twists[at] = rng.pick([twist for twist in _LIKELY_TWISTS if twist != twists[at]])
    return Arm(arm.steps, tuple(twists))


def resized(rng: Stream, arm: Arm) -> Arm:
    """With one limb a cube longer or shorter."""
    steps, at = list(arm.steps), rng.below(len(arm.steps))
    steps[at] = rng.pick([near for near in (steps[at] - 1, steps[at] + 1) if 1 <= near <= _LONGEST_LIMB])
    return Arm(tuple(steps), arm.twists)


def near_copies(
    rng: Stream, first: T, count: int, edit: Callable[[Stream, T], T], key: Callable[[T], Any],
    belongs: Callable[[list[Any]], bool],
) -> list[T]:  # fmt: skip
    """Things that grow from the first by single edits, in random order.

    Their keys differ, and a thing without one is unfit. Their sorted keys lie in the split.
    """
    stem = key(first)
    if stem is None:
        raise Reject
    found, tried = {stem: first}, {first}
    for _ in range(_EDITS):
        near = edit(rng, rng.pick(list(found.values())))
        name = None if near in tried else key(near)
        tried.add(near)
        if name is None or name in found:
            continue
        for others in combinations(found, count - 1):
            if belongs(sorted([*others, name])):
                return rng.shuffled([near, *(found[other] for other in others)])
        found[name] = near
    raise Reject


def differences(arm: Arm, other: Arm) -> list[str]:
    """How another arm differs from this one, read from the end that suits it best."""
    if len(other.steps) != len(arm.steps):
        return [f"it has {len(other.steps)} limbs and not {len(arm.steps)}"] * len(arm.steps)
    return min((_as_read(arm, reading) for reading in (other, other.backwards)), key=len)


def _as_read(arm: Arm, other: Arm) -> list[str]:
    found = []
    for at, (own, steps) in enumerate(zip(arm.steps, other.steps, strict=True), 1):
        if own != steps:
            found.append(f"limb {at} has {steps + 1} cubes and not {own + 1}")
    for at, (own, twist) in enumerate(zip(arm.twists, other.twists, strict=True), 1):
        if own != twist:
            found.append(f"limbs {at} to {at + 2} run {TWIST_NAMES[twist]} and not {TWIST_NAMES[own]}")
    return found


def from_first_end(cells: Cells) -> Cells:
    """The cubes from the same end, however the arm is turned. Its two ends must differ."""
    arm = arm_of(cells)
    require(arm != arm.backwards)
    return cells if arm < arm.backwards else cells[::-1]


class Address(NamedTuple):
    """A face, as no turn changes it: its cube's place from the first end, and the way it looks beside a limb's."""

    place: int
    limb: int
    along: bool

    def told(self) -> str:
        return f"{'the way' if self.along else 'against the way'} that limb {self.limb} runs"


def addresses(cells: Cells, faces: Sequence[Face]) -> list[Address]:
    """The arm must not be flat, so that some limb runs along each axis."""
    chain = from_first_end(cells)
    looks: dict[Cell, tuple[int, bool]] = {}
    for limb, (way, _) in enumerate(limbs_of(chain), 1):
        looks.setdefault(way, (limb, True))
        looks.setdefault(opposite(way), (limb, False))
    return [Address(chain.index(face.cube) + 1, *looks[face.outwards]) for face in faces]
