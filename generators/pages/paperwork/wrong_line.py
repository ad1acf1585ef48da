from math import lcm

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, mention, only, tied_best

from .ledger import Line, Receipt, money
from .receipt import BILLS, ReceiptTask, priced, shop

_DOLLAR, _DIME = 100, 10
_SHARE_IN_CENTS = 0.45
_SHARE_OF_ROUND_PRICES = 0.2


def _printed(rng: Stream, item: str, quantities: tuple[int, int], grain: int) -> tuple[Line, Line]:
    """A line, and the same line with a wrong amount. No one kind of check finds most such errors."""
    line = priced(rng, item, "", quantities, _DOLLAR if rng.chance(_SHARE_OF_ROUND_PRICES) else grain)
    one_unit, in_cents, too_little = rng.chance(), rng.chance(_SHARE_IN_CENTS), rng.chance()
    if one_unit:  # or the wrong amount would be the one that its price does not divide
        error = line.price
    elif in_cents and _DOLLAR % line.quantity:  # or it would be the one that its quantity does not divide
        error = lcm(max(grain, _DIME), line.quantity)
    else:
        error = _DOLLAR
    return line, line._replace(amount=line.amount - error if too_little else line.amount + error)


def _tallied(rng: Stream, item: str, quantities: tuple[int, int], grain: int) -> tuple[Line, Line]:
    """A line, and the same line with one stroke more or fewer. Nothing that is printed tells them apart."""
    fewest, most = quantities
    billed = rng.integer(fewest, most)
    miscount = rng.pick([count for count in (billed - 1, billed + 1) if fewest <= count <= most])
    # Either the amount's cents, or its being a multiple of the tally, are right for the miscount too.
    step = rng.pick((_DOLLAR, lcm(miscount, grain)))
    price = rng.pick([price for price in range(step, 10 * _DOLLAR, step) if price >= _DOLLAR])
    line = Line(item, "", billed, price, billed * price)
    return line, line._replace(quantity=miscount)


def _error(line: Line) -> int:
    return abs(line.amount - line.quantity * line.price)


class PagesWrongLineTask(ReceiptTask):
    """Name the item on a receipt whose amount is not its quantity times its price."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("formula_evaluation", "comparison")
    levels = BILLS | Levels(
        lines=(4, 6, 8, 12, 16, 22, 24, 26, 34, 46),
        least_quantity=(2, 2, 3, 4, 7, 9, 6, 5, 7, 10),
        greatest_quantity=(4, 6, 8, 12, 16, 19, 19, 10, 13, 17),
        grain=(50, 25, 5, 1, 1, 1, 1, 1, 1, 1),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Receipt:
        rng, sizes = draws.answer, draws.level
        quantities = sizes.least_quantity, sizes.greatest_quantity
        trade, stock = shop(draws)
        items = draws.setup.sample([item for items in stock.values() for item in items], sizes.lines)
        make = _printed if sizes.tally == "none" else _tallied
        pairs = [make(rng, item, quantities, sizes.grain) for item in items]
        wrong = items.index(draws.aim(items))
        voids = rng.sample([index for index in range(len(items)) if index != wrong], sizes.voids)
        lines = (
            faulty._replace(void=index != wrong) if index in (wrong, *voids) else right
            for index, (right, faulty) in enumerate(pairs)
        )
        return Receipt(tuple(lines), trade=trade, tally=sizes.tally)

    def solve(self, state: Receipt, query: str) -> Solution:
        standing = {index: line for index, line in enumerate(state.lines) if not line.void}
        index, line = only((index, line) for index, line in standing.items() if _error(line))
        voids = [mention(line.item, f"amount_{index}") for index, line in enumerate(state.lines) if line.void]
        steps = [f"A cross voids {listing(voids)}."] if voids else []
        products = (
            f"{other.item} {other.quantity} × {money(other.price)} = {money(other.quantity * other.price)}"
            for other in standing.values()
        )
        counted = "Counting each tally and multiplying" if state.tallied else "Multiplying"
        steps.append(f"{counted} gives {listing(products)}.")
        steps.append(
            f"Each agrees with its printed amount, except that {line.item} is charged "
            f"{mention(money(line.amount), f'amount_{index}')} instead of {money(line.quantity * line.price)}."
        )
        return Solution(line.item, f"amount_{index}", steps)

    def prompt_notes(self, state: Receipt) -> list[str]:
        return super().prompt_notes(state) + ["one_wrong"] * (not state.has_voids)

    def partial(self, state: Receipt, query: str) -> Guesses:
        lines = [line for line in state.lines if not line.void]
        items = [line.item for line in lines]
        guesses = {
            "prices unread": [line.item for line in lines if line.amount % line.quantity],
            "cents only": [line.item for line in lines if _error(line) % 100],
            "estimate within a tenth": [line.item for line in lines if 10 * _error(line) > line.amount],
            "cents of the prices unread": [
                line.item for line in lines if line.amount // (100 * line.quantity) != line.price // 100
            ],
            "quantities unread": [line.item for line in lines if line.amount % line.price],
            "largest amount": tied_best(items, (line.amount for line in lines)),
        }
        if state.has_voids:
            guesses["crosses ignored"] = [line.item for line in state.lines if _error(line)]
        return guesses
