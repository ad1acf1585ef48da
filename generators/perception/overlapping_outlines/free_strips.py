from collections.abc import Callable

from trace_tasks_core import LETTERS, Draws, Guesses, Levels, Solution, Stream, counted, listing, mention, require
from trace_tasks_core.draw import to_segment

from .pile import Lettered, Pile, PileTask, deal
from .scene import subsets

_MOST_FREE = 3
_BLANK_COVER, _PICKS = 0.5, 3


def _next_down(met: list[list[int]], top: list[int], covers: int) -> list[int]:
    """The strips that would have so many on them, if they went next under those at the top."""
    above = set(top)
    return [strip for strip, others in enumerate(met) if strip not in above and len(above & {*others}) == covers]


def _busy(rng: Stream, met: list[list[int]], strips: list[int], picks: int = _PICKS) -> int:
    """Of a few of the strips, the one that meets most. Covered ones need this, as busy ones are soon used up."""
    require(strips)
    return max((rng.pick(strips) for _ in range(picks)), key=lambda strip: len(met[strip]))


class FreeStripsTask(PileTask):
    """List the lettered strips on which no other strip lies, where the rest are only just covered."""

    answer_type = "set"
    annotation_type = "point_set"
    reasoning = ("spatial_relations", "filtering")
    levels = Levels(
        strips=(5, 8, 9, 11, 12, 14, 18, 30, 34, 38),
        letters=(2, 3, 3, 4, 4, 5, 7, 11, 12, 13),
        colors=(7, 7, 7, 6, 4, 2, 1, 1, 1, 1),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Pile:
        rng, letters = draws.answer, draws.level.letters
        count = max(draws.level.strips, 2 * letters)
        strips, overlaps, met = deal(draws, count)
        free = draws.aim(subsets(letters, min(letters, _MOST_FREE)))
        top: list[int] = []
        lettered = []
        for letter in [*free, *rng.shuffled(letter for letter in LETTERS[:letters] if letter not in free)]:
            clear, once_covered = _next_down(met, top, 0), _next_down(met, top, 1)
            if letter in free:
                top.append(_busy(rng, met, clear, 1))
            elif clear and (not once_covered or rng.chance(_BLANK_COVER)):
                strip = _busy(rng, met, clear)
                top += [rng.pick(met[strip]), strip]
            else:
                top.append(_busy(rng, met, once_covered or _next_down(met, top, 2)))
            lettered.append(Lettered(letter, top[-1]))
        rest = [strip for strip in draws.setup.shuffled(range(count)) if strip not in top]
        return Pile(strips, overlaps, (*top, *rest), tuple(sorted(lettered)), draws.level.colors)

    def solve(self, state: Pile, query: str) -> Solution:
        letters, covers = state.letters(), state.covers()
        steps, free = ["Follow each lettered strip from end to end, and see whether another hides part of it."], []
        for letter, strip in state.lettered:
            name, meetings = mention(letter, f"tag_{letter}"), sum(strip in pair for pair in state.overlaps)
            uppers = [f"strip {letters[upper]}" if upper in letters else "a blank strip" for upper in covers[strip]]
            verdict = f"passes under {listing(uppers)}" if uppers else "is covered nowhere"
            steps.append(f"Strip {name} meets {counted(meetings, 'strip')} and {verdict}.")
            if not uppers:
                free.append(letter)
        return Solution(tuple(free), [f"tag_{letter}" for letter in free], steps)

    def partial(self, state: Pile, query: str) -> Guesses:
        letters, covers = state.letters(), state.covers()
        meetings = {strip: sum(strip in pair for pair in state.overlaps) for strip in letters}
        usual = sum(meetings.values()) / len(meetings)

        def near_the_letter(strip: int, upper: int) -> bool:
            (lettered_end, far_end), across = state.strips[strip].ends(), state.strips[upper].ends()
            return to_segment(lettered_end, *across) < to_segment(far_end, *across)

        seem_free: dict[str, Callable[[int], bool]] = {
            "blank strips ignored": lambda strip: not letters.keys() & covers[strip],
            "only blank strips checked": lambda strip: not covers[strip] - letters.keys(),
            "only the lettered half checked": lambda strip: not any(near_the_letter(strip, on) for on in covers[strip]),
            "takes the strips that meet fewest": lambda strip: meetings[strip] < usual,
            "takes the strips that are mostly on top": lambda strip: 2 * len(covers[strip]) < meetings[strip],
            "a single covering strip missed": lambda strip: len(covers[strip]) < 2,
        }
        return {name: tuple(letters[strip] for strip in letters if test(strip)) for name, test in seem_free.items()}
