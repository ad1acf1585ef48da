"""What the tasks on a shop's receipt share. Money is in cents."""

from trace_tasks_core import Draws, Levels, Stream, Task, listing
from trace_tasks_core.draw import Canvas, Look

from .bill import draw_bill
from .ledger import Department, Line, Receipt, money
from .scene import PAPERWORK
from .slip import MOST_LINES, draw_slip
from .stock import GOODS, TRADES, Stock

__all__ = ["BILLS", "GOODS", "Department", "Line", "Receipt", "ReceiptTask", "money", "priced", "shop"]

BILLS = Levels(
    full_bill=(False,) * 5 + (True,) * 5,
    tally=("none",) * 6 + ("fives",) + ("loose",) * 3,
    voids=(0, 0, 0, 0, 0, 3, 4, 4, 5, 5),
)


def priced(rng: Stream, item: str, code: str, quantities: tuple[int, int], grain: int) -> Line:
    """A correct line, with a price under ten that is a multiple of the grain."""
    quantity, price = rng.integer(*quantities), rng.pick(range(100, 1000, grain))
    return Line(item, code, quantity, price, quantity * price)


def shop(draws: Draws) -> tuple[str, Stock]:
    """A trade and its stock. There is no trade if the level's receipt is a short slip."""
    level = draws.level
    if level.full_bill or level.voids or level.tally != "none" or level.lines > MOST_LINES:
        return draws.setup.pick(list(TRADES.items()))
    return "", GOODS


class ReceiptTask(Task[Receipt]):
    scene = PAPERWORK

    def meaning(self, state: Receipt) -> object:
        codes = [code for code, name in state.key if name == state.department]
        lines = [(line.quantity, line.price, line.amount, line.discount, line.code in codes) for line in state.lines]
        voids = [index for index, line in enumerate(state.lines) if line.void]
        return (lines, voids) if voids else lines

    def draw(self, state: Receipt, look: Look) -> Canvas:
        return draw_bill(state, look) if state.trade else draw_slip(state, look)

    def prompt_notes(self, state: Receipt) -> list[str]:
        return [state.tally] * state.tallied + ["voids"] * state.has_voids

    def in_words(self, state: Receipt) -> str:
        said = ["A bill with these lines, in order:", *(_line_in_words(state, line) for line in state.lines)]
        if state.key:
            said.append(f"Its key reads {listing(f'{code} = {name}' for code, name in state.key)}.")
        return "\n".join(said)


def _line_in_words(state: Receipt, line: Line) -> str:
    parts = [f"department {line.code}"] if line.code else []
    parts.append(f"a tally of {line.quantity}" if state.tallied else f"quantity {line.quantity}")
    parts.append(f"price {money(line.price)}")
    if state.shows_amounts:
        parts.append(f"amount {money(line.amount)}")
    if line.discount:
        parts.append(f"a discount of {money(line.discount)} below it")
    if line.void:
        parts.append("a cross in the margin")
    return f"{line.item}: {', '.join(parts)}."
