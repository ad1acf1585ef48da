"""A small fair task for each answer type that takes more than one right reply. They are outside the registry."""

from dataclasses import dataclass

from trace_tasks_core import ABSENT, Scene, Solution, Swaps, Task, Thing, Things, Walk, require
from trace_tasks_core.draw import Box

NAMES = ("Oak", "Elm", "Ash 10", "Ash 9", "Fir", "AB", "Yew")
PLAIN, STAR = "o", "X"


@dataclass(frozen=True)
class Shelf:
    cards: tuple[str, ...]
    step: int = 0
    serial: int = 0


class ShelfTask(Task[Shelf]):
    """A row of cards that moves about the page."""

    scene = Scene("tests", "shelf")
    annotation_type = "bbox_set"
    reasoning = ("reading",)

    def __init_subclass__(cls):
        cls.__module__ = __name__  # a task's bundle is looked for beside its module

    def room(self, look, canvas):
        return look.somewhere(canvas.box.inset(8), 400, 50)

    def place(self, canvas, name, box):
        canvas.place(name, box)

    def draw(self, state, look):
        canvas = look.canvas(672, 224)
        for at, box in enumerate(self.room(look, canvas).grid(len(state.cards), gap=6)):
            canvas.rect(box, stroke=look.theme.line, needed=True)
            canvas.text(state.cards[at], box.center, 16)
            self.place(canvas, f"card_{at}", box)
        return canvas

    def meaning(self, state):
        return state.cards, state.serial

    def in_words(self, state):
        return f"The cards read {', '.join(state.cards)}."


def starred(state):
    cards = Things("card", (Thing(f"card_{at}", NAMES[at], text) for at, text in enumerate(state.cards)))
    return cards.where("the sign is a star", lambda text: text == STAR)


def shelf(draws, stars):
    return Shelf(tuple(STAR if at in stars else PLAIN for at in range(len(NAMES))), 0, draws.answer.below(1000))


class Stars(ShelfTask):
    """Name every card that has a star."""

    objective = "stars"
    answer_type = "set"

    def sample(self, draws, query, level):
        return shelf(draws, draws.answer.sample(range(len(NAMES)), draws.aim_count(range(5))))

    def solve(self, state, query):
        return starred(state).labels()


class Gauge(ShelfTask):
    """Give a tenth of the number on the first card."""

    objective = "gauge"
    answer_type = "number"

    def sample(self, draws, query, level):
        step, value = draws.setup.pick((2, 3)), draws.aim([tenths / 10 for tenths in range(100)])
        return Shelf((str(round(10 * value)), str(draws.answer.below(100))), step)

    def solve(self, state, query):
        return Solution(int(state.cards[0]) / 10, ["card_0"], ["It is written there."])

    def tolerance(self, state):
        return state.step / 10

    def partial(self, state, query):
        return {"other card": int(state.cards[1]) / 10}


class Click(ShelfTask):
    """Click the card that has a star, if one has."""

    objective = "click"
    answer_type = "point"

    def aims(self):
        return [*(f"card_{at}" for at in range(len(NAMES))), ABSENT]

    def sample(self, draws, query, level):
        aimed = draws.aim(self.aims())
        return shelf(draws, [at for at in range(len(NAMES)) if aimed in (at, f"card_{at}")])

    def solve(self, state, query):
        return starred(state).click()


class Corner(Click):
    """Click the left or lower edge of the card that has a star."""

    objective = "corner"

    def aims(self):
        return range(len(NAMES))

    def place(self, canvas, name, box):
        x0, y0, x1, y1 = box
        bend = Box(x0 + 14, y0, x1, y1 - 14)
        canvas.place(name, box, region=[(x0, y0), (bend.x0, y0), (bend.x0, bend.y1), (x1, bend.y1), (x1, y1), (x0, y1)])


class Sort(ShelfTask):
    """Swap cards until their numbers rise."""

    objective = "sort"
    answer_type = "plan"

    def sample(self, draws, query, level):
        return Shelf(tuple(draws.answer.sample("123456", 6)))

    def solve(self, state, query):
        cards, swaps = list(state.cards), []
        for at, due in enumerate(sorted(cards)):
            if (found := cards.index(due)) != at:
                cards[at], cards[found] = cards[found], cards[at]
                swaps.append(f"{at + 1}-{found + 1}")
        require(swaps)
        return Solution(tuple(swaps), [f"card_{state.cards.index('1')}"], ["Each card goes home in turn."])

    def machine(self, state):
        return Swaps(start=state.cards, goal=sorted(state.cards), limit=5)

    def partial(self, state, query):
        return {"three swaps": self.solve(state, query).answer[:3]}


class Hop(ShelfTask):
    """Hop from the first card to the star, by one card or by two."""

    objective = "hop"
    answer_type = "plan"

    def sample(self, draws, query, level):
        return shelf(draws, [draws.answer.integer(1, len(NAMES) - 1)])

    def solve(self, state, query):
        jumps, steps = divmod(state.cards.index(STAR), 2)
        return Solution(("jump",) * jumps + ("step",) * steps, [f"card_{2 * jumps + steps}"], ["Jumps come first."])

    def machine(self, state):
        places = range(len(state.cards))
        lengths = {"step": 1, "jump": 2, "back": -1}
        moves = {str(at): {name: str(at + by) for name, by in lengths.items() if at + by in places} for at in places}
        return Walk(start="0", goals=[str(state.cards.index(STAR))], moves=moves, limit=4)

    def partial(self, state, query):
        return {"always overshoots": ("jump",) * ((state.cards.index(STAR) + 1) // 2)}


TASKS = {task.objective: task for task in (Stars(), Gauge(), Click(), Corner(), Sort(), Hop())}
