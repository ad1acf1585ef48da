"""A design is five digits: the color, and then the form of each of its kind's features, all counted from 0."""

from collections.abc import Iterable, Sequence
from itertools import product

from trace_tasks_core import Stream, listing

from .beetles import BEETLE
from .butterflies import BUTTERFLY
from .fish import FISH
from .keys import KEY
from .leaves import LEAF
from .parts import Kind

Design = str

KINDS = {kind.name: kind for kind in (BEETLE, BUTTERFLY, FISH, KEY, LEAF)}
COLORS = ("red", "yellow", "green", "blue")
COLOR, COUNT = 0, 1
FORMS = ("0123", "0123", "012", "012", "012")
"""The digits that each feature can take."""
FEATURES = range(len(FORMS))


def designs_of(forms: Iterable[Sequence[str]]) -> list[Design]:
    """Every design that takes each feature from these forms."""
    return ["".join(digits) for digits in product(*forms)]


EVERY_DESIGN = designs_of(FORMS)


def some_details(rng: Stream, count: int) -> tuple[int, ...]:
    """This many features other than the color."""
    return tuple(sorted(rng.sample(FEATURES[COUNT:], count)))


def two_forms(rng: Stream, feature: int) -> str:
    """Two forms of a detail, in either order. Counts differ by one, so that they have to be counted."""
    if feature == COUNT:
        fewer = rng.below(len(FORMS[COUNT]) - 1)
        return "".join(rng.shuffled(FORMS[COUNT][fewer : fewer + 2]))
    return "".join(rng.sample(FORMS[feature], 2))


def forms_in_play(rng: Stream, details: Sequence[int]) -> list[str]:
    """Every color, two forms of each of these details and one of the others, all in random order."""
    colors = "".join(rng.shuffled(FORMS[COLOR]))
    return [colors, *(two_forms(rng, at) if at in details else rng.pick(FORMS[at]) for at in FEATURES[COUNT:])]


def altered(design: Design, feature: int, form: str) -> Design:
    return design[:feature] + form + design[feature + 1 :]


def differences(first: Design, second: Design, features: Iterable[int] = FEATURES) -> list[int]:
    return [feature for feature in features if first[feature] != second[feature]]


def varying(designs: Iterable[Design]) -> list[int]:
    """The features that take more than one form."""
    return [feature for feature, forms in enumerate(zip(*dict.fromkeys(designs), strict=True)) if len(set(forms)) > 1]


def feature_name(kind: Kind, feature: int) -> str:
    return "color" if feature == COLOR else kind.features[feature - 1].name


def form_name(kind: Kind, design: Design, feature: int) -> str:
    """`red`, or `a forked tail`."""
    names = COLORS if feature == COLOR else list(kind.features[feature - 1].forms)
    return names[int(design[feature])]


def spoken(kind: Kind, design: Design, features: Sequence[int] = FEATURES) -> str:
    """`red fish with 3 stripes and a forked tail`."""
    parts = [form_name(kind, design, feature) for feature in features if feature != COLOR]
    noun = f"{form_name(kind, design, COLOR)} {kind.name}"
    return f"{noun} with {listing(parts)}" if parts else noun


def unlike(kind: Kind, design: Design, model: Design, features: Sequence[int] = FEATURES) -> str:
    """How a design departs from a model: `is blue`, or `has 4 stripes`."""
    return listing(
        f"{'is' if feature == COLOR else 'has'} {form_name(kind, design, feature)}"
        for feature in differences(design, model, features)
    )


def slip_name(feature: int) -> str:
    """A name for overlooking a feature that suits every kind."""
    return {COLOR: "color ignored", COUNT: "marks not counted"}.get(feature, f"detail {feature - COUNT} ignored")
