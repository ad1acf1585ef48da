from trace_tasks_core import Draws, Guesses, Levels, Solution, mention

from .ledger import Receipt, money
from .receipt import ReceiptTask, priced
from .stock import TRADES

_QUANTITIES = (1, 6)


def _asked(state: Receipt) -> int:
    return [line.item for line in state.lines].index(state.item)


class PagesLineAmountTask(ReceiptTask):
    """Read the amount that a bill charges for one named item."""

    answer_type = "number"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = Levels(lines=(4, 7, 12, 20, 32), grain=(25, 5, 1, 1, 1))

    def sample(self, draws: Draws, query: str, level: int) -> Receipt:
        trade, stock = draws.setup.pick(list(TRADES.items()))
        items = draws.setup.sample([item for items in stock.values() for item in items], draws.level.lines)
        lines = tuple(priced(draws.answer, item, "", _QUANTITIES, draws.level.grain) for item in items)
        return Receipt(lines, item=draws.setup.pick(items), trade=trade)

    def solve(self, state: Receipt, query: str) -> Solution:
        index = _asked(state)
        line, place = state.lines[index], f"amount_{index}"
        step = (
            f"The line for {line.item} shows {money(line.price)} under Price, which is for one, "
            f"and {mention(money(line.amount), place)} under Amount."
        )
        return Solution(line.amount / 100, place, [step])

    def meaning(self, state: Receipt) -> object:
        return super().meaning(state), _asked(state)

    def slots(self, state: Receipt) -> dict[str, str]:
        return {"item": state.item}

    def partial(self, state: Receipt, query: str) -> Guesses:
        index, amounts = _asked(state), [line.amount / 100 for line in state.lines]
        return {
            "price read for the amount": state.lines[index].price / 100,
            "line above": amounts[index - 1],
            "name unread": amounts,
        }
