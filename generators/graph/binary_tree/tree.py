"""Binary trees. A node's slot is its place in a heap: the root is 1, and the children of `s` are `2s` and `2s + 1`."""

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from trace_tasks_core import Draws, Levels, Stream, require
from trace_tasks_core.draw.node_names import NamedNodes, renamed

NAMES = "ABCDEFGHJKLMNPQRSTUVWXYZ"
_PAIRS = tuple(first + second for second in "CGLRTVX" for first in "BDFKNP")
SIDES = ("left", "right")

WIRING = Levels(
    wiring=("tidy",) * 5 + ("straight", "straight", "routed", "routed", "wavy"),
    bends=(0, 0, 0, 0, 0, 0, 0, 0, 4, 8),
)
# For each wiring: the most nodes, and the greatest height, that its drawing has room for.
_ROOM = {"tidy": (24, 5), "straight": (25, 7), "routed": (34, 12), "wavy": (34, 12)}


@dataclass(frozen=True)
class Tree(NamedNodes):
    """`marked` holds the slots that the prompt names, and `key` the key that it inserts.

    Unless the tree is `tidy`, its branches cross: they are `straight`, or `routed` or `wavy` with at least so many
    `bends`.
    """

    slots: tuple[int, ...]
    names: tuple[str, ...]
    marked: tuple[int, ...] = ()
    key: int | None = None
    wiring: Literal["tidy", "straight", "routed", "wavy"] = "tidy"
    bends: int = 0

    @property
    def scattered(self) -> bool:
        """Whether a child may stand anywhere, with an arrow that leads to it."""
        return self.wiring in ("routed", "wavy")

    def name(self, slot: int) -> str:
        """What is written on this node."""
        return self.names[self.slots.index(slot)]

    def named(self, slots: Iterable[int]) -> list[str]:
        """What is written on these nodes."""
        return [self.name(slot) for slot in slots]

    def ids(self, slots: Iterable[int]) -> list[str]:
        """The nodes as a proof names them."""
        return [f"node_{name}" for name in self.named(slots)]


def is_tidy(draws: Draws) -> bool:
    """Whether this level's trees are drawn in rows, without crossings."""
    return bool(draws.level.wiring == "tidy")


def wired(draws: Draws, tree: Tree) -> Tree:
    """The tree, to be drawn as this level's are. One that could not be is turned down."""
    most_nodes, greatest_height = _ROOM[draws.level.wiring]
    require(len(tree.slots) <= most_nodes and depth(max(tree.slots)) <= greatest_height)
    return replace(tree, wiring=draws.level.wiring, bends=draws.level.bends)


def labels(count: int) -> Sequence[str]:
    """Enough names for so many nodes: letters, or else pairs of them."""
    return NAMES if count <= len(NAMES) else _PAIRS


def depth(slot: int) -> int:
    """The edges between a node and the root."""
    return slot.bit_length() - 1


def lineage(slot: int) -> list[int]:
    """The node, its parent, and so on up to the root."""
    return [slot >> step for step in range(slot.bit_length())]


def children(slots: Sequence[int], slot: int) -> list[int]:
    """The node's children, the left one first."""
    return [child for child in (2 * slot, 2 * slot + 1) if child in slots]


def walk(slots: Sequence[int], order: str, root: int = 1) -> list[int]:
    """The subtree's nodes in `preorder`, `inorder` or `postorder`."""
    if root not in slots:
        return []
    left, right = walk(slots, order, 2 * root), walk(slots, order, 2 * root + 1)
    if order == "inorder":
        return [*left, root, *right]
    return [root, *left, *right] if order == "preorder" else [*left, *right, root]


def columns(slots: Sequence[int], root: int = 1) -> dict[int, int]:
    """Each node's column, counted from the root's. Two subtrees stand as close as their outlines allow."""
    if root not in slots:
        return {}
    left, right = columns(slots, 2 * root), columns(slots, 2 * root + 1)
    # A branch spans two rows, so neighbouring rows must keep clear of each other too.
    overlaps = [left[a] - right[b] for a in left for b in right if abs(depth(a) - depth(b)) < 2]
    shift = (max(overlaps, default=0) + 3) // 2
    return {root: 0} | {a: x - shift for a, x in left.items()} | {b: x + shift for b, x in right.items()}


def grow(
    rng: Stream, count: int, height: int, first: Sequence[int] = (1, 2, 3), closed: int = 0, *, deep: bool = False
) -> tuple[int, ...]:
    """Add random nodes to the first ones, one word each, and none below `closed`.

    Higher places are likelier, or lower ones if the tree is to be `deep`, which also makes it lopsided.
    """
    slots = list(first)
    free = sorted(child for slot in slots if slot != closed for child in (2 * slot, 2 * slot + 1) if child not in slots)
    while len(slots) < count:
        require(free)
        share = rng.uniform()
        skewed = share * (3 - share) / 2 if deep else share * (1 + share) / 2
        slots.append(slot := free.pop(int(skewed * len(free))))
        for child in (2 * slot, 2 * slot + 1) if depth(slot) < height else ():
            insort(free, child)
    return tuple(slots)


def hung(shape: Iterable[int], root: int) -> list[int]:
    """The slots of a tree that is hung in another, with its root at this slot."""
    return [slot + (root - 1 << depth(slot)) for slot in shape]


def traded(names: Sequence[str], slots: Sequence[int], wanted: dict[int, str]) -> tuple[str, ...]:
    """The names, with just enough of them swapped that these slots carry these names."""
    return renamed(names, {slots.index(slot): name for slot, name in wanted.items()})
