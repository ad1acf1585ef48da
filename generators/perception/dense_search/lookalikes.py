"""Crowds in which a design is rare though its near copies are common, and nothing but the question says which."""

from collections import Counter
from collections.abc import Sequence

from trace_tasks_core import Stream, counted
from trace_tasks_core.draw.scatter import mixed

from .designs import Design, designs_of, differences, unlike
from .field import Field

_CITED = 3
_MOST_DECOYS = 5
_SPECIMENS_A_DECOY = 3


def common_and_rare(forms: Sequence[str]) -> tuple[list[Design], list[Design]]:
    """The designs in two halves, like the squares of a chessboard: changing one detail leads to the other half.

    So a rare design has no rare feature, and all its features but any one also occur together in a common design.
    """
    common: list[Design] = []
    rare: list[Design] = []
    for design in designs_of(forms):
        ranks = sum(map(str.index, forms, design))
        (rare if ranks % 2 else common).append(design)
    return common, rare


def evenly(rng: Stream, designs: Sequence[Design], count: int) -> list[Design]:
    """This many specimens, with as many of each design as of any other."""
    return mixed(rng, (rng.shuffled(designs) * count)[:count])


def crowd(rng: Stream, forms: tuple[str, ...], count: int, copies: range) -> tuple[Design, tuple[Design, ...]]:
    """A rare design, and a crowd without it. A few other rare ones are decoys, each with some number of `copies`."""
    common, rare = common_and_rare(forms)
    model, *others = rng.shuffled(rare)
    room = min(_MOST_DECOYS, count // (_SPECIMENS_A_DECOY * copies[-1]))
    decoys = [design for design in others[:room] for _ in range(rng.pick(copies))]
    return model, tuple(mixed(rng, decoys + evenly(rng, common, count - len(decoys))))


def alone(seen: Sequence[object]) -> list[int]:
    """The places of the looks that occur once."""
    return [seen.index(look) for look, count in Counter(seen).items() if count == 1]


def matching(field: Field, model: Design, features: Sequence[int]) -> list[int]:
    """The places of the specimens that have all these features of the model."""
    places: Sequence[int] = range(len(field))
    designs = field.designs
    for feature in features:
        form = model[feature]
        places = [at for at in places if designs[at][feature] == form]
    return list(places)


def matching_but(field: Field, model: Design, features: Sequence[int], ignored: int) -> list[int]:
    return matching(field, model, [feature for feature in features if feature != ignored])


def near_misses(field: Field, model: Design, features: Sequence[int]) -> list[str]:
    """Working that says how many specimens miss the model by one feature, and how a few of them do."""
    near = {design for design in dict.fromkeys(field.designs) if len(differences(design, model, features)) == 1}
    places = [at for at, design in enumerate(field.designs) if design in near]
    if not places:
        return []
    kind = field.species
    one_of_each = {differences(field.designs[at], model, features)[0]: at for at in places[: 3 * _CITED]}
    examples = [f"{field.cite(at)} {unlike(kind, field.designs[at], model, features)}" for at in one_of_each.values()]
    total = counted(len(places), f"{kind.name} misses", f"{kind.plural} miss")
    return [f"{total} by one feature; for example, {'; '.join(examples[:_CITED])}."]
