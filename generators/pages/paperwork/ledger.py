"""What a receipt says. Money is in cents."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

Tally = Literal["none", "fives", "loose"]


class Line(NamedTuple):
    """`amount` is as charged. `discount` is taken off it on the line below. A `void` line is crossed in the margin."""

    item: str
    code: str
    quantity: int
    price: int
    amount: int
    discount: int = 0
    void: bool = False


class Department(NamedTuple):
    code: str
    name: str


@dataclass(frozen=True)
class Receipt:
    """`key` explains the lines' codes, if they have any. The prompt names `department`, or `item`.

    One from a `trade` is a full bill, with a date and tax. Its quantities may be a `tally` of pen strokes, and its
    amounts may be left for the reader to work out.
    """

    lines: tuple[Line, ...]
    key: tuple[Department, ...] = ()
    department: str = ""
    item: str = ""
    trade: str = ""
    tally: Tally = "none"
    shows_amounts: bool = True

    @property
    def tallied(self) -> bool:
        return self.tally != "none"

    @property
    def has_voids(self) -> bool:
        return any(line.void for line in self.lines)


def money(cents: int) -> str:
    """Such as `12.05`."""
    return f"{cents // 100}.{cents % 100:02}"


def charged(lines: Iterable[Line]) -> int:
    """What the lines that are not void come to, less their discounts."""
    return sum(line.amount - line.discount for line in lines if not line.void)
