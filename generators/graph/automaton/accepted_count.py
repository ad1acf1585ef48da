from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Reject, Solution, counted, listing

from .machine import Machine, build
from .scene import MachineTask

# For each level: the states, the symbols, the words, and their length.
_LEVELS = ((4, 2, 3, 3), (5, 2, 4, 4), (6, 2, 5, 5), (7, 2, 5, 7), (8, 3, 6, 7))


def _word(machine: Machine, number: int, length: int, accepted: bool, used: list[str]) -> str:
    """The first new word with this verdict, stepping from `number` by a stride that changes many symbols."""
    alphabet, base = machine.alphabet, len(machine.alphabet)
    for step in range(12):
        word, left = "", number + step * 1_000_003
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
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, symbols, listed, length = _LEVELS[level - 1]
        rng, accepted, machine = draws.answer, draws.aim_count(range(listed + 1)), build(draws, count, symbols)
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
        ends = listing(f"{word} ends in {state.names[state.run(word)[-1]]}" for word in state.words)
        steps = [
            f"The accepting states are {listing(sorted(state.names[end] for end in state.accepting))}.",
            f"Starting from {state.names[state.start]}, {ends}.",
            f"The automaton accepts {counted(len(found), 'word')}{f': {listing(found)}' * bool(found)}.",
        ]
        return Solution(len(found), [f"word_{word}" for word in found], steps)

    def partial(self, state: Machine, query: str) -> Guesses:
        return {
            "the last two symbols only": sum(state.accepts(word[-2:]) for word in state.words),
            "the last symbol left out": sum(state.accepts(word[:-1]) for word in state.words),
            "any visit to an accepting state": sum(
                any(visited in state.accepting for visited in state.run(word)) for word in state.words
            ),
        }
