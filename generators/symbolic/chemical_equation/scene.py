"""A chemical equation whose molecules are cards of atom chips. No formula is written."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple, TypeVar

from trace_tasks_core import LETTERS, Scene, Stream, Task, counted, listing, mention
from trace_tasks_core.draw import WHITE, Box, Canvas, Colour, Look, Point, mix, on, polar, rgb
from trace_tasks_core.keys import released_key

from .reactions import SCENE_ID, Reaction, atoms
from .spots import HEAPS, Arrangement, chip_rows, heap, in_rows
from .symbols import PITCH, Symbol, draw_key, draw_symbol, symbols_of

State = TypeVar("State")

EQUATION = Scene(
    "symbolic",
    SCENE_ID,
    {
        "chip_shape": ("round", "tile", "hexagon"),
        "chip_style": ("model_kit", "pastel", "outline"),
        "card_style": ("panel", "tinted", "framed"),
        "heap": HEAPS,
    },
    higher_axes={"chip_shape": ("round", "round", "hexagon")},
    textbook=True,
)

# The colours of a molecular model kit. Other elements take the spare ones in turn.
_KIT = {"H": "#f4f4f2", "C": "#454a52", "N": "#2f5fd8", "O": "#d92f2f", "S": "#f6d32d", "Cl": "#46c455", "P": "#f7931e"}
_SPARE = ("#8b4fd0", "#35c4d0", "#a5612b", "#f29ac8", "#0f766e", "#aab4c2")
_PITCHES = range(76, 31, -4)
_HEAP_PITCHES = range(44, 27, -2)
HEAP_CANVASES = {"heaps": ((1344, 896), (1344, 1120)), "symbols": ((1120, 896),), "halves": ((1120, 896),)}
_PAD = 10
_WIDEST = 6
# Corners would meet in a heap, where neighbours lie in any direction, so chips that have them are smaller there.
_SIZE_IN_A_HEAP = {"round": 1, "hexagon": 0.94, "tile": 0.82}


@released_key("chemical_equation.molecule")
class Molecule(NamedTuple):
    """A card's chips: `counts[i]` of `elements[i]`."""

    elements: tuple[str, ...]
    counts: tuple[int, ...]

    @property
    def chips(self) -> list[str]:
        """One symbol for each atom."""
        return [element for element, count in zip(*self, strict=True) for _ in range(count)]

    @property
    def in_words(self) -> str:
        """Such as `a card with 2 H chips and 1 O chip`."""
        return "a card with " + listing(counted(count, f"{element} chip") for element, count in zip(*self, strict=True))

    @property
    def formula(self) -> str:
        """What the chips spell, such as `H2O`."""
        return "".join(f"{element}{count if count > 1 else ''}" for element, count in zip(*self, strict=True))


class Shown(NamedTuple):
    """What a picture holds. A coefficient of None is a ? box.

    `narrow_o` keeps the monospace font on chips in rows, though its O looks like a zero, as they were released so.
    """

    cards: Sequence[Molecule]
    reactant_count: int
    coefficients: Sequence[int | None]
    options: Sequence[str] = ()
    arrangement: Arrangement = "rows"
    narrow_o: bool = False

    @property
    def symbols(self) -> dict[str, Symbol]:
        """What the key holds. It is empty if the chips have letters."""
        return symbols_of(self.arrangement, sorted({element for card in self.cards for element in card.elements}))


class EquationTask(Task[State]):
    scene = EQUATION

    @abstractmethod
    def shown(self, state: State) -> Shown:
        """What the picture holds."""

    def draw(self, state: State, look: Look) -> Canvas:
        return _picture(look, self.shown(state))

    def prompt_notes(self, state: State) -> list[str]:
        return ["key"] if self.shown(state).symbols else []

    def in_words(self, state: State) -> str:
        shown = self.shown(state)
        terms = list(map(_term_in_words, shown.coefficients, shown.cards))
        options = [f'Option {letter} reads "{text}".' for letter, text in zip(LETTERS, shown.options, strict=False)]
        before, after = terms[: shown.reactant_count], terms[shown.reactant_count :]
        return "\n".join(["Before the arrow, in order:", *before, "After the arrow, in order:", *after, *options])


def _term_in_words(coefficient: int | None, card: Molecule) -> str:
    return f"{'A ? box' if coefficient is None else f'The coefficient {coefficient}'}, then {card.in_words}."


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


def _chip(canvas: Canvas, look: Look, center: Point, pitch: int, element: str, colour: Colour) -> None:
    theme, radius = look.theme, pitch // 2 - 2
    style = "outline" if theme.textbook else look["chip_style"]
    fill = {"model_kit": colour, "pastel": mix(colour, WHITE, 0.62), "outline": theme.panel}[style]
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


def card_size(spots: Sequence[Point], pitch: int) -> tuple[int, int]:
    """The even width and height of a card around chips at these spots, which are in pitches from its middle."""
    across, down = (2 * (round((max(side) + 0.5) * pitch) + _PAD) for side in zip(*spots, strict=True))
    return across, down


class _Plan(NamedTuple):
    """The terms on each line, the chips' spacing, and the spots of each card's chips."""

    lines: Sequence[range]
    pitch: int
    spots: Sequence[Sequence[Point]]

    @property
    def slot(self) -> int:
        return max(42, self.pitch - 8)

    def size(self, term: int) -> tuple[int, int]:
        return card_size(self.spots[term], self.pitch)

    def width(self, line: range) -> int:
        """Each term has a sign, a coefficient and a card; the arrow is twice as wide as a plus."""
        return sum(self.size(term)[0] + 2 * self.slot + 6 for term in line) + (self.slot if line[0] else 0)

    def height(self, line: range) -> int:
        return max(self.size(term)[1] for term in line)

    def fits(self, room: Box) -> bool:
        return all(
            self.width(line) <= room.width and self.height(line) + 16 <= room.height / len(self.lines)
            for line in self.lines
        )


def _plans(look: Look, shown: Shown, room: Box) -> Iterator[_Plan]:
    """Layouts from that with the largest chips: on one line, or else with the products on a second."""
    count, left = len(shown.cards), shown.reactant_count
    one_line, two_lines = [range(count)], [range(left), range(left, count)]
    if shown.arrangement != "rows":
        spots = [
            heap(look.layout.fork(f"heap {term}"), look["heap"], sum(card.counts))
            for term, card in enumerate(shown.cards)
        ]
        yield from (_Plan(two_lines, pitch, spots) for pitch in ([PITCH] if shown.symbols else _HEAP_PITCHES))
        return
    for pitch, lines, columns in product(_PITCHES, (one_line, two_lines), (4, 3, 2)):
        rows = min(5, int((room.height / len(lines) - 2 * _PAD - 16) // pitch))
        lengths = [chip_rows(card.counts, columns, rows) for card in shown.cards] if rows > 0 else []
        if lengths and max(map(max, lengths)) <= _WIDEST:
            yield _Plan(lines, pitch, list(map(in_rows, lengths)))


@contextmanager
def _round_o(canvas: Canvas, shown: Shown) -> Iterator[None]:
    """Write symbols in a font whose O is not like a zero."""
    font, kept = canvas.font, shown.narrow_o and shown.arrangement == "rows"
    canvas.font = "open" if font == "mono" and not kept else font
    yield
    canvas.font = font


def below_key(canvas: Canvas, look: Look, room: Box, shown: Shown) -> Box:
    """Draw the key if the chips need one, and return the room that is left."""
    with _round_o(canvas, shown):
        return draw_key(canvas, look, room, shown.symbols) if shown.symbols else room


def draw_shown(canvas: Canvas, look: Look, room: Box, shown: Shown) -> None:
    """Draw the terms, with `?` for a coefficient of None. Places `slot_i`, `molecule_i` and `first_<element>`."""
    theme, rng = look.theme, look.layout
    room = below_key(canvas, look, room, shown)
    plan = next((plan for plan in _plans(look, shown, room) if plan.fits(room)), None)
    if plan is None:
        raise ValueError(f"{shown.cards} do not fit in {room}.")
    slot, spare = plan.slot, room.height - sum(plan.height(line) for line in plan.lines)
    gap, across = min(90, spare // (len(plan.lines) + 1) + 8), rng.uniform(0.25, 0.75)
    top = round(room.y0 + (spare - gap * (len(plan.lines) - 1)) * rng.uniform(0.3, 0.7))
    for line in plan.lines:
        x, y = round(room.x0 + (room.width - plan.width(line)) * across), top + plan.height(line) // 2
        for term in line:
            if term == shown.reactant_count:
                canvas.arrow((x + 12, y), (x + 2 * slot - 12, y), theme.ink, 5, head=26, needed=True)
                x += 2 * slot
            elif term:
                canvas.text("+", (x + slot // 2, y), 0.8 * slot, theme.muted, bold=True)
                x += slot
            box, (width, height) = Box.at((x + slot // 2, y), slot, slot + 12), plan.size(term)
            card = Box.at((box.x1 + 6 + width // 2, y), width, height)
            _slot(canvas, box, shown.coefficients[term])
            canvas.place(f"slot_{term}", box)
            canvas.place(f"molecule_{term}", card)
            centers = draw_card(canvas, look, shown, term, card, plan.spots[term], plan.pitch)
            for element, center in zip(shown.cards[term].chips, centers, strict=True):
                if f"first_{element}" not in canvas.places:
                    canvas.place(f"first_{element}", Box.at(center, plan.pitch - 4))
            x = round(card.x1)
        top += plan.height(line) + round(gap)


def draw_card(
    canvas: Canvas, look: Look, shown: Shown, term: int, card: Box, spots: Sequence[Point], pitch: int
) -> list[Point]:
    """Draw one term's card and chips. Returns the middle of each chip."""
    theme, symbols, colours = look.theme, shown.symbols, _colours(shown.cards, look.layout.fork("colours"))
    fill, stroke = {
        "panel": (theme.panel, theme.line),
        "tinted": (theme.tint(theme.accent), theme.grid),
        "framed": (theme.panel, theme.accent),
    }[look["card_style"]]
    canvas.card(card, fill, stroke, radius=16)
    centers: list[Point] = [(card.center[0] + round(x * pitch), card.center[1] + round(y * pitch)) for x, y in spots]
    size = round(_SIZE_IN_A_HEAP[look["chip_shape"]] * pitch) if shown.arrangement == "heaps" else pitch
    with _round_o(canvas, shown):
        for element, center in zip(shown.cards[term].chips, centers, strict=True):
            if symbols:
                draw_symbol(canvas, center, symbols[element])
            else:
                _chip(canvas, look, center, size, element, colours[element])
    return centers


def _colours(cards: Sequence[Molecule], rng: Stream) -> dict[str, Colour]:
    spare = iter(rng.shuffled(_SPARE))
    elements = dict.fromkeys(element for card in cards for element in card.elements)
    return {element: rgb(_KIT.get(element) or next(spare)) for element in elements}


def _picture(look: Look, shown: Shown) -> Canvas:
    by_count = {3: ((1120, 448), (896, 448), (896, 672)), 4: ((896, 672), (1120, 448), (896, 448))}
    sizes = HEAP_CANVASES.get(shown.arrangement) or by_count.get(len(shown.cards), ((1120, 672),))
    canvas = look.canvas(*look.layout.pick(sizes))
    draw_shown(canvas, look, look.margins(canvas.box, 14, 36), shown)
    return canvas


def draw_equation(
    canvas: Canvas, look: Look, room: Box, cards: Sequence[Molecule], reactant_count: int, shown: Sequence[int | None]
) -> None:
    """Draw the terms with their chips in rows."""
    draw_shown(canvas, look, room, Shown(cards, reactant_count, shown, narrow_o=True))


def draw_alone(look: Look, cards: Sequence[Molecule], reactant_count: int, shown: Sequence[int | None]) -> Canvas:
    """A picture of an equation with its chips in rows, and nothing else."""
    return _picture(look, Shown(cards, reactant_count, shown, narrow_o=True))
