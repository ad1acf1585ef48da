from collections.abc import Callable

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, Task, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .form import FIELDS, Condition, Field, Form, FormSection, draw_form
from .long_form import CODES, SITES, draw_long_form
from .scene import PAPERWORK

_MOST_WITHOUT_SECTIONS = 24
_CODE_LENGTHS = 5
_DOT = "•"
# How often a field that is not counted is (required, filled).
_NEAR_MISSES = {(True, True): 2, (False, False): 2, (False, True): 1}
_LONG_NEAR_MISSES = {(True, True): 5, (False, False): 3, (False, True): 1}
_MARKS = {"": "no mark", "ticked": "a dagger", "unticked": "a double dagger"}


def _aim(draws: Draws) -> int:
    sizes = draws.level
    return draws.aim_count(range(sizes.least_count, min(sizes.greatest_count, sizes.fields) + 1))


def _short_form(draws: Draws) -> Form:
    rng, sizes = draws.setup, draws.level
    require(sizes.fields <= _MOST_WITHOUT_SECTIONS and not sizes.codes)
    labels, fields = rng.sample(tuple(FIELDS), sizes.fields), []
    missing = draws.answer.shuffled(labels)[: _aim(draws)]
    for label in labels:
        required, filled = draws.answer.weighted(_NEAR_MISSES)
        required, filled = (True, False) if label in missing else (required, filled)
        fields.append(Field(label, required, rng.pick(FIELDS[label]) * filled, rng.chance(sizes.placeholders)))
    return Form(tuple(fields))


def _completed(rng: Stream, count: int, sections: int, codes: float, longest: int, prompted: float) -> list[Field]:
    """Every field filled in, and none marked."""
    fields = []
    for section in range(sections):
        size = len(range(section, count, sections))
        secret = rng.sample(CODES, round(codes * size))
        for label in rng.shuffled(secret + rng.sample(tuple(FIELDS), size - len(secret))):
            digits = longest - rng.below(_CODE_LENGTHS) if label in secret else 0
            value = _DOT * digits or rng.pick(FIELDS[label])
            fields.append(Field(label, False, value, not digits and rng.chance(prompted), section, digits=digits))
    return fields


def _long_form(draws: Draws) -> Form:
    rng, sizes = draws.answer, draws.level
    sections = tuple(FormSection(title, rng.chance()) for title in draws.setup.sample(SITES, sizes.sections))
    completed = draws.once(_completed, sizes.fields, len(sections), sizes.codes, sizes.longest_code, sizes.placeholders)
    missing, fields = rng.shuffled(range(sizes.fields))[: _aim(draws)], []
    for index, field in enumerate(completed):
        required, filled = rng.weighted(_LONG_NEAR_MISSES)
        required, filled = (True, False) if index in missing else (required, filled)
        dagger: Condition = "ticked" if sections[field.section].ticked == required else "unticked"
        conditional = rng.chance(0.65)
        unfinished = field.value[:-1] if field.digits else ""
        fields.append(
            field._replace(
                required=required and not conditional,
                required_if=dagger if conditional else "",
                value=field.value if filled else unfinished,
            )
        )
    return Form(tuple(fields), sections)


def _is_empty(field: Field) -> bool:
    return len(field.value) < max(field.digits, 1)


def _box(state: Form, field: Field) -> Condition:
    return "ticked" if state.sections[field.section].ticked else "unticked"


def _is_required(state: Form, field: Field) -> bool:
    return field.required_if == _box(state, field) if field.required_if else field.required


def _spoken(index: int, field: Field) -> str:
    dots = f" ({len(field.value)} of {field.digits} digits)" if field.digits else ""
    return mention(field.label, f"field_{index}") + dots


def _working(state: Form, section: int) -> list[str]:
    """Which of a section's fields are required, and which of those are empty."""
    required = {at: one for at, one in enumerate(state.fields) if one.section == section and _is_required(state, one)}
    labels = listing((field.label for field in required.values()), "no field")
    empty = [_spoken(index, field) for index, field in required.items() if _is_empty(field)]
    if state.sections:
        title, ticked = state.sections[section]
        box, marks = ("ticked", "daggers") if ticked else ("not ticked", "double daggers")
        steps = [f"In {title} the box is {box}, so asterisks and {marks} apply, which mark {labels}."]
    else:
        steps = [f"An asterisk marks {labels}."]
    if required:
        steps.append(f"Of these, {listing(empty)} {'are' if len(empty) > 1 else 'is'} empty.")
    return steps


class PagesEmptyRequiredCountTask(Task[Form]):
    """Count the fields of a form that are marked as required and have been left empty."""

    scene = PAPERWORK
    answer_type = "integer"
    annotation_type = "bbox_set"
    reasoning = ("filtering", "counting")
    levels = Levels(
        fields=(6, 10, 12, 18, 24, 32, 40, 48, 60, 72),
        sections=(0, 0, 0, 0, 0, 4, 4, 6, 6, 6),
        least_count=(0, 0, 0, 0, 0, 2, 3, 4, 5, 6),
        greatest_count=(3, 4, 5, 7, 9, 11, 12, 14, 17, 20),
        placeholders=(0, 0, 0.5, 0.6, 0.8, 0.8, 0.8, 0.8, 0.8, 0.8),
        codes=(0, 0, 0, 0, 0, 0, 0.3, 0.4, 0.5, 0.66),
        longest_code=(8, 8, 8, 8, 8, 8, 8, 10, 12, 15),
    )
    version = 2
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Form:
        return _long_form(draws) if draws.level.sections else _short_form(draws)

    def solve(self, state: Form, query: str) -> Solution:
        empty = {f"field_{index}": field for index, field in enumerate(state.fields) if _is_empty(field)}
        proof = [place for place, field in empty.items() if _is_required(state, field)]
        steps = [step for section in range(len(state.sections) or 1) for step in _working(state, section)]
        if optional := len(empty) - len(proof):
            verb = "is" if optional == 1 else "are"
            steps.append(f"Besides, {counted(optional, 'field')} {verb} empty but not required.")
        return Solution(len(proof), proof, [*steps, f"That leaves {counted(len(proof), 'required field')} to fill in."])

    def draw(self, state: Form, look: Look) -> Canvas:
        return draw_long_form(state, look) if state.sections else draw_form(state, look)

    def meaning(self, state: Form) -> object:
        if not state.sections:
            return [(field.required, bool(field.value)) for field in state.fields]
        fields = [(field.required, field.required_if, _is_empty(field)) for field in state.fields]
        return fields, [section.ticked for section in state.sections]

    def prompt_notes(self, state: Form) -> list[str]:
        return ["daggers"] * bool(state.sections) + ["codes"] * any(field.digits for field in state.fields)

    def in_words(self, state: Form) -> str:
        said = ["A form with these fields:"]
        for index, field in enumerate(state.fields):
            if state.sections and (index == 0 or state.fields[index - 1].section != field.section):
                said.append(f"{state.sections[field.section].title} section, whose box is {_box(state, field)}:")
            mark = "an asterisk" if field.required else _MARKS[field.required_if]
            if field.digits:
                holds = f"asks for {field.digits} digits and shows {len(field.value)} dots"
            elif field.value:
                holds = f'holds "{field.value}"'
            else:
                holds = "shows a placeholder" if field.prompted else "is blank"
            said.append(f"{field.label} has {mark}, and {holds}.")
        return "\n".join(said)

    def partial(self, state: Form, query: str) -> Guesses:
        empty = [field for field in state.fields if _is_empty(field)]
        missing = [field for field in empty if _is_required(state, field)]
        required = sum(_is_required(state, field) for field in state.fields)

        def among_empty(test: Callable[[Field], object]) -> int:
            return sum(bool(test(field)) for field in empty)

        estimate = round((required + len(empty) - 0.8 * len(state.fields)) / 1.2)
        guesses = {
            "asterisks and blanks tallied apart": max(0, estimate),
            "placeholders taken for values": sum(not field.prompted for field in missing),
            "marks ignored": len(empty),
        }
        if state.sections:
            guesses["asterisks only"] = among_empty(lambda field: field.required)
            guesses["every mark taken for an asterisk"] = among_empty(lambda field: field.required or field.required_if)
            guesses["every box taken as ticked"] = among_empty(lambda one: one.required or one.required_if == "ticked")
            guesses["double daggers read as daggers"] = among_empty(
                lambda field: field.required or (field.required_if and _box(state, field) == "ticked")
            )
        if any(field.digits for field in state.fields):
            guesses["dots uncounted"] = sum(not field.digits for field in missing)
        return guesses
