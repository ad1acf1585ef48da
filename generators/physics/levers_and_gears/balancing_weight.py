from collections.abc import Callable, Sequence
from fractions import Fraction

from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, listing, mention
from trace_tasks_core.draw import Canvas, Look

from .lever import UNKNOWNS, Beam, Lever, Load, draw_lever, load_name
from .mobiles import mobile, moment, single_lever
from .scene import MACHINES

_SINGLE_ANSWERS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20)
_MOBILE_ANSWERS = range(3, 41)
_WAYS = (("clockwise", 1), ("counterclockwise", -1))
_HOLDERS = {"labels": "a weight of {} N", "discs": "a stack of {} discs", "marbles": "a jar of {} marbles"}


def _weight(beam: Beam, below: int | Fraction) -> int | Fraction:
    """The unknown weight that balances a beam with so many newtons on its hook."""
    return -(moment(beam.loads) + below * beam.hook) / Fraction(beam.unknown_mark)


def _carried(beams: Sequence[Beam]) -> int | Fraction:
    """The weight of all that these beams carry."""
    below: int | Fraction = 0
    for beam in reversed(beams):
        below += _weight(beam, below) + sum(load.newtons for load in beam.loads)
    return below


def _known_loads(lever: Lever, tier: int) -> list[Load]:
    """A beam's loads but for its unknown weight. The beams below it are one of them."""
    beam = lever.beams[tier]
    return [*beam.loads, *([Load(beam.hook, int(_carried(lever.lower[tier:])))] if beam.hook else [])]


def _place(mark: int) -> str:
    return f"at mark {abs(mark)} on the {'right' if mark > 0 else 'left'}"


def _loads_in_words(lever: Lever, tier: int) -> list[str]:
    """Each known load, and where it is."""
    return [
        f"{_HOLDERS[lever.pieces].format(newtons) if newtons > 0 else f'a balloon of {-newtons} N'} {_place(mark)}"
        for mark, newtons in lever.beams[tier].loads
    ]


def _beam_name(lever: Lever, tier: int) -> str:
    return f"the beam with {UNKNOWNS[tier]}" if tier else "the top beam" if lever.lower else "the beam"


def _working(lever: Lever, tier: int) -> list[str]:
    """How one beam gives its unknown weight, and what it then passes to the beam above."""
    beam, loads = lever.beams[tier], _known_loads(lever, tier)
    names = [load_name(tier, load.mark) for load in loads]
    said = [*_loads_in_words(lever, tier), f"the lower beam's {loads[-1].newtons} N {_place(beam.hook)}"]
    steps = [f"Counting from its pivot, {_beam_name(lever, tier)} has {listing(map(mention, said, names))}."]
    totals = []
    for way, sign in _WAYS:
        if turning := [load for load in loads if sign * load.mark * load.newtons > 0]:
            totals.append(abs(moment(turning)))
            products = " + ".join(f"{abs(newtons)} × {abs(mark)}" for mark, newtons in turning)
            steps.append(f"The known {way} moment is {products} = {totals[-1]}.")
    owed = f"({max(totals)} − {min(totals)})" if len(totals) > 1 else totals[0]
    weight = -moment(loads) // beam.unknown_mark
    unknown = mention(UNKNOWNS[tier] if tier else "The unknown weight", load_name(tier, beam.unknown_mark))
    steps.append(
        f"{unknown} hangs {_place(beam.unknown_mark)}, so it weighs {owed} ÷ {abs(beam.unknown_mark)} = {weight} N."
    )
    if tier:
        parts = [weight, *(load.newtons for load in loads)]
        steps.append(f"That beam pulls on the one above with {' + '.join(map(str, parts))} = {sum(parts)} N.")
    return steps


class BalancingWeightTask(Task[Lever]):
    """Find the unknown weight on a balanced lever, from the moments of its weights, balloons and hanging levers."""

    scene = MACHINES
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "formula_evaluation")
    levels = Levels(
        beams=(1, 1, 1, 1, 1, 1, 2, 2, 3, 4),
        span=(16, 10, 12, 14, 16, 22, 24, 26, 28, 30),
        weights=(1, 2, 2, 3, 5, 5, 4, 4, 4, 4),
        balloons=(0, 0, 1, 1, 2, 2, 1, 1, 1, 1),
        pieces=("labels",) * 5 + ("discs",) * 2 + ("marbles",) * 3,
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Lever:
        if draws.level.beams == 1 and draws.level.pieces == "labels":
            return single_lever(draws, draws.aim(_SINGLE_ANSWERS))
        return mobile(draws, draws.aim(_MOBILE_ANSWERS))

    def solve(self, state: Lever, query: str) -> Solution:
        steps = [step for tier in reversed(range(len(state.beams))) for step in _working(state, tier)]
        loads, unknown = _known_loads(state, 0), state.unknown_mark
        opposing = [load_name(0, mark) for mark, newtons in loads if mark * newtons * unknown < 0]
        return Solution(-moment(loads) // unknown, opposing, steps)

    def draw(self, state: Lever, look: Look) -> Canvas:
        return draw_lever(state, look)

    def prompt_notes(self, state: Lever) -> Sequence[str]:
        balloons = any(load.newtons < 0 for load in state.loads)
        return [state.pieces, *["balloons"] * balloons, *["mobile"] * bool(state.lower)]

    def in_words(self, state: Lever) -> str:
        sentences = []
        for tier, beam in enumerate(state.beams):
            unknown = f"the weight {UNKNOWNS[tier]}" if tier else "the weight with the question mark"
            things = [*_loads_in_words(state, tier), f"{unknown} {_place(beam.unknown_mark)}"]
            if beam.hook:
                things.append(f"the cord of {_beam_name(state, tier + 1)} {_place(beam.hook)}")
            sentences.append(f"Counting from its pivot, {_beam_name(state, tier)} has {listing(things)}.")
        return " ".join(sentences)

    def meaning(self, state: Lever) -> object:
        def unmirrored(beam: Beam) -> tuple[object, ...]:
            side = 1 if beam.unknown_mark > 0 else -1
            loads = sorted((side * mark, newtons) for mark, newtons in beam.loads)
            return side * beam.unknown_mark, loads, *([side * beam.hook] if beam.hook else [])

        return tuple(part for beam in state.beams for part in unmirrored(beam))

    def partial(self, state: Lever, query: str) -> Guesses:
        unknown, loads = state.unknown_mark, _known_loads(state, 0)
        by_moment = sorted(loads, key=lambda load: abs(load.mark * load.newtons))

        def balancing(kept: Sequence[Load]) -> int:
            return round(-moment(kept) / unknown)

        def misread(slip: Callable[[int], int]) -> int:
            top, *lower = (beam._replace(loads=tuple(Load(m, slip(n)) for m, n in beam.loads)) for beam in state.beams)
            return round(_weight(top, _carried(lower)))

        guesses = {
            "balloons ignored": balancing([load for load in loads if load.newtons > 0]),
            "balloons taken as weights": misread(abs),
            "only the other side counted": balancing([load for load in loads if load.mark * unknown < 0]),
            "only the largest moment counted": abs(balancing(by_moment[-1:])),
            "the smallest moment left out": balancing(by_moment[1:]),
            "distances ignored": abs(sum(newtons if mark > 0 else -newtons for mark, newtons in loads)),
        }
        if state.pieces != "labels":
            guesses["pieces counted in pairs"] = misread(lambda newtons: newtons - newtons % 2 * (newtons > 0))
        if state.lower:
            counted_below = sum(load.newtons for beam in state.lower for load in beam.loads)
            guesses["lettered weights left out"] = round(_weight(state.beams[0], counted_below))
            guesses["the lowest beam left out"] = round(_weight(state.beams[0], _carried(state.lower[:-1])))
        return guesses
