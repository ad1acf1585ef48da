from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product

from trace_tasks_core import ABSENT, Draws, Guesses, Levels, Solution, Stream, mention, only, require, tied_best
from trace_tasks_core.draw.scatter import picks

from .designs import (
    COLOR,
    Design,
    altered,
    designs_of,
    differences,
    forms_in_play,
    slip_name,
    some_details,
    spoken,
    unlike,
    varying,
)
from .field import Field, empty_field, headings_for, pitch_for, radius_for, replaced, specimen_id
from .groups import Member, fan, planted, rough_copies
from .painting import Painter, card_size
from .scene import TILTS, SearchTask, aim_place, pointed

_SPECIMENS_A_MEMBER = 3.5  # which leaves room to lay all the groups apart
_SWAPS = 2
_CITED = 3


@dataclass(frozen=True)
class State:
    """Each of the `groups` lists specimens that lie and face just as the `members` on the card do."""

    field: Field
    members: tuple[Member, ...]
    groups: tuple[tuple[int, ...], ...]
    turned: bool


def _near_copies(rng: Stream, wanted: Sequence[Design], forms: Sequence[str]) -> list[Sequence[Design]]:
    """Each member has a look-alike, and they occur in every mixture, so that the true group is not the typical one.

    One mixture occurs again, in the true group's stead. In two last groups, members have changed places.
    """
    features = rng.shuffled(feature for feature, choice in enumerate(forms) if len(choice) > 1)
    pairs = [
        (design, altered(design, feature, rng.pick(forms[feature].replace(design[feature], ""))))
        for design, feature in zip(wanted, features, strict=True)
    ]
    require(len(set(chain(*pairs))) == 2 * len(pairs))
    _, *mixtures = product(*pairs)
    one, other = rng.sample(range(len(wanted)), 2)
    swaps = [replaced(group, {one: group[other], other: group[one]}) for group in (wanted, rng.pick(mixtures))]
    return [rng.pick(mixtures), *mixtures, *swaps]


def _flaws(state: State, group: Sequence[int]) -> list[tuple[int, int]]:
    """Each member and feature in which a group departs from the card."""
    pairs = zip(group, state.members, strict=True)
    return [
        (number, feature)
        for number, (at, member) in enumerate(pairs)
        for feature in differences(state.field.designs[at], member.design)
    ]


class ConstellationTask(SearchTask[State]):
    """Find the one exact copy of the card's group of neighbors, and point to its ringed member, or say it is absent."""

    answer_type = "point"
    annotation_type = "point_set"
    reasoning = ("matching", "spatial_relations")
    levels = TILTS | Levels(
        specimens=(42, 50, 60, 80, 120, 150, 200, 320, 360, 400),
        members=(2, 2, 2, 2, 3, 3, 3, 4, 4, 4),
        turned=(False,) * 6 + (True,) * 4,
    )

    def sample(self, draws: Draws, query: str, level: int) -> State:
        rng, size = draws.setup, draws.level
        forms = forms_in_play(rng, some_details(rng, size.members - 1))
        pool = designs_of(forms)
        wanted = rng.sample(pool, size.members)
        contents = _near_copies(rng, wanted, forms)
        group_count = len(contents)
        count = max(size.specimens, round(_SPECIMENS_A_MEMBER * group_count * size.members))
        pitch = pitch_for(count)
        offsets = fan(rng, size.members, pitch)
        field = empty_field(draws, count, size.tilt, card=card_size(offsets, radius_for(count)))
        headings = headings_for(field.kind, size.tilt)
        members = tuple(Member(*xy, rng.pick(headings), design) for xy, design in zip(offsets, wanted, strict=True))
        field, groups = planted(rng, field, members, group_count, pitch, turned=size.turned)
        # The exact copy displaces only the repeated mixture, so that every kind of flaw stays in the picture.
        exact = aim_place(draws, group_count - _SWAPS)
        if exact is not None:
            contents[0] = contents[exact]
            contents[exact] = wanted
        changes = dict(zip(chain(*groups), chain(*contents), strict=True))
        field = replace(field, designs=replaced(picks(rng, pool, len(field)), changes))
        # Copies that chance made are broken up, unless that would change one of the groups.
        meant = None if exact is None else groups[exact][0]
        strays = [at for at in rough_copies(field, members, turned=size.turned) if at != meant]
        require(changes.keys().isdisjoint(strays))
        fillers = [design for design in pool if design not in wanted]
        designs = replaced(field.designs, {at: rng.pick(fillers) for at in strays})
        return State(replace(field, designs=designs), members, tuple(sorted(groups)), size.turned)

    def solve(self, state: State, query: str) -> Solution:
        field, kind = state.field, state.field.species
        varied = varying(field.designs)
        ringed, *others = (f"a {spoken(kind, member.design, varied)}" for member in state.members)
        steps = [
            f"On {mention('the card', 'sample')}, the ringed one is {ringed}. Beside it: {'; '.join(others)}.",
            f"{len(state.groups)} groups in the field are arranged in the same way.",
        ]
        wanted = [member.design for member in state.members]
        exact = [group for group in state.groups if [field.designs[at] for at in group] == wanted]
        rivals = [group for group in state.groups if group not in exact]
        for group in sorted(rivals, key=lambda group: len(_flaws(state, group)))[:_CITED]:
            number, _ = _flaws(state, group)[0]
            fault = unlike(kind, field.designs[group[number]], wanted[number])
            steps.append(f"One fails because its member, {field.cite(group[number])}, {fault}.")
        if not exact:
            return Solution(ABSENT, [], [*steps, "Every group has some such flaw, so none is a copy."])
        group = only(exact)
        steps.append(f"Only one has no such flaw, and in it {field.cite(group[0])} stands for the ringed one.")
        return Solution(specimen_id(group[0]), [specimen_id(at) for at in group], steps)

    def sought(self, state: State) -> object:
        return [tuple(member) for member in state.members], state.turned

    def slots(self, state: State) -> Mapping[str, object]:
        return {**super().slots(state), "marks": len(state.members)}

    def prompt_notes(self, state: State) -> list[str]:
        return ["turned" if state.turned else "unturned"]

    def annotate(self, state: State, painter: Painter) -> None:
        xs, ys, headings, designs = zip(*state.members, strict=True)
        painter.ring(painter.card(list(zip(xs, ys, strict=True)), designs, headings))

    def extras_in_words(self, state: State) -> list[str]:
        lines = ["The card shows these, each with its offset from the first, which is ringed:"]
        kind = state.field.species
        return lines + [f"({x}, {y}), {heading}°: {spoken(kind, design)}." for x, y, heading, design in state.members]

    def partial(self, state: State, query: str) -> Guesses:
        flaws = {group: _flaws(state, group) for group in state.groups}
        designs, wanted = state.field.designs, sorted(member.design for member in state.members)
        passing = {
            "arrangement alone": list(flaws),
            "colors alone": [group for group in flaws if all(feature != COLOR for _, feature in flaws[group])],
            "places in the group ignored": [group for group in flaws if sorted(designs[at] for at in group) == wanted],
        }
        tally = Counter(chain.from_iterable(enumerate(designs[at] for at in group) for group in flaws))
        typical = [sum(tally[number, designs[at]] for number, at in enumerate(group)) for group in flaws]
        passing["the most typical group, without the card"] = tied_best(flaws, typical)
        for number in range(len(state.members)):
            name = f"neighbor {number} not checked" if number else "the ringed one not checked"
            passing[name] = [group for group in flaws if all(at == number for at, _ in flaws[group])]
        for feature in varying(designs):
            passing[slip_name(feature)] = [group for group in flaws if all(at == feature for _, at in flaws[group])]
        return {name: pointed(group[0] for group in groups) for name, groups in passing.items()}
