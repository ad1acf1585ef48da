from statistics import multimode

from trace_tasks_core import Draws, Guesses, Solution, listing

from .receipt import GOODS, Department, Line, Receipt, ReceiptTask, money, priced

# For each level: the lines, the departments, the fewest and the most lines that count, the grain, and the discounts.
_LEVELS = ((5, 2, 2, 3, 25, 0), (7, 3, 2, 4, 5, 0), (10, 3, 3, 4, 5, 3), (13, 4, 4, 5, 1, 4), (17, 5, 5, 7, 1, 6))


def _bought(state: Receipt) -> tuple[str, dict[int, Line]]:
    code = next(code for code, name in state.key if name == state.department)
    return code, {index: line for index, line in enumerate(state.lines) if line.code == code}


class PagesDepartmentSubtotalTask(ReceiptTask):
    """Add up what a receipt charges for one department's items, less the discounts on them."""

    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("filtering", "aggregation")

    def sample(self, draws: Draws, query: str, level: int) -> Receipt:
        rng, (count, departments, fewest, most, grain, discounts) = draws.setup, _LEVELS[level - 1]
        key = list(map(Department, "ABCDE", rng.sample(tuple(GOODS), departments)))
        asked, rival, *others = rng.shuffled(key)
        goods = [(item, asked.code) for item in rng.sample(GOODS[asked.name], rng.integer(fewest, most))]
        # A rival is about as large, or the department asked for would be the one with the most lines.
        size = min(rng.integer(fewest, most), count - len(goods)) if others else count - len(goods)
        goods += [(item, rival.code) for item in rng.sample(GOODS[rival.name], size)]
        goods += rng.sample([(item, code) for code, name in others for item in GOODS[name]], count - len(goods))
        lines = [priced(draws.answer, item, code, (1, 4), grain) for item, code in rng.shuffled(goods)]
        for index in rng.sample(range(count), discounts):
            lines[index] = lines[index]._replace(discount=draws.answer.pick(range(15, 100, 5)))
        return Receipt(tuple(lines), tuple(key), asked.name)

    def solve(self, state: Receipt, query: str) -> Solution:
        code, lines = _bought(state)
        cuts = {index: line.discount for index, line in lines.items() if line.discount}
        total = sum(line.amount - line.discount for line in lines.values())
        terms = " - ".join([" + ".join(money(line.amount) for line in lines.values()), *map(money, cuts.values())])
        steps = [
            f"{state.department} has the code {code}, which marks {listing(line.item for line in lines.values())}.",
            f"{'Less the discounts on them, they' if cuts else 'They'} come to {terms} = {money(total)}.",
        ]
        return Solution(total / 100, [*(f"amount_{at}" for at in lines), *(f"discount_{at}" for at in cuts)], steps)

    def slots(self, state: Receipt) -> dict[str, str]:
        return {"department": state.department}

    def partial(self, state: Receipt, query: str) -> Guesses:
        codes = multimode(line.code for line in state.lines)
        return {
            "discounts ignored": sum(line.amount for line in _bought(state)[1].values()) / 100,
            "commonest code": [
                sum(line.amount - line.discount for line in state.lines if line.code == code) / 100 for code in codes
            ],
        }
