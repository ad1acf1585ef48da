"""A pile of cards or strips: who lies on whom, its picture and its words."""

from dataclasses import dataclass
from typing import NamedTuple

from trace_tasks_core import Draws, Stream, Task, require
from trace_tasks_core.draw import BLACK, WHITE, Box, Canvas, Colour, Look, legible, mix

from .dealing import Card, dealt, overlaps, table_side
from .grounds import draw_tag, ground, ground_colour, inks, veil
from .scene import OUTLINES

_EDGE = 2
_PANEL_INSET, _STRIPE = 9, 5
_SHADOW_WIDTH, _SHADOW_DROP = 6, 1.5


class Lettered(NamedTuple):
    letter: str
    card: int


@dataclass(frozen=True)
class Pile:
    """`stacking` lists the cards' numbers from the top down."""

    cards: tuple[Card, ...]
    overlaps: tuple[tuple[int, int], ...]
    stacking: tuple[int, ...]
    lettered: tuple[Lettered, ...]
    colors: int

    def covers(self) -> dict[int, list[int]]:
        """For each card from the top down, those that lie directly on it."""
        depth = {card: at for at, card in enumerate(self.stacking)}
        covers: dict[int, list[int]] = {card: [] for card in self.stacking}
        for first, second in self.overlaps:
            upper, lower = (first, second) if depth[first] < depth[second] else (second, first)
            covers[lower].append(upper)
        return covers

    def letters(self) -> dict[int, str]:
        """The letter of each card that has one."""
        return {card: letter for letter, card in self.lettered}


class Deal(NamedTuple):
    """Cards that are not yet stacked, and the cards that each one meets."""

    cards: tuple[Card, ...]
    overlaps: tuple[tuple[int, int], ...]
    met: list[list[int]]


def deal(draws: Draws, count: int) -> Deal:
    """Cards as part of the setup. The first one decides the question's split."""
    word = draws.setup.word()
    require(draws.belongs(tuple(next(dealt(Stream(word), count)))))
    return draws.once(_deal, word, count)


def _deal(_: Stream, word: int, count: int) -> Deal:
    cards = tuple(dealt(Stream(word), count))
    pairs, met = overlaps(cards), [list[int]() for _ in cards]
    for first, second in pairs:
        met[first].append(second)
        met[second].append(first)
    return Deal(cards, pairs, met)


def _draw_card(canvas: Canvas, look: Look, card: Card, colour: Colour) -> None:
    theme, corners = look.theme, card.corners()
    fill = theme.panel if theme.textbook else mix(theme.panel, colour, 0.42)
    edge = legible(mix(colour, theme.ink, 0.6), fill, ground_colour(look), ratio=4.5)
    if look["finish"] != "flat":
        shifted = [(x + _SHADOW_DROP, y + _SHADOW_DROP) for x, y in corners]
        veil(canvas, shifted, _SHADOW_WIDTH, BLACK, 0.35 if theme.dark else 0.16)
    canvas.polygon(corners, fill)
    if look["finish"] == "glossy":
        width = max(card.width - 2 * _PANEL_INSET - _STRIPE * (card.width < 60), _STRIPE)
        panel = card._replace(width=width, length=card.length - 2 * _PANEL_INSET)
        canvas.polygon(panel.corners(), mix(fill, WHITE, 0.12 if theme.dark else 0.5))
    canvas.polygon(corners, None, edge, _EDGE, needed=True)


class PileTask(Task[Pile]):
    scene = OUTLINES

    def draw(self, state: Pile, look: Look) -> Canvas:
        side = table_side(len(state.cards))
        canvas = ground(look, side, side)
        middle = Box.around(corner for card in state.cards for corner in card.corners()).center
        across, down = round(canvas.width / 2 - middle[0]), round(canvas.height / 2 - middle[1])
        cards = [card._replace(x=card.x + across, y=card.y + down) for card in state.cards]
        palette = inks(look, state.colors)
        for number in reversed(state.stacking):
            _draw_card(canvas, look, cards[number], palette[number % len(palette)])
        for letter, number in state.lettered:
            draw_tag(canvas, letter, cards[number].tag())
        return canvas

    def meaning(self, state: Pile) -> object:
        covers = sorted(state.covers().items())
        return [tuple(card) for card in state.cards], covers, sorted(state.letters())

    def family(self, state: Pile) -> object:
        return tuple(state.cards[0])

    def in_words(self, state: Pile) -> str:
        letters, covers = state.letters(), state.covers()
        names = [f"card {letters.get(number, number + 1)}" for number in range(len(state.cards))]
        lines = [f"There are {len(names)} cards. Those without a letter are given numbers here. They meet only so:"]
        for first, second in state.overlaps:
            relation = "under" if second in covers[first] else "on"
            lines.append(f"{names[first].title()} lies {relation} {names[second]}.")
        return "\n".join(lines)
