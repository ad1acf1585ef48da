from itertools import pairwise

from trace_tasks_core import Draws, Guesses, Solution, Stream, require

from .board import Board, Circuit
from .reduction import Network, Pair, formula, leaves, network_of, reducible_board, resistance, share_out
from .scene import CircuitTask, part_ids

# For each level: the grids of points, the loops, the resistors, and the fewest divisions of the current or voltage
# on the way from the battery to the meter. A voltmeter adds a loop.
_LEVELS = (
    (((3, 2), (4, 2)), 1, 2, 0),
    (((3, 3), (4, 3)), 2, 3, 1),
    (((4, 3), (3, 4)), 3, 4, 1),
    (((4, 3), (3, 4), (5, 3)), 3, 6, 2),
    (((5, 3), (4, 4)), 4, 7, 3),
)
_READINGS = {"ammeter": [quarters / 4 for quarters in range(1, 17)], "voltmeter": [float(v) for v in range(2, 21)]}


def _route(network: Network, meter: int) -> list[Pair]:
    """The ever smaller pairs that hold the meter, from the whole network down to the meter's own."""
    if isinstance(network, int) or meter not in leaves(network):
        return []
    return [network, *_route(network.first, meter), *_route(network.second, meter)]


def _divisions(route: list[Pair]) -> int:
    """How often the route changes between series and parallel. Each change divides a current or a voltage."""
    return sum(outer.series != inner.series for outer, inner in pairwise(route))


def _metered(rng: Stream, level: int, query: str) -> tuple[Board, list[Pair], int]:
    sizes, loops, count, divisions = _LEVELS[level - 1]
    board, network = reducible_board(rng, rng.pick(sizes), loops + (query == "voltmeter"), count + 1)
    require(network.series)  # a branch straight across the battery would not affect the reading
    routes = {meter: _route(network, meter) for meter in rng.shuffled(range(1, count + 2))}
    least = max(divisions, query == "voltmeter")
    fitting = [
        m for m, route in routes.items() if route[-1].series == (query == "ammeter") and _divisions(route) >= least
    ]
    require(fitting)
    return board, routes[fitting[0]], fitting[0]


def _falls(route: list[Pair], circuit: Circuit, volts: float) -> list[tuple[float, float]]:
    """The resistance of each pair on the route, and the voltage across it."""
    ohms = [resistance(pair, circuit) for pair in route]
    falls = [(ohms[0], volts)]
    for outer, inner in zip(route, ohms[1:], strict=False):
        falls.append((inner, falls[-1][1] * inner / falls[-1][0] if outer.series else falls[-1][1]))
    return falls


def _meter(circuit: Circuit) -> int:
    return next(position for position, part in enumerate(circuit.parts) if part.kind.endswith("meter"))


class MeterValueTask(CircuitTask):
    """Work out what an ideal ammeter or voltmeter reads in a network of resistors in series and in parallel."""

    queries = ("ammeter", "voltmeter")
    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("topology", "formula_evaluation")

    def sample(self, draws: Draws, query: str, level: int) -> Circuit:
        board, route, meter = draws.once(_metered, level, query)
        reading, ohms = draws.aim(_READINGS[query]), share_out(draws, route[0], draws.answer.integer(3, 30), meter)
        kinds = board.kinds("resistor", {meter: "ammeter" if query == "ammeter" else "voltmeter"})
        values = [float(ohms.get(position, 0)) for position in range(len(kinds))]
        falls = _falls(route, board.fitted(kinds, values), 1)
        volts = reading / falls[-1][1] * (falls[-1][0] if query == "ammeter" else 1)
        exact = [2 * volts, *(100 * volts * share / divisor for r, share in falls for divisor in (1, r))]
        require(volts <= 150 and all(abs(value - round(value)) < 1e-6 for value in exact))
        return board.fitted(kinds, [round(volts, 1), *values[1:]])

    def solve(self, state: Circuit, query: str) -> Solution:
        network, working = network_of(state), list[str]()
        resistance(network, state, working)
        (ohms, volts), *inner = dict.fromkeys(_falls(_route(network, _meter(state)), state, state.parts[0].value))
        steps = [f"First, {'; '.join(working)}.", f"So {volts:g} V drives {volts / ohms:g} A through the battery."]
        if inner:
            shares = ", then ".join(f"the {r:g} Ω part has {v:g} V and {v / r:g} A" for r, v in inner)
            steps.append(f"Going in toward the {query}, {shares}.")
            ohms, volts = inner[-1]
        reading = round(volts / ohms if query == "ammeter" else volts, 2)
        steps.append(f"The {query} measures that {'current' if query == 'ammeter' else 'voltage'}.")
        return Solution(reading, part_ids([0, *leaves(network)]), steps)

    def meaning(self, state: Circuit) -> object:
        return state.parts[0].value, formula(network_of(state), [f"{p.kind}{p.value:g}" for p in state.parts])

    def partial(self, state: Circuit, query: str) -> Guesses:
        volts, values = state.parts[0].value, [part.value for part in state.parts[1:] if part.value]
        route = _route(network_of(state), _meter(state))
        total, own = resistance(route[0], state), resistance(route[-1], state)
        if query == "ammeter":
            guesses = (volts / total, volts / own, volts / sum(map(round, values)))
        else:
            guesses = (volts * own / total, volts, volts * own / sum(map(round, values)))
        names = ("the whole current taken to reach the meter", "the whole voltage taken to reach it", "all in series")
        factors = [reading for reading in _READINGS[query] if volts % reading == 0]
        return {name: round(guess, 2) for name, guess in zip(names, guesses, strict=True)} | {
            "a factor of the battery's voltage": factors
        }
