from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Reject, Solution, counted, listing, mention

from .machine import Machine, build
from .scene import MachineTask
from .tangle import WIRING, on_lattice, permuting

_STRIDE = 1_000_003
_TRIES = 12


def _word(machine: Machine, number: int, length: int, accepted: bool, used: list[str]) -> str:
    """The first new word with this verdict, stepping from `number` by a stride that changes many symbols."""
    alphabet, base = machine.alphabet, len(machine.alphabet)
    for step in range(_TRIES):
        word, left = "", number + step * _STRIDE
        for _ in range(length):
            left, digit = divmod(left, base)
            word += alphabet[digit]
        if word not in used and machine.accepts(word) == accepted:
            return word
    raise Reject


class AcceptedCountTask(MachineTask):
    """Count the listed words that a finite automaton accepts."""

    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("simulation", "filtering", "counting")
    levels = WIRING | Levels(
        states=(4, 5, 6, 7, 8, 9, 11, 11, 12, 13),
        symbols=(2, 2, 2, 2, 3, 3, 3, 3, 3, 3),
        words=(3, 4, 5, 5, 6, 6, 6, 6, 6, 6),
        length=(3, 4, 5, 7, 7, 7, 7, 7, 7, 7),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, listed, length = draws.level.states, draws.level.words, draws.level.length
        rng, accepted = draws.answer, draws.aim_count(range(listed + 1))
        machine = build(draws, count, draws.level.symbols) if on_lattice(draws) else permuting(draws)
        machine = replace(machine, accepting=tuple(sorted(rng.sample(range(count), count // 2))))
        ranks, numbers = rng.shuffled(range(listed)), [rng.below(1 << 20) for _ in range(listed)]
        # Each place gets a word of either verdict, so the machine is the same whatever the count.
        yes, no = list[str](), list[str]()
        for number in numbers:
            yes.append(_word(machine, number, length, True, yes))
            no.append(_word(machine, number, length, False, no))
        return replace(machine, words=tuple((yes if rank < accepted else no)[at] for at, rank in enumerate(ranks)))

    def solve(self, state: Machine, query: str) -> Solution:
        found = [word for word in state.words if state.accepts(word)]
        accepting = listing(state.cited(state.in_order(state.accepting)))
        steps = [f"Each run begins at {state.cite(state.start)}, and the accepting states are {accepting}."]
        for word in state.words:
            card, verdict = mention(word, f"word_{word}"), "accepted" if word in found else "rejected"
            steps.append(f"The word {card} runs {state.spelled(state.run(word))}, so it is {verdict}.")
        steps.append(f"The automaton accepts {counted(len(found), 'word')}{f': {listing(found)}' * bool(found)}.")
        return Solution(len(found), [f"word_{word}" for word in found], steps)

    def partial(self, state: Machine, query: str) -> Guesses:
        return {
            "the last two symbols only": sum(state.accepts(word[-2:]) for word in state.words),
            "the last symbol left out": sum(state.accepts(word[:-1]) for word in state.words),
            "the first symbol left out": sum(state.accepts(word[1:]) for word in state.words),
            "the second half only": sum(state.accepts(word[len(word) // 2 :]) for word in state.words),
            "read from right to left": sum(state.accepts(word[::-1]) for word in state.words),
            "any visit to an accepting state": sum(
                any(visited in state.accepting for visited in state.run(word)) for word in state.words
            ),
        }
