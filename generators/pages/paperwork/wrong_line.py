from math import lcm

from trace_tasks_core import Draws, Guesses, Solution, only

from .receipt import GOODS, Receipt, ReceiptTask, money, priced

_ITEMS = tuple(item for items in GOODS.values() for item in items)
# For each level: the lines, the quantities, the grain of the prices, and the sizes of the error.
_LEVELS = (
    (4, (2, 4), 50, (100, 200)),
    (6, (2, 5), 25, (50, 100, 200)),
    (8, (2, 7), 5, (20, 50, 100, 200)),
    (12, (3, 9), 1, (10, 20, 100, 200)),
    (16, (4, 14), 1, (10, 20, 100)),
)


class PagesWrongLineTask(ReceiptTask):
    """Name the item on a receipt whose amount is not its quantity times its price."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("formula_evaluation", "comparison")

    def sample(self, draws: Draws, query: str, level: int) -> Receipt:
        rng, (count, quantities, grain, errors) = draws.answer, _LEVELS[level - 1]
        items = draws.setup.sample(_ITEMS, count)
        lines, wrong = [priced(rng, item, "", quantities, grain) for item in items], items.index(draws.aim(items))
        amount, error = lines[wrong].amount, rng.pick(errors)
        if rng.chance():  # or the wrong amount would be the one that its quantity does not divide
            error = lcm(error, lines[wrong].quantity)
        lines[wrong] = lines[wrong]._replace(
            amount=amount - error if rng.chance() and amount > error else amount + error
        )
        return Receipt(tuple(lines))

    def solve(self, state: Receipt, query: str) -> Solution:
        index, line = only(
            entry for entry in enumerate(state.lines) if entry[1].amount != entry[1].quantity * entry[1].price
        )
        steps = [
            f"For {line.item}, {line.quantity} × {money(line.price)} = {money(line.quantity * line.price)}, "
            f"but the receipt shows {money(line.amount)}.",
            f"On each of the other {len(state.lines) - 1} lines, the amount is the quantity times the price.",
        ]
        return Solution(line.item, f"amount_{index}", steps)

    def partial(self, state: Receipt, query: str) -> Guesses:
        errors = [(line, abs(line.amount - line.quantity * line.price)) for line in state.lines]
        return {
            "prices unread": [line.item for line in state.lines if line.amount % line.quantity],
            "cents only": [line.item for line, error in errors if error % 100],
            "estimate within a tenth": [line.item for line, error in errors if 10 * error > line.amount],
        }
