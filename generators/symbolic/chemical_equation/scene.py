"""A chemical equation whose molecules are cards of atom chips. No formula is written."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple, TypeVar

from trace_tasks_core import LETTERS, Scene, Stream, Task, counted, listing, mention
from trace_tasks_core.draw import WHITE, Box, Canvas, Colour, Look, Point, mix, on, polar, rgb
from trace_tasks_core.keys import released_key

from .reactions import SCENE_ID, Reaction, atoms

State = TypeVar("State")

EQUATION = Scene(
    "symbolic",
    SCENE_ID,
    {
        "chip_shape": ("round", "tile", "hexagon"),
        "chip_style": ("model_kit", "pastel", "outline"),
        "card_style": ("panel", "tinted", "framed"),
    },
)

# The colours of a molecular model kit. Other elements take the spare ones in turn.
_KIT = {"H": "#f4f4f2", "C": "#454a52", "N": "#2f5fd8", "O": "#d92f2f", "S": "#f6d32d", "Cl": "#46c455", "P": "#f7931e"}
_SPARE = ("#8b4fd0", "#35c4d0", "#a5612b", "#f29ac8", "#0f766e", "#aab4c2")
_PITCHES = range(76, 31, -4)
_PAD = 10
_WIDEST = 6


@released_key("chemical_equation.molecule")
class Molecule(NamedTuple):
    """A card's chips: `counts[i]` of `elements[i]`."""

    elements: tuple[str, ...]
    counts: tuple[int, ...]

    @property
    def formula(self) -> str:
        """What the chips spell, such as `H2O`."""
        return "".join(f"{element}{count if count > 1 else ''}" for element, count in zip(*self, strict=True))


class Shown(NamedTuple):
    """What a picture holds. A coefficient of None is a ? box."""

    cards: Sequence[Molecule]
    reactant_count: int
    coefficients: Sequence[int | None]
    options: Sequence[str] = ()


class EquationTask(Task[State]):
    scene = EQUATION

    @abstractmethod
    def shown(self, state: State) -> Shown:
        """What the picture holds."""

    def draw(self, state: State, look: Look) -> Canvas:
        shown = self.shown(state)
        return draw_alone(look, shown.cards, shown.reactant_count, shown.coefficients)

    def in_words(self, state: State) -> str:
        shown = self.shown(state)
        terms = list(map(_term_in_words, shown.coefficients, shown.cards))
        options = [f'Option {letter} reads "{text}".' for letter, text in zip(LETTERS, shown.options, strict=False)]
        before, after = terms[: shown.reactant_count], terms[shown.reactant_count :]
        return "\n".join(["Before the arrow, in order:", *before, "After the arrow, in order:", *after, *options])


def _term_in_words(coefficient: int | None, card: Molecule) -> str:
    chips = listing(counted(count, f"{element} chip") for element, count in zip(*card, strict=True))
    return f"{'A ? box' if coefficient is None else f'The coefficient {coefficient}'}, then a card with {chips}."


def molecules(reaction: Reaction) -> tuple[Molecule, ...]:
    """The cards of a reaction."""
    return tuple(Molecule(*zip(*atoms(formula), strict=True)) for formula in reaction.formulas)


def reading(reaction: Reaction) -> str:
    """The working's first step, which names the molecule on each card."""
    named = [mention(formula, f"molecule_{term}") for term, formula in enumerate(reaction.formulas)]
    before, after = named[: reaction.reactant_count], named[reaction.reactant_count :]
    return f"The chips spell {' + '.join(before)} → {' + '.join(after)}."


def tally(element: str, surplus: Sequence[int], coefficients: Sequence[int | None]) -> str:
    """`O totals 2 × 2 + 1 × 3 = 7 before the arrow and 7 × 1 = 7 after it`. A term with a ? box is left out."""
    terms = [(coefficient, count) for coefficient, count in zip(coefficients, surplus, strict=True) if coefficient]
    before = _added([(coefficient, count) for coefficient, count in terms if count > 0])
    after = _added([(coefficient, -count) for coefficient, count in terms if count < 0])
    return f"{element} totals {before} before the arrow and {after} after it"


def _added(terms: Sequence[tuple[int, int]]) -> str:
    products = " + ".join(f"{coefficient} × {count}" for coefficient, count in terms)
    return f"{products} = {sum(coefficient * count for coefficient, count in terms)}" if terms else "0"


@cache
def _chip_rows(counts: tuple[int, ...], columns: int, rows: int) -> tuple[int, ...]:
    """The chips in each row of a card, which is wider than `columns` only if it must be."""
    total = sum(counts)
    if total <= min(3, columns):
        return (total,)
    by_element = tuple(length for count in counts for length in _even(count, columns))
    if len(by_element) <= rows:
        return by_element
    return _even(total, max(-(-total // rows), min(columns, isqrt(total - 1) + 1)))


def _even(count: int, width: int) -> tuple[int, ...]:
    rows = -(-count // width)
    return tuple(count // rows + (row < count % rows) for row in range(rows))


def _chip(canvas: Canvas, look: Look, center: Point, pitch: int, element: str, colour: Colour) -> None:
    theme, radius = look.theme, pitch // 2 - 2
    fill = {"model_kit": colour, "pastel": mix(colour, WHITE, 0.62), "outline": theme.panel}[look["chip_style"]]
    if look["chip_shape"] == "round":
        canvas.disc(center, radius, fill, theme.ink, needed=True)
    elif look["chip_shape"] == "tile":
        canvas.rect(Box.at(center, 2 * radius), fill, theme.ink, radius=radius // 3, needed=True)
    else:
        canvas.polygon([polar(center, radius + 0.5, 60 * at) for at in range(6)], fill, theme.ink, needed=True)
    canvas.text(element, center, max(15, 0.44 * pitch), on(fill), bold=True, fit=max(26, 1.55 * radius))


def _slot(canvas: Canvas, box: Box, coefficient: int | None) -> None:
    theme = canvas.theme
    if coefficient is None:
        canvas.rect(box, theme.panel, theme.accent, 3, radius=10, needed=True)
    text, colour = ("?", theme.accent) if coefficient is None else (str(coefficient), theme.ink)
    canvas.text(text, box.center, 0.8 * box.width, colour, bold=True, fit=box.width)


class _Plan(NamedTuple):
    """The terms on each line, the chips' spacing, and the chips in each row of each card."""

    lines: Sequence[range]
    pitch: int
    chip_rows: Sequence[tuple[int, ...]]

    @property
    def slot(self) -> int:
        return max(42, self.pitch - 8)

    def card_width(self, term: int) -> int:
        return max(self.chip_rows[term]) * self.pitch + 2 * _PAD

    def width(self, line: range) -> int:
        """Each term has a sign, a coefficient and a card; the arrow is twice as wide as a plus."""
        return sum(self.card_width(term) + 2 * self.slot + 6 for term in line) + (self.slot if line[0] else 0)

    def height(self, line: range) -> int:
        return max(len(self.chip_rows[term]) for term in line) * self.pitch + 2 * _PAD


def _plan(cards: Sequence[Molecule], reactant_count: int, room: Box) -> _Plan:
    """The layout with the largest chips: on one line if they fit, or else with the products on a second."""
    count = len(cards)
    for pitch in _PITCHES:
        for lines in ([range(count)], [range(reactant_count), range(reactant_count, count)]):
            rows = min(5, int((room.height / len(lines) - 2 * _PAD - 16) // pitch))
            for columns in (4, 3, 2) if rows > 0 else ():
                plan = _Plan(lines, pitch, [_chip_rows(card.counts, columns, rows) for card in cards])
                if max(map(max, plan.chip_rows)) <= _WIDEST and all(plan.width(line) <= room.width for line in lines):
                    return plan
    raise ValueError(f"{cards} do not fit in {room}.")


def draw_equation(
    canvas: Canvas, look: Look, room: Box, cards: Sequence[Molecule], reactant_count: int, shown: Sequence[int | None]
) -> None:
    """Draw the terms, with `?` for a coefficient of None. Places `slot_i`, `molecule_i` and `first_<element>`."""
    theme, rng = look.theme, look.layout
    plan, colours = _plan(cards, reactant_count, room), _colours(cards, rng.fork("colours"))
    pitch, slot = plan.pitch, plan.slot
    spare = room.height - sum(plan.height(line) for line in plan.lines)
    gap, across = min(90, spare // (len(plan.lines) + 1) + 8), rng.uniform(0.25, 0.75)
    top = round(room.y0 + (spare - gap * (len(plan.lines) - 1)) * rng.uniform(0.3, 0.7))
    fill, stroke = {
        "panel": (theme.panel, theme.line),
        "tinted": (theme.tint(theme.accent), theme.grid),
        "framed": (theme.panel, theme.accent),
    }[look["card_style"]]
    for line in plan.lines:
        x, y = round(room.x0 + (room.width - plan.width(line)) * across), top + plan.height(line) // 2
        for term in line:
            if term == reactant_count:
                canvas.arrow((x + 12, y), (x + 2 * slot - 12, y), theme.ink, 5, head=26, needed=True)
                x += 2 * slot
            elif term:
                canvas.text("+", (x + slot // 2, y), 0.8 * slot, theme.muted, bold=True)
                x += slot
            box = Box.at((x + slot // 2, y), slot, slot + 12)
            card = Box.at(
                (box.x1 + 6 + plan.card_width(term) // 2, y), plan.card_width(term), plan.height(range(term, term + 1))
            )
            _slot(canvas, box, shown[term])
            canvas.card(card, fill, stroke, radius=16)
            canvas.place(f"slot_{term}", box)
            canvas.place(f"molecule_{term}", card)
            chips = (element for element, count in zip(*cards[term], strict=True) for _ in range(count))
            for row, length in enumerate(plan.chip_rows[term]):
                for column, element in zip(range(length), chips, strict=False):
                    center = (
                        card.center[0] + (column - (length - 1) / 2) * pitch,
                        card.y0 + _PAD + (row + 0.5) * pitch,
                    )
                    _chip(canvas, look, center, pitch, element, colours[element])
                    if f"first_{element}" not in canvas.places:
                        canvas.place(f"first_{element}", Box.at(center, pitch - 4))
            x = round(card.x1)
        top += plan.height(line) + round(gap)


def _colours(cards: Sequence[Molecule], rng: Stream) -> dict[str, Colour]:
    spare = iter(rng.shuffled(_SPARE))
    elements = dict.fromkeys(element for card in cards for element in card.elements)
    return {element: rgb(_KIT.get(element) or next(spare)) for element in elements}


def draw_alone(look: Look, cards: Sequence[Molecule], reactant_count: int, shown: Sequence[int | None]) -> Canvas:
    """A picture of the equation and nothing else."""
    sizes = {3: ((1120, 448), (896, 448), (896, 672)), 4: ((896, 672), (1120, 448), (896, 448))}
    canvas = look.canvas(*look.layout.pick(sizes.get(len(cards), ((1120, 672),))))
    draw_equation(canvas, look, look.margins(canvas.box, 14, 36), cards, reactant_count, shown)
    return canvas
