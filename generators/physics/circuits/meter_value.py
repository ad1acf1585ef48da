from dataclasses import replace
from fractions import Fraction
from itertools import groupby, pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, listing, mention, require

from .board import Board, Circuit, Kind, part_id, random_grid
from .reduction import (
    Bridge,
    Network,
    Pair,
    bridged,
    carrying,
    formula,
    idle_steps,
    members,
    network_of,
    reducible_board,
    resistance,
    resistor_names,
    share_out,
)  # fmt: skip
from .scene import SNARES, TANGLED_GRIDS, CircuitTask, part_ids, tangle_of
from .tangle import Tangle, tangled_board

Route = list[Pair | Bridge]
"""The ever smaller networks that hold a part, from the whole down to the part's own."""

_READINGS = {"ammeter": [quarters / 4 for quarters in range(1, 17)], "voltmeter": [float(v) for v in range(2, 21)]}
_MOST_VOLTS = 150
_TANGLED_TOTALS, _TANGLED_VOLTS, _LEAST_READING = range(30, 91, 2), range(24, 481), 0.1
_QUARTERS_KEPT = 0.2
"""On a tangled grid, readings in whole quarters would otherwise be common enough to guess."""


def _routes(network: Network) -> dict[int, Route]:
    if isinstance(network, int):
        return {network: []}
    return {part: [network, *route] for member in members(network) for part, route in _routes(member).items()}


def _joining(network: Pair | Bridge) -> str:
    return "bridge" if isinstance(network, Bridge) else "series" if network.series else "parallel"


def _groups(route: Route) -> list[Pair | Bridge]:
    """The route without pairs that only go on with the same joining. Each further one divides current or voltage."""
    return [next(run) for _, run in groupby(route, _joining)]


def _meter_socket(rng: Stream, network: Network, query: str, divisions: int) -> tuple[Route, int]:
    """A socket in series for an ammeter, or in parallel for a voltmeter, so many divisions from the battery."""
    routes, wanted = _routes(network), "series" if query == "ammeter" else "parallel"

    def fits(socket: int) -> bool:
        joinings = [_joining(group) for group in _groups(routes[socket])]
        # In a bridge's own arm, it would not be plain which resistors the meter measures.
        return joinings[-1] == wanted and len(joinings) > divisions and joinings[-2:-1] != ["bridge"]

    fitting = list(filter(fits, rng.shuffled(sorted(routes))))
    require(fitting)
    return routes[fitting[0]], fitting[0]


def _planar_board(
    rng: Stream, grids: str, loops: int, resistors: int, query: str, divisions: int
) -> tuple[Board, Route, int]:
    board, network = reducible_board(rng, random_grid(rng, grids), loops + (query == "voltmeter"), resistors + 1)
    require(network.series)  # a branch straight across the battery would not affect the reading
    return board, *_meter_socket(rng, network, query, divisions)


def _tangled_board(rng: Stream, tangle: Tangle, query: str, divisions: int) -> tuple[Board, Route, int]:
    board = tangled_board(rng, tangle)
    return board, *_meter_socket(rng, network_of(board.fitted(board.kinds("resistor", {}))), query, divisions)


def _arm_voltages(bridge: Bridge, circuit: Circuit, volts: float) -> list[float]:
    arms = [resistance(arm, circuit) for arm in bridge]
    stem, upper, lower = bridged(arms)
    forked = upper * lower / (upper + lower)
    across = volts * forked / (stem + forked)
    upper_out, lower_out = across * arms[1] / upper, across * arms[3] / lower
    return [volts - upper_out, upper_out, volts - lower_out, lower_out, abs(upper_out - lower_out)]


def _falls(route: Route, circuit: Circuit, volts: float) -> list[tuple[float, float]]:
    """The resistance of each network on the route, and the voltage across it."""
    falls = [(resistance(route[0], circuit), volts)]
    for outer, inner in pairwise(route):
        (outer_ohms, across), ohms = falls[-1], resistance(inner, circuit)
        if isinstance(outer, Bridge):
            across = _arm_voltages(outer, circuit, across)[outer.index(inner)]
        elif outer.series:
            across = across * ohms / outer_ohms
        falls.append((ohms, across))
    return falls


def _is_whole(value: float) -> bool:
    return abs(value - round(value)) < 1e-8


def _kind(query: str) -> Kind:
    return "ammeter" if query == "ammeter" else "voltmeter"


def _planar(draws: Draws, query: str) -> Circuit:
    level = draws.level
    board, route, meter = draws.once(_planar_board, level.grids, level.loops, level.resistors, query, level.divisions)
    reading, ohms = draws.aim(_READINGS[query]), share_out(draws, route[0], draws.answer.integer(3, 30), meter)
    kinds = board.kinds("resistor", {meter: _kind(query)})
    values = [float(ohms.get(position, 0)) for position in range(len(kinds))]
    falls = _falls(route, board.fitted(kinds, values), 1)
    volts = reading / falls[-1][1] * (falls[-1][0] if query == "ammeter" else 1)
    exact = [2 * volts, *(100 * volts * share / divisor for r, share in falls for divisor in (1, r))]
    require(volts <= _MOST_VOLTS and all(map(_is_whole, exact)))
    return board.fitted(kinds, [round(volts, 1), *values[1:]])


def _tangled(draws: Draws, query: str) -> Circuit:
    """The battery is chosen last, among those that make the reading whole hundredths."""
    tangle = tangle_of(draws, random_grid(draws.setup, draws.level.grids), draws.level.resistors + 1)
    board, route, meter = draws.once(_tangled_board, tangle, query, draws.level.divisions)
    values = share_out(draws, route[0], draws.answer.pick(_TANGLED_TOTALS), meter, close=True)
    circuit = board.with_resistors(draws.answer, values, {meter: _kind(query)})
    ohms, share = _falls(route, circuit, 1)[-1]
    per_volt = share / ohms if query == "ammeter" else share
    step = Fraction(100 * per_volt).limit_denominator(_TANGLED_VOLTS.stop).denominator
    batteries = [volts for volts in range(step, _TANGLED_VOLTS.stop, step) if volts >= _TANGLED_VOLTS.start]
    require(batteries and _is_whole(100 * per_volt * step))
    volts = draws.answer.pick(batteries)
    reading = volts * per_volt
    require(reading >= _LEAST_READING and (not _is_whole(4 * reading) or draws.answer.chance(_QUARTERS_KEPT)))
    return replace(circuit, parts=(circuit.parts[0]._replace(value=volts), *circuit.parts[1:]))


def _figure(value: float) -> str:
    """A decimal where one is exact, or else a fraction."""
    return f"{value:g}" if _is_whole(100 * value) else str(Fraction(value).limit_denominator())


def _meter_route(circuit: Circuit, query: str) -> tuple[Route, int]:
    (meter,) = circuit.positions(query)
    return _routes(network_of(circuit))[meter], meter


class MeterValueTask(CircuitTask):
    """Work out what an ideal ammeter or voltmeter reads in a network of resistors."""

    queries = ("ammeter", "voltmeter")
    answer_type = "number"
    annotation_type = "point_set"
    reasoning = ("topology", "formula_evaluation")
    levels = SNARES | Levels(
        grids=("3x2 4x2", "3x3 4x3", "4x3 3x4", "4x3 3x4 5x3", "5x3 4x4", *TANGLED_GRIDS),
        loops=(1, 2, 3, 3, 4, 5, 6, 8, 9, 11),
        resistors=(2, 3, 4, 6, 7, 8, 10, 13, 15, 18),
        divisions=(0, 1, 1, 2, 3, 2, 2, 3, 3, 4),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Circuit:
        return _tangled(draws, query) if draws.level.grids in TANGLED_GRIDS else _planar(draws, query)

    def solve(self, state: Circuit, query: str) -> Solution:
        (route, meter), working = _meter_route(state, query), list[str]()
        resistance(route[0], state, working)
        (ohms, volts), *inner = dict.fromkeys(_falls(route, state, state.parts[0].value))
        names = resistor_names(state)
        steps = [
            *idle_steps(state, route[0], names),
            f"Reducing the network, {'; '.join(working)}.",
            f"So {mention(f'{volts:g} V', part_id(0))} drives {_figure(volts / ohms)} A through the battery.",
        ]
        if inner:
            shares = ", then ".join(f"the {r:g} Ω part has {_figure(v)} V and {_figure(v / r)} A" for r, v in inner)
            steps.append(f"Going in toward the {query}, {shares}.")
            ohms, volts = inner[-1]
        measured = [part for part in carrying(_groups(route)[-1], state) if part != meter]
        relation = "that current, which feeds" if query == "ammeter" else "that voltage, which is across"
        together = " taken together" if len(measured) > 1 else ""
        resistors = listing(mention(names[part], part_id(part)) for part in measured)
        steps.append(f"The {mention(query, part_id(meter))} shows {relation} {resistors}{together}.")
        return Solution(round(volts / ohms if query == "ammeter" else volts, 2), part_ids(measured), steps)

    def meaning(self, state: Circuit) -> object:
        return state.parts[0].value, formula(network_of(state), [f"{p.kind}{p.value:g}" for p in state.parts])

    def partial(self, state: Circuit, query: str) -> Guesses:
        volts, values = state.parts[0].value, [part.value for part in state.parts[1:] if part.value]
        route, _ = _meter_route(state, query)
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
