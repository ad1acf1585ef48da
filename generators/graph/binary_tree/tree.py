"""Binary trees. A node's slot is its place in a heap: the root is 1, and the children of `s` are `2s` and `2s + 1`."""

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from trace_tasks_core import Stream

NAMES = "ABCDEFGHJKLMNPQRSTUVWXYZ"


@dataclass(frozen=True)
class Tree:
    """`marked` holds the slots that the prompt names, and `key` the key that it inserts."""

    slots: tuple[int, ...]
    names: tuple[str, ...]
    marked: tuple[int, ...] = ()
    key: int | None = None

    def named(self, slots: Iterable[int]) -> list[str]:
        """What is written on these nodes."""
        return [self.names[self.slots.index(slot)] for slot in slots]

    def ids(self, slots: Iterable[int]) -> list[str]:
        """The nodes as a proof names them."""
        return [f"node_{name}" for name in self.named(slots)]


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


def grow(rng: Stream, count: int, height: int, first: Sequence[int] = (1, 2, 3), closed: int = 0) -> tuple[int, ...]:
    """Add random nodes to the first ones, one word each, and none below `closed`. Higher places are likelier."""
    slots = list(first)
    free = sorted(child for slot in slots if slot != closed for child in (2 * slot, 2 * slot + 1) if child not in slots)
    while len(slots) < count:
        share = rng.uniform()
        slots.append(slot := free.pop(int(share * (1 + share) / 2 * len(free))))
        for child in (2 * slot, 2 * slot + 1) if depth(slot) < height else ():
            insort(free, child)
    return tuple(slots)


def traded(names: Sequence[str], slots: Sequence[int], wanted: dict[int, str]) -> tuple[str, ...]:
    """The names, with just enough of them swapped that these slots carry these names."""
    order = list(names)
    for slot, name in wanted.items():
        node, holder = slots.index(slot), order.index(name)
        order[holder], order[node] = order[node], name
    return tuple(order)
