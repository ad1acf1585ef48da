from statistics import multimode

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention, require

from .ledger import Department, Line, Receipt, charged, money
from .receipt import BILLS, ReceiptTask, priced, shop
from .stock import Stock

_CODES = "ABCDE"
_DISCOUNTS = range(15, 100, 5)


def _bought(state: Receipt) -> tuple[str, dict[int, Line]]:
    code = next(code for code, name in state.key if name == state.department)
    return code, {index: line for index, line in enumerate(state.lines) if line.code == code}


def _basket(draws: Draws, stock: Stock, departments: list[Department]) -> list[tuple[str, str]]:
    """Items with their codes. The first department is the one asked for."""
    rng, sizes = draws.setup, draws.level
    asked, rival, *others = departments
    wanted = rng.integer(sizes.fewest_counted, sizes.most_counted)
    require(wanted <= min(sizes.lines, len(stock[asked.name])))
    goods = [(item, asked.code) for item in rng.sample(stock[asked.name], wanted)]
    # A rival is about as large, or the department asked for would be the one with the most lines.
    left = sizes.lines - wanted
    rivals = min(rng.integer(sizes.fewest_counted, sizes.most_counted), left) if others else left
    spare = [(item, code) for code, name in others for item in stock[name]]
    require(rivals <= len(stock[rival.name]) and left - rivals <= len(spare))
    goods += [(item, rival.code) for item in rng.sample(stock[rival.name], rivals)]
    return rng.shuffled(goods + rng.sample(spare, left - rivals))


class PagesDepartmentSubtotalTask(ReceiptTask):
    """Add up what a receipt charges for one department's items, less the discounts on them."""

    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("filtering", "aggregation")
    levels = BILLS | Levels(
        lines=(5, 7, 10, 13, 17, 24, 26, 28, 34, 42),
        departments=(2, 3, 3, 4, 5, 4, 4, 4, 4, 4),
        fewest_counted=(2, 2, 3, 4, 5, 6, 6, 6, 8, 10),
        most_counted=(3, 4, 4, 5, 7, 7, 7, 8, 9, 12),
        least_quantity=(1, 1, 1, 1, 1, 1, 3, 4, 7, 10),
        greatest_quantity=(4, 4, 4, 4, 4, 9, 14, 10, 13, 17),
        grain=(25, 5, 5, 1, 1, 1, 1, 1, 1, 1),
        discounts=(0, 0, 3, 4, 6, 6, 6, 6, 6, 6),
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Receipt:
        rng, sizes = draws.setup, draws.level
        quantities = sizes.least_quantity, sizes.greatest_quantity
        trade, stock = shop(draws)
        key = list(map(Department, _CODES, rng.sample(tuple(stock), sizes.departments)))
        departments = rng.shuffled(key)
        goods = _basket(draws, stock, departments)
        marked = rng.sample(range(sizes.lines), sizes.discounts + sizes.voids)
        discounted, voids = marked[: sizes.discounts], marked[sizes.discounts :]
        standing = [code for index, (_, code) in enumerate(goods) if index not in voids]
        require(standing.count(departments[0].code) > 1)
        lines = [priced(draws.answer, item, code, quantities, sizes.grain) for item, code in goods]
        for index in discounted:
            lines[index] = lines[index]._replace(discount=draws.answer.pick(_DISCOUNTS))
        for index in voids:
            lines[index] = lines[index]._replace(void=True)
        return Receipt(
            tuple(lines),
            tuple(key),
            departments[0].name,
            trade=trade,
            tally=sizes.tally,
            shows_amounts=sizes.tally == "none",
        )

    def solve(self, state: Receipt, query: str) -> Solution:
        code, bought = _bought(state)
        steps = [f"{state.department} has the code {code}, which marks {listing(b.item for b in bought.values())}."]
        if voids := [line.item for line in bought.values() if line.void]:
            steps.append(f"A cross voids {listing(voids)}.")
        kind = "amount" if state.shows_amounts else "tally"
        lines = {f"{kind}_{index}": line for index, line in bought.items() if not line.void}
        if not state.shows_amounts:
            products = (
                f"{line.item} {line.quantity} × {money(line.price)} = {money(line.amount)}" for line in lines.values()
            )
            steps.append(f"Counting each tally and multiplying gives {listing(products)}.")
        cuts = {f"discount_{index}": line for index, line in bought.items() if line.discount}
        if cuts:
            steps.append(f"A discount follows {listing(line.item for line in cuts.values())}.")
        added = " + ".join(mention(money(line.amount), place) for place, line in lines.items())
        taken = "".join(f" - {mention(money(line.discount), place)}" for place, line in cuts.items())
        total = charged(lines.values())
        steps.append(f"The department comes to {added}{taken} = {money(total)}.")
        return Solution(total / 100, [*lines, *cuts], steps)

    def slots(self, state: Receipt) -> dict[str, str]:
        return {"department": state.department}

    def prompt_notes(self, state: Receipt) -> list[str]:
        return super().prompt_notes(state) + ["no_amounts"] * (not state.shows_amounts) + ["tax"] * bool(state.trade)

    def partial(self, state: Receipt, query: str) -> Guesses:
        bought = list(_bought(state)[1].values())
        commonest = multimode(line.code for line in state.lines)
        guesses: dict[str, float | list[float]] = {
            "discounts ignored": charged(line._replace(discount=0) for line in bought) / 100,
            "commonest code": [charged(one for one in state.lines if one.code == code) / 100 for code in commonest],
            "key unread": [charged(one for one in state.lines if one.code == code) / 100 for code, _ in state.key],
            "prices added": charged(line._replace(amount=line.price) for line in bought) / 100,
        }
        if state.has_voids:
            guesses["crosses ignored"] = charged(line._replace(void=False) for line in bought) / 100
        return guesses
