from dataclasses import replace
from statistics import multimode

from trace_tasks_core import Draws, Guesses, Levels, Solution, listing, mention, require
from trace_tasks_core.draw.node_names import renamed

from .machine import Machine, build
from .scene import MachineTask


def _asked(machine: Machine) -> tuple[int, str]:
    """The state and the symbol that the question names."""
    return machine.source or 0, machine.words[0]


class NextStateTask(MachineTask):
    """Name the state that one symbol leads to from a named state."""

    answer_type = "string"
    annotation_type = "point"
    reasoning = ("reading",)
    levels = Levels(states=(4, 5, 6, 7, 9), symbols=(2, 2, 3, 3, 3))
    edition = 1

    def sample(self, draws: Draws, query: str, level: int) -> Machine:
        count, symbols = draws.level.states, draws.level.symbols
        column, accepting = draws.setup.below(symbols), draws.setup.below(count)
        place = draws.setup.below(count)
        machine = build(draws, count, symbols)
        asked, answer = machine.names[place], draws.aim(sorted(machine.names))
        # If two symbols led to the same state, it would matter less which one is read.
        forks = [state for state, row in enumerate(machine.moves) if len(set(row)) == symbols]
        sources = [state for state in forks if (machine.moves[state][column] == state) == (answer == asked)]
        require(sources)
        source = draws.answer.pick(sources)
        names = renamed(machine.names, {source: asked, machine.moves[source][column]: answer})
        return replace(machine, names=names, accepting=(accepting,), words=(machine.alphabet[column],), source=source)

    def solve(self, state: Machine, query: str) -> Solution:
        source, symbol = _asked(state)
        target, steps = state.run(symbol, source)[-1], []
        for label, to in state.exits(source):
            cited = mention(label, f"label_{state.names[source]}_{state.names[to]}")
            steps.append(f"the arrow labeled {cited} {'loops back' if to == source else 'leads'} to {state.cite(to)}")
        working = [f"From {state.cite(source)}, {listing(steps)}.", f"The symbol that is read is {symbol}."]
        return Solution(state.names[target], state.ids([target])[0], working)

    def meaning(self, state: Machine) -> object:
        source, _ = _asked(state)
        return super().meaning(replace(state, accepting=(source,)))

    def slots(self, state: Machine) -> dict[str, object]:
        source, symbol = _asked(state)
        return {"state": state.names[source], "symbol": symbol}

    def partial(self, state: Machine, query: str) -> Guesses:
        (source, symbol), names = _asked(state), state.names
        targets = [state.run(symbol, at)[-1] for at in range(len(names))]
        return {
            "the symbol ignored": [names[to] for to in state.moves[source]],
            "read from the start state": names[targets[state.start]],
            "where the symbol leads most states": [names[to] for to in multimode(targets)],
            "the arrow followed backwards": [names[at] for at, to in enumerate(targets) if to == source],
        }
