"""Six prints, and views of them of which any could be the folded net."""

from itertools import combinations, product

from trace_tasks_core import Stream

from .handed import LETTER_SHAPES, TOOLS, mirrored, toothed
from .symbols import PLAIN, POINTING, Print, View

Options = tuple[list[Print], tuple[View, ...]]

_CROSSED = 4  # so many sets are two choices for each of two faces, and then neither face can go unchecked


def symbol_options(rng: Stream, pointing: int, sets: int, hands: int, turns: int) -> Options:
    """All views show the first print, or else one of two mirror images might have to be right."""
    prints = [Print(symbol, rng.below(4)) for symbol in rng.sample(POINTING, pointing)]
    prints += [Print(symbol, 0) for symbol in rng.sample(PLAIN, 6 - pointing)]
    firsts = [prints[0]._replace(turn=turn) for turn in rng.sample(range(4), turns)] if pointing else prints[:1]
    if sets == _CROSSED:
        others = rng.shuffled(prints[1:])
        pairs = [list(pair) for pair in product(others[:2], others[2:4])]
    else:
        pairs = [rng.shuffled(pair) for pair in rng.sample(list(combinations(prints[1:], 2)), sets)]
    views = [(first, *pair[::way]) for pair in pairs for way in (1, -1)[:hands] for first in firsts]
    return prints, tuple(rng.shuffled(_held(view, rng.below(3)) for view in views))


def handed_options(rng: Stream, teeth: int) -> Options:
    """Three shapes in both hands, and the eight views made by one choice each of a hand, a shape and a turn."""
    tool = rng.pick(TOOLS)
    shapes = [toothed(tool, teeth - fewer) for fewer in range(3)] if teeth else rng.sample(LETTER_SHAPES, 3)
    first, second, third = rng.pick((shapes, shapes[::-1]))
    hands = rng.shuffled(((second, third), (mirrored(second), mirrored(third))))
    choices = [list(product(symbols, [rng.below(4)])) for symbols in ((first, mirrored(first)), hands[0])]
    choices.append(list(product([rng.pick(hands[1])], rng.sample(range(4), 2))))
    choices = rng.shuffled(choices)
    # Views that differ in one choice are held differently, and each place on the cube is needed to tell some apart.
    holds, views = rng.sample(range(3), 2), []
    for picks in product((0, 1), repeat=3):
        view = tuple(Print(*choice[pick]) for choice, pick in zip(choices, picks, strict=True))
        views.append(_held(view, holds[sum(picks) % 2]))
    return [Print(symbol, rng.below(4)) for symbol in (*shapes, *map(mirrored, shapes))], tuple(rng.shuffled(views))


def _held(view: View, top: int) -> View:
    """The same corner, with another of its faces on top."""
    return view[top:] + view[:top]
