from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from trace_tasks_core import Draws, Guesses, Levels, Solution, direction, listing, mention, require
from trace_tasks_core.draw import distance

from .scene import VillageTask
from .terrain import Spot
from .village import Thing, Village, settle
from .words import bank_rule, crossing_counts

_LEAST_APART = 150
_LEAST_SHARE = 0.115
_CLOSE_SHARE = 0.2
_HALF_SLANT = (12, 5)  # halfway between level and diagonal

Gauge = Callable[[Spot, Spot], float]

_AXIS_RULES: dict[str, Gauge] = {
    "distance along the axes": lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]),
    "the longer axis only": lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])),
}
"""The first overrates a slanting distance and the second underrates it, so a rival can mislead only one."""
_ONE_AXIS: dict[str, Gauge] = {
    "left to right only": lambda a, b: abs(a[0] - b[0]),
    "top to bottom only": lambda a, b: abs(a[1] - b[1]),
}


def _ranked(village: Village, query: str) -> list[Thing]:
    """The other landmarks, with the nearest or the farthest first."""
    anchor, sign = village.spot_of(village.asked[0]), direction(query).sign
    others = [thing for thing in village.landmarks if thing.spot != anchor]
    return sorted(others, key=lambda thing: -sign * distance(anchor, thing.spot))


def _counts(village: Village, anchor: Spot, spot: Spot) -> bool:
    """On a sheet, only the reference's own bank counts."""
    return not village.sheet or village.sheet.beyond(spot) == village.sheet.beyond(anchor)


def _can_lead(anchor: Spot, plot: Spot, sign: int, trap: Gauge | None) -> bool:
    """Whether a plot is far enough away, and at such a slant that the trap makes it look worse than most."""
    length = distance(anchor, plot)
    if not trap or length < _LEAST_APART:
        return length >= _LEAST_APART
    usual = trap((0, 0), _HALF_SLANT) / distance((0, 0), _HALF_SLANT)
    return sign * (trap(anchor, plot) - usual * length) < 0


def _layout(draws: Draws, village: Village, sign: int, trap: Gauge | None, pairs: int, place: int) -> list[Spot]:
    """The reference, the winner and the rest. Each of `pairs` leaders has a close rival, which `trap` prefers.

    The leader in `place` wins, as all that beat it are across the river. So distances alone do not tell which it is.
    """
    rng, level, plots = draws.answer, draws.level, village.ground.plots
    anchor = rng.pick(plots)
    leaders = list(islice((plot for plot in rng.deal(plots) if _can_lead(anchor, plot, sign, trap)), pairs))
    require(len(leaders) == pairs)
    winner = sorted(leaders, key=lambda plot: -sign * distance(anchor, plot))[place]

    def trailing(leader: Spot, most: float) -> tuple[float, float]:
        """The least and the greatest distance that is clearly behind a leader's, and not too far behind."""
        length = distance(anchor, leader)
        clear = max(level.least_lead, length * _LEAST_SHARE)
        ends = sorted(length - sign * lead for lead in (clear, max(most, length * _CLOSE_SHARE)))
        return ends[0], ends[1]

    def loses(plot: Spot) -> bool:
        return shortest <= distance(anchor, plot) <= longest or not _counts(village, anchor, plot)

    shortest, longest = trailing(winner, 2 * village.side)
    chosen = [anchor, winner, *(leader for leader in leaders if leader != winner)]
    require(_counts(village, anchor, winner) and all(map(loses, chosen[2:])) and 2 * pairs < level.landmarks)
    lengths = [distance(anchor, plot) for plot in plots]
    for leader in chosen[1:]:
        low, high = trailing(leader, level.greatest_lead)
        close = [plot for plot, length in zip(plots, lengths, strict=True) if low <= length <= high]
        tempting = [plot for plot in close if not trap or sign * (trap(anchor, plot) - trap(anchor, leader)) > 0]
        fair = partial(_counts, village, anchor) if leader == winner else loses
        rivals = [plot for plot in tempting if plot not in chosen and fair(plot)]
        require(rivals)
        chosen.append(rng.pick(rivals))
    losers = (plot for plot in rng.deal(plots) if plot not in chosen and loses(plot))
    chosen += islice(losers, level.landmarks - len(chosen))
    require(len(chosen) == level.landmarks)
    return chosen


class NearestLandmarkTask(VillageTask):
    """Name the landmark nearest to, or farthest from, another in a straight line; from level 6, on the same bank."""

    queries = ("nearest", "farthest")
    answer_type = "string"
    annotation_type = "point_map"
    roles = ("reference", "landmark")
    reasoning = ("spatial_relations", "ranking")
    levels = Levels(
        landmarks=(5, 6, 7, 8, 8, 8, 8, 8, 8, 8),
        scenery=(0.3, 0.45, 0.55, 0.7, 0.85, 0.4, 0.45, 0.5, 0.55, 0.6),
        least_lead=(80, 60, 50, 45, 40, 45, 45, 40, 40, 40),
        greatest_lead=(400, 200, 160, 120, 100, 160, 160, 140, 140, 140),
        trap_share=(0.5, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0),
        cells=(0, 0, 0, 0, 0, 9, 11, 12, 13, 14),
        pairs=(1, 1, 1, 1, 1, 2, 3, 3, 3, 3),
    )
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Village:
        village = settle(draws, draws.level.landmarks, draws.level.scenery, cells=draws.level.cells)
        trap = draws.setup.pick(list(_AXIS_RULES.values())) if draws.setup.chance(draws.level.trap_share) else None
        pairs = draws.level.pairs if village.sheet else 1
        anchor, *spots = _layout(draws, village, direction(query).sign, trap, pairs, draws.setup.below(pairs))
        kinds = [kind for kind, _ in village.landmarks]
        wanted = kinds.index(draws.aim(sorted(kinds[1:]))) - 1
        winner, spots = spots[0], draws.answer.shuffled(spots)
        spots[spots.index(winner)], spots[wanted] = spots[wanted], winner
        return replace(village.moved([anchor, *spots]), asked=(kinds[0],))

    def solve(self, state: Village, query: str) -> Solution:
        (reference,), ranked, steps = state.asked, _ranked(state, query), []
        anchor = state.spot_of(reference)
        kept = [thing for thing in ranked if _counts(state, anchor, thing.spot)]
        if sheet := state.sheet:
            others, beyond = sorted(ranked), sheet.beyond(anchor)
            steps = [
                bank_rule(sheet, beyond, f"the {reference}'s side"),
                f"For the {listing(kind for kind, _ in others)}, "
                f"the crossings number {crossing_counts(sheet, others, beyond)}.",
                f"That leaves the {listing(kind for kind, _ in sorted(kept))}.",
            ]
        apart = [
            f"{round(distance(anchor, spot) / 10) * 10} to the {mention(kind, kind)}" for kind, spot in sorted(kept)
        ]
        steps += [
            f"From the {mention(reference, reference)}, the distance in pixels is about {listing(apart)}.",
            f"The {kept[0].kind} is the {query}, followed by the {kept[1].kind}.",
        ]
        return Solution(kept[0].kind, {"reference": reference, "landmark": kept[0].kind}, steps)

    def meaning(self, state: Village) -> object:
        return state.spot_of(state.asked[0]), sorted(spot for _, spot in state.landmarks)

    def slots(self, state: Village) -> dict[str, object]:
        return {"reference": state.asked[0]}

    def partial(self, state: Village, query: str) -> Guesses:
        anchor, ranked, sign = state.spot_of(state.asked[0]), _ranked(state, query), direction(query).sign
        kept, middle = [thing for thing in ranked if _counts(state, anchor, thing.spot)], state.side // 2

        def best(gauge: Gauge, origin: Spot) -> str:
            return max(kept, key=lambda thing: sign * gauge(origin, thing.spot)).kind

        guesses = {name: best(gauge, anchor) for name, gauge in (_AXIS_RULES | _ONE_AXIS).items()}
        guesses["from the middle of the map"] = best(distance, (middle, middle))
        if not state.sheet:
            return guesses
        places = {f"place {place + 1}, the river ignored": thing.kind for place, thing in enumerate(ranked)}
        lengths = [distance(anchor, spot) for _, spot in ranked]
        gaps = [abs(first - second) for first, second in pairwise(lengths)]
        guesses["the one before the widest gap"] = ranked[gaps.index(max(gaps))].kind
        return guesses | places | {"any on the same bank": [kind for kind, _ in kept]}
