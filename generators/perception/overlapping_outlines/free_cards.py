from contextlib import suppress

from trace_tasks_core import (
    LETTERS,
    Draws,
    Guesses,
    Levels,
    Reject,
    Solution,
    Stream,
    counted,
    listing,
    mention,
    require,
    tied_best,
)
from trace_tasks_core.draw import to_segment

from .pile import Lettered, Pile, PileTask, deal
from .scene import subsets

_MOST_FREE = 3
_BLANK_COVER = 0.7


def _next_down(rng: Stream, met: list[list[int]], top: list[int], covered: bool) -> int:
    """A card to go under those at the top. None of them lies on it, or else as few as can be. Busy cards come first."""
    above = set(top)
    covers = {card: len(above.intersection(others)) for card, others in enumerate(met) if card not in above}
    choices = [card for card, count in covers.items() if bool(count) == covered]
    choices = tied_best(choices, map(covers.__getitem__, choices), -1)
    require(choices)
    return max(rng.pick(choices), rng.pick(choices), key=lambda card: len(met[card]))


def _blank_over(rng: Stream, met: list[list[int]], top: list[int]) -> list[int]:
    """A card that is chosen as a free one is, and before it a card to lie on it. Nothing, if there is none."""
    with suppress(Reject):
        card = _next_down(rng, met, top, covered=False)
        return [rng.pick(met[card]), card]
    return []


class FreeCardsTask(PileTask):
    """List the lettered cards on which no other card lies, where the rest are only just covered."""

    answer_type = "set"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "filtering")
    levels = Levels(
        cards=(4, 6, 7, 8, 9, 11, 13, 16, 18, 20),
        letters=(2, 3, 3, 4, 4, 5, 6, 7, 7, 8),
        colors=(7, 7, 7, 6, 4, 2, 1, 1, 1, 1),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pile:
        rng, letters = draws.answer, draws.level.letters
        count = max(draws.level.cards, 2 * letters)
        cards, overlaps, met = deal(draws, count)
        free = draws.aim(subsets(letters, min(letters, _MOST_FREE)))
        top: list[int] = []
        lettered = []
        for letter in [*free, *rng.shuffled(letter for letter in LETTERS[:letters] if letter not in free)]:
            wants_blank = letter not in free and (not top or rng.chance(_BLANK_COVER))
            top += (wants_blank and _blank_over(rng, met, top)) or [_next_down(rng, met, top, letter not in free)]
            lettered.append(Lettered(letter, top[-1]))
        rest = [card for card in draws.setup.shuffled(range(count)) if card not in top]
        return Pile(cards, overlaps, (*top, *rest), tuple(sorted(lettered)), draws.level.colors)

    def solve(self, state: Pile, query: str) -> Solution:
        letters, covers = state.letters(), state.covers()
        steps, free = ["Follow each lettered card from end to end, and see whether another hides part of it."], []
        for letter, card in state.lettered:
            name, meetings = mention(letter, f"tag_{letter}"), sum(card in pair for pair in state.overlaps)
            uppers = [f"card {letters[upper]}" if upper in letters else "a blank card" for upper in covers[card]]
            verdict = f"passes under {listing(uppers)}" if uppers else "is covered nowhere"
            steps.append(f"Card {name} meets {counted(meetings, 'card')} and {verdict}.")
            if not uppers:
                free.append(letter)
        return Solution(tuple(free), [f"tag_{letter}" for letter in free], steps)

    def partial(self, state: Pile, query: str) -> Guesses:
        letters, covers = state.letters(), state.covers()
        meetings = {card: sum(card in pair for pair in state.overlaps) for card in letters}
        usual = sum(meetings.values()) / len(meetings)

        def near_the_letter(card: int, upper: int) -> bool:
            (lettered_end, far_end), across = state.cards[card].ends(), state.cards[upper].ends()
            return to_segment(lettered_end, *across) < to_segment(far_end, *across)

        return {
            "blank cards ignored": tuple(letters[card] for card in letters if not letters.keys() & covers[card]),
            "only the lettered half checked": tuple(
                letters[card] for card in letters if not any(near_the_letter(card, upper) for upper in covers[card])
            ),
            "takes the cards that meet fewest": tuple(letters[card] for card in letters if meetings[card] < usual),
            "a single covering card missed": tuple(letters[card] for card in letters if len(covers[card]) < 2),
        }
