from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, product
from math import prod

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, listing, mention, only, require, tied_best
from trace_tasks_core.draw import Canvas, Look, option_cards

from .boards import draw_board
from .field import FLOWERS, HANDED, HANDS, OUTLINES, PLAIN, VALUES, Icon, icon_kinds
from .scene import FieldTask, put_icon

Card = tuple[Icon, ...]

# By the most cards that they hold.
_CANVASES = {7: (896, 448), 11: (896, 672), 15: (896, 896), 23: (1120, 896)}
_FULL_CANVAS = (1568, 1120)
_FINEST = 3  # how many flowers, from those with the most petals, are mistaken for each other
# By the icons on a card: their centers, and their reach, as shares of the room on it.
_PLACES = {
    1: ([(0.5, 0.5)], 0.41),
    2: ([(0.7, 0.28), (0.28, 0.7)], 0.25),
    3: ([(0.5, 0.25), (0.22, 0.72), (0.74, 0.72)], 0.22),
    4: ([(0.27, 0.28), (0.73, 0.24), (0.23, 0.74), (0.69, 0.72)], 0.2),
}


@dataclass(frozen=True)
class State:
    """The icons are listed card by card."""

    icons: tuple[Icon, ...]
    columns: int
    per_card: int = 1

    @property
    def cards(self) -> list[Card]:
        return [self.icons[at : at + self.per_card] for at in range(0, len(self.icons), self.per_card)]


def _without(traits: tuple[str, ...], attribute: int) -> tuple[str, ...]:
    return traits[:attribute] + traits[attribute + 1 :]


def _traits(card: Card) -> tuple[str, ...]:
    return tuple(chain(*card))


def _plain_cards(draws: Draws, count: int) -> list[Card]:
    """Different cards of one icon, the lone one first."""
    rng, variety = draws.setup, draws.level.variety
    varied = rng.sample(range(4), draws.level.varying)
    size, pattern, color, shape = ((2, 2, variety, variety)[at] if at in varied else 1 for at in range(4))
    kinds = rng.shuffled(icon_kinds(rng, (size, pattern, color, shape)))
    # For each attribute, some pair differs from the lone icon in that alone, so none can be overlooked.
    # A decoy gets such near misses too, or the lone icon would be the one that most others resemble.
    near = [
        next(kind for kind in kinds if kind != model and _without(kind, at) == _without(model, at))
        for model in kinds[:2]
        for at in varied
    ]
    return [(kind,) for kind in list(dict.fromkeys([*kinds[:2], *near, *kinds]))[:count]]


def _handed_cards(draws: Draws, count: int) -> list[Card]:
    """Different cards that look alike. Each icon takes one of two forms, and the first varies more only if it must."""
    rng, per_card, shape_set = draws.setup, draws.level.icons_a_card, draws.level.shape_set
    *colors, other_color = rng.sample(VALUES["color"], per_card + 1)
    pattern, other_pattern = rng.sample(VALUES["pattern"], 2)
    outlines = OUTLINES[shape_set]
    forms = [[f"{hand} {outline}" for hand in HANDS] for outline in rng.sample(outlines, per_card)]
    if shape_set == FLOWERS:
        for at in range(1, per_card):
            hand, petal_apart = rng.pick(HANDS), rng.pick(list(pairwise(outlines[-_FINEST:])))
            forms[at] = [f"{hand} {outline}" for outline in petal_apart]
    choices = [
        [Icon("large", pattern, color, shape) for shape in two] for color, two in zip(colors, forms, strict=True)
    ]
    for attribute, value in ("pattern", other_pattern), ("color", other_color), ("size", "small"):
        if prod(map(len, choices)) < count:
            choices[0] += [icon.having(attribute, value) for icon in choices[0]]
    return rng.sample(list(product(*choices)), count)


class ShapeFieldUnpairedIconTask(FieldTask[State]):
    """Find the one card that has no identical partner, among pairs that differ in as little as one attribute."""

    answer_type = "option_letter"
    annotation_type = "bbox"
    reasoning = ("matching", "comparison")
    levels = Levels(
        columns=(4, 4, 4, 5, 6, 6, 4, 6, 6, 6),
        rows=(2, 3, 4, 4, 4, 4, 4, 4, 4, 4),
        varying=(2, 3, 3, 4, 4, 4, 4, 4, 4, 4),
        variety=(2, 2, 3, 3, 3, 3, 3, 3, 3, 3),
        shape_set=(PLAIN,) * 5 + (HANDED,) * 3 + (FLOWERS,) * 2,
        icons_a_card=(1, 1, 1, 1, 1, 1, 2, 4, 3, 4),
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.setup, draws.level
        count = size.columns * size.rows // 2
        build = _plain_cards if size.shape_set == PLAIN else _handed_cards
        lone, *paired = build(draws, count)
        require(len(paired) == count - 1)
        cards = [lone, *rng.shuffled(paired * 2)]
        wanted = draws.aim_option(len(cards))
        cards[0], cards[wanted] = cards[wanted], lone
        return State(tuple(chain(*cards)), size.columns, len(lone))

    def solve(self, state: State, query: str) -> Solution:
        letters: dict[Card, list[str]] = {}
        for letter, card in zip(LETTERS, state.cards, strict=False):
            letters.setdefault(card, []).append(letter)
        lone, (letter,) = only(item for item in letters.items() if len(item[1]) == 1)
        del letters[lone]
        pairs = listing(" with ".join(mention(one, f"option_{one}") for one in pair) for pair in letters.values())
        rival = min(letters, key=lambda card: sum(map(str.__ne__, _traits(card), _traits(lone))))
        unlike = listing(f"a {icon}" for icon in rival if icon not in lone)
        steps = [
            f"The identical pairs are {pairs}.",
            f"That leaves {mention(letter, f'option_{letter}')}, with {listing(f'a {icon}' for icon in lone)}.",
            f"The most similar pair, {listing(letters[rival])}, has {unlike} instead.",
        ]
        return Solution(letter, f"option_{letter}", steps)

    def draw(self, state: State, look: Look) -> Canvas:
        rng, cards = look.layout, state.cards
        fitting = next(size for most, size in _CANVASES.items() if len(cards) <= most)
        width, height = _FULL_CANVAS if state.per_card > 1 else fitting
        columns, rows = state.columns, len(cards) // state.columns + 1
        if rng.chance(0.35):
            width, height, columns, rows = height, width, rows, columns
        canvas = look.canvas(width, height)
        boxes = draw_board(canvas, look).grid(columns, rows, rng.integer(8, 16))
        del boxes[rng.below(len(boxes))]
        option_cards(canvas, boxes[: len(cards)])
        centers, reach = _PLACES[state.per_card]
        for box, card in zip(boxes, cards, strict=False):
            room = box._replace(x0=box.x0 + 14, y0=box.y0 + 22)
            for icon, center in zip(rng.shuffled(card), centers, strict=True):
                put_icon(canvas, look, icon, room.point(*center), min(room.width, room.height) * reach)
        return canvas

    def meaning(self, state: State) -> object:
        return sorted(map(_traits, state.cards))

    def options(self, state: State) -> str:
        return LETTERS[: len(state.cards)]

    def places_in_words(self, state: State) -> list[str]:
        return [f"On card {LETTERS[at // state.per_card]}" for at in range(len(state.icons))]

    def prompt_notes(self, state: State) -> list[str]:
        return ["mirror_images"] * bool(state.icons[0].hand) + ["full_cards"] * (state.per_card > 1)

    def partial(self, state: State, query: str) -> Guesses:
        def unpaired(seen: Sequence[object]) -> list[str]:
            counts = Counter(seen)
            return [LETTERS[at] for at, kind in enumerate(seen) if counts[kind] % 2]

        cards = list(map(_traits, state.cards))
        guesses = {
            f"{attribute} ignored": unpaired([_without(card, at) for card in cards])
            for at, attribute in enumerate(Icon._fields)
            if not state.icons[0].hand or len({card[at] for card in cards}) > 1
        }
        if state.icons[0].hand:
            unhanded = [tuple(icon.having("shape", icon.outline) for icon in card) for card in state.cards]
            guesses["mirror images not told apart"] = unpaired(unhanded)
        misses = [sum(sum(map(str.__ne__, card, other)) == 1 for other in cards) for card in cards]
        return guesses | {"most near misses": tied_best(LETTERS, misses)}
