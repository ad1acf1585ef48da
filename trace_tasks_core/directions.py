"""Opposite words, and which of each pair means more. Solvers and prompts both take their direction from here."""

import re
from dataclasses import dataclass
from functools import cache

from .errors import DefinitionError

# More, then less.
OPPOSITES = (
    ("above", "below"),
    ("add", "subtract"),
    ("after", "before"),
    ("ahead", "back"),
    ("clockwise", "counterclockwise"),
    ("farther", "nearer"),
    ("farthest", "nearest"),
    ("forward", "backward"),
    ("gain", "loss"),
    ("greater", "less"),
    ("greater than", "less than"),
    ("greatest", "least"),
    ("heaviest", "lightest"),
    ("higher", "lower"),
    ("highest", "lowest"),
    ("increase", "decrease"),
    ("increases", "decreases"),
    ("increasing", "decreasing"),
    ("larger", "smaller"),
    ("largest", "smallest"),
    ("later", "earlier"),
    ("latest", "earliest"),
    ("longer", "shorter"),
    ("longest", "shortest"),
    ("maximum", "minimum"),
    ("more", "fewer"),
    ("most", "fewest"),
    ("over", "under"),
    ("peak", "trough"),
    ("peaks", "troughs"),
    ("rise", "fall"),
    ("rises", "falls"),
    ("rising", "falling"),
    ("top", "bottom"),
    ("up", "down"),
    ("upward", "downward"),
)


@dataclass(frozen=True)
class Direction:
    """A word, its opposite, and its sign: 1 if it means more, and -1 if less."""

    word: str
    opposite: str
    sign: int

    def __str__(self) -> str:
        return self.word

    def reversed(self) -> "Direction":
        """The other way."""
        return Direction(self.opposite, self.word, -self.sign)


DIRECTIONS = {
    way.word: way for more, less in OPPOSITES for way in (Direction(more, less, 1), Direction(less, more, -1))
}


_EITHER = re.compile(r"\{(not )?([^{}|]+)\|([^{}|]+)\}")


@cache
def direction(query: str) -> Direction:
    """The direction that a word names, or the last such word of a query, as in `longest_decreasing`."""
    for word in reversed(query.split("_")):
        if word in DIRECTIONS:
            return DIRECTIONS[word]
    raise DefinitionError(
        f"The query {query!r} names no direction. Put a word of trace_tasks_core.directions.OPPOSITES in it, or give "
        "each query wordings of its own."
    )


def directed(wording: str, way: Direction) -> str:
    """The wording with each `{highest|lowest}` settled by the direction. `{not highest|lowest}` takes the other word.

    The order of the two words says nothing, so there is no way to write them the wrong way round.
    """

    def settled(either: re.Match[str]) -> str:
        negated, first, second = either.groups()
        known = DIRECTIONS.get(first)
        if known is None or known.opposite != second:
            raise ValueError(f"{either[0]} is not a pair in trace_tasks_core.directions.OPPOSITES; use one that is.")
        return first if (known.sign == way.sign) != bool(negated) else second

    fixed = _EITHER.sub("", wording)
    if fixed == wording or re.search(rf"\b({way.word}|{way.opposite})\b", fixed, re.IGNORECASE):
        raise ValueError(f"{wording!r} serves both directions, so write each as {{{way.word}|{way.opposite}}}.")
    return _EITHER.sub(settled, wording)


def worded_for(wording: str, query: str) -> str:
    """The wording as `directed` by a query, which may not hold a word that a pair would then contradict."""
    way = direction(query)
    paired = {word for _, first, second in _EITHER.findall(wording) for word in (first, second)}
    for word in query.split("_"):
        if word in paired and word in DIRECTIONS and DIRECTIONS[word].sign != way.sign:
            raise ValueError(
                f"The query {query!r} takes its direction from its last such word, {way.word!r}, so its prompt would "
                f"say the opposite of {word!r}. Put that word last, or give the query wordings of its own."
            )
    return directed(wording, way)
