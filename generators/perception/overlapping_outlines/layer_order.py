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
    """A run of strips that each meet the next, and those to letter. Blank ones, if any, are needed to link them."""
    for _ in range(_TRIES):
        chain = [rng.below(len(met))]
        while len(chain) < length and (onward := [strip for strip in met[chain[-1]] if strip not in chain]):
            chain.append(rng.pick(onward))
        if len(chain) == length:
            chosen = [chain[at] for at in (0, *sorted(rng.sample(range(1, length - 1), letters - 2)), -1)]
            if length == letters or any(lower not in met[upper] for upper, lower in pairwise(chosen)):
                return chain, chosen
    raise Reject


def _between(covers: dict[int, list[int]], upper: int, lower: int) -> int:
    """The fewest strips through which one strip rests on another."""
    reached, count = set(covers[lower]), 0
    while upper not in reached:
        require(reached)
        reached, count = {higher for strip in reached for higher in covers[strip]}, count + 1
    return count


class LayerOrderTask(PileTask):
    """List the lettered strips of a pile from the top down, where blank strips between them may settle the order."""

    answer_type = "ordered_list"
    annotation_type = "point_sequence"
    reasoning = ("ranking", "spatial_relations")
    levels = Levels(
        strips=(3, 6, 7, 8, 9, 12, 17, 28, 32, 36),
        letters=(3, 4, 4, 5, 5, 5, 5, 6, 6, 6),
        blanks_between=(0, 1, 1, 1, 2, 2, 3, 5, 6, 7),
        colors=(7, 7, 7, 6, 4, 2, 1, 1, 1, 1),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pile:
        rng, letters = draws.answer, draws.level.letters
        length = letters + draws.level.blanks_between
        count = max(draws.level.strips, length, 2 * length - 4)
        strips, overlaps, met = deal(draws, count)
        chain, chosen = _chain(draws.setup, met, length, letters)
        # One lettered strip goes under all that it can, and the next one over, so that tallies of crossings mislead.
        upper, lower = max(rng.sample(list(pairwise(chosen)), 2), key=lambda pair: sum(len(met[c]) for c in pair))
        misleads = rng.chance(_MISLEADING)
        pulls = {strip: misleads * ((strip in met[lower]) - (strip in met[upper])) for strip in range(count)}
        pulls |= dict.fromkeys(chain, 0)
        in_turn, shuffled = iter(chain), sorted(rng.shuffled(range(count)), key=pulls.__getitem__)
        stacking = [next(in_turn) if strip in chain else strip for strip in shuffled]
        order = draws.aim(_orders(letters))
        lettered = sorted(map(Lettered, order, chosen))
        return Pile(strips, overlaps, tuple(stacking), tuple(lettered), draws.level.colors)

    def solve(self, state: Pile, query: str) -> Solution:
        letters, covers = state.letters(), state.covers()
        strips = [strip for strip in state.stacking if strip in letters]
        steps = ["Where two strips meet, the one whose edges run on unbroken lies on the other."]
        for pair in pairwise(strips):
            upper, lower = (mention(letters[strip], f"tag_{letters[strip]}") for strip in pair)
            blanks = _between(covers, *pair)
            steps.append(f"Strip {upper} lies on {'a blank strip, which lies on ' * blanks}strip {lower}.")
        order = tuple(letters[strip] for strip in strips)
        return Solution(order, [f"tag_{letter}" for letter in order], steps)

    def partial(self, state: Pile, query: str) -> Guesses:
        covers, strips = state.covers(), dict(state.lettered)
        on = {letter: len(covers[strip]) for letter, strip in strips.items()}
        under = {letter: sum(strip in uppers for uppers in covers.values()) for letter, strip in strips.items()}
        lost = {letter: on[letter] / (on[letter] + under[letter]) for letter in strips}
        direct = [(a, b) for a, b in permutations(strips, 2) if strips[a] in covers[strips[b]]]
        guesses: dict[str, Any] = {
            "ranks by the share of crossings that each loses": tuple(sorted(strips, key=lost.__getitem__)),
            "ranks by the number of strips under each": tuple(sorted(strips, key=lambda letter: -under[letter])),
        }
        if len(strips) < len(state.strips):
            guesses["blank strips ignored"] = _allowed(len(strips), tuple(direct))
        return guesses
