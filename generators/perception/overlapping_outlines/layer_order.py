from functools import cache, lru_cache
from itertools import pairwise, permutations
from typing import Any

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Reject, Solution, Stream, mention, require

from .pile import Lettered, Pile, PileTask, deal
from .scene import Letters

_TRIES = 20
_MISLEADING = 0.8


@cache
def _orders(count: int) -> tuple[Letters, ...]:
    return tuple(permutations(LETTERS[:count]))


@lru_cache(maxsize=4096)
def _allowed(count: int, pairs: tuple[tuple[str, str], ...]) -> list[Letters]:
    """The orders that keep the first of each pair above the second."""
    return [order for order in _orders(count) if all(order.index(upper) < order.index(lower) for upper, lower in pairs)]


def _chain(rng: Stream, met: list[list[int]], length: int, letters: int) -> tuple[list[int], list[int]]:
    """A run of cards of which each meets the next, and those to letter. Blank ones, if any, are needed to link them."""
    for _ in range(_TRIES):
        chain = [rng.below(len(met))]
        while len(chain) < length and (onward := [card for card in met[chain[-1]] if card not in chain]):
            chain.append(rng.pick(onward))
        if len(chain) == length:
            chosen = [chain[at] for at in (0, *sorted(rng.sample(range(1, length - 1), letters - 2)), -1)]
            if length == letters or any(lower not in met[upper] for upper, lower in pairwise(chosen)):
                return chain, chosen
    raise Reject


def _between(covers: dict[int, list[int]], upper: int, lower: int) -> int:
    """The fewest cards through which one card rests on another."""
    reached, count = set(covers[lower]), 0
    while upper not in reached:
        require(reached)
        reached, count = {higher for card in reached for higher in covers[card]}, count + 1
    return count


class LayerOrderTask(PileTask):
    """List the lettered cards of a pile from the top down, where blank cards between them may settle the order."""

    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("ranking", "spatial_relations")
    levels = Levels(
        cards=(3, 6, 7, 8, 9, 11, 13, 15, 17, 18),
        letters=(3, 4, 4, 5, 5, 5, 5, 5, 5, 5),
        blanks_between=(0, 1, 1, 1, 2, 2, 3, 4, 4, 5),
        colors=(7, 7, 7, 6, 4, 2, 1, 1, 1, 1),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pile:
        rng, letters = draws.answer, draws.level.letters
        length = letters + draws.level.blanks_between
        count = max(draws.level.cards, length, 2 * length - 4)
        cards, overlaps, met = deal(draws, count)
        chain, chosen = _chain(draws.setup, met, length, letters)
        # One lettered card goes under all that it can, and the next one over, so that tallies of crossings mislead.
        upper, lower = max(rng.sample(list(pairwise(chosen)), 2), key=lambda pair: sum(len(met[c]) for c in pair))
        misleads = rng.chance(_MISLEADING)
        pulls = {card: misleads * ((card in met[lower]) - (card in met[upper])) for card in range(count)}
        pulls |= dict.fromkeys(chain, 0)
        in_turn, shuffled = iter(chain), sorted(rng.shuffled(range(count)), key=pulls.__getitem__)
        stacking = [next(in_turn) if card in chain else card for card in shuffled]
        order = draws.aim(_orders(letters))
        lettered = sorted(map(Lettered, order, chosen))
        return Pile(cards, overlaps, tuple(stacking), tuple(lettered), draws.level.colors)

    def solve(self, state: Pile, query: str) -> Solution:
        letters, covers = state.letters(), state.covers()
        cards = [card for card in state.stacking if card in letters]
        steps = ["Where two cards meet, the one whose edges run on unbroken lies on the other."]
        for pair in pairwise(cards):
            upper, lower = (mention(letters[card], f"tag_{letters[card]}") for card in pair)
            blanks = _between(covers, *pair)
            steps.append(f"Card {upper} lies on {'a blank card, which lies on ' * blanks}card {lower}.")
        order = tuple(letters[card] for card in cards)
        return Solution(order, [f"tag_{letter}" for letter in order], steps)

    def partial(self, state: Pile, query: str) -> Guesses:
        covers, cards = state.covers(), dict(state.lettered)
        on = {letter: len(covers[card]) for letter, card in cards.items()}
        under = {letter: sum(card in uppers for uppers in covers.values()) for letter, card in cards.items()}
        lost = {letter: on[letter] / (on[letter] + under[letter]) for letter in cards}
        direct = [(a, b) for a, b in permutations(cards, 2) if cards[a] in covers[cards[b]]]
        guesses: dict[str, Any] = {
            "ranks by the share of crossings that each loses": tuple(sorted(cards, key=lost.__getitem__)),
            "ranks by the number of cards under each": tuple(sorted(cards, key=lambda letter: -under[letter])),
        }
        if len(cards) < len(state.cards):
            guesses["blank cards ignored"] = _allowed(len(cards), tuple(direct))
        return guesses
