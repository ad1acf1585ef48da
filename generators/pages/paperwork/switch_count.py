from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, counted, listing, mention
from trace_tasks_core.draw import Canvas, Look

from .nesting import all_on, sample_nested, with_parents
from .profiles import draw_profiles
from .scene import PAPERWORK
from .settings import SECTIONS, Section, Settings, Switch, draw_settings, switch_id


def _flat(draws: Draws, query: str) -> Settings:
    rng, size, asked = draws.setup, draws.level.settings, draws.level.named_sections
    labels = {title: rng.sample(SECTIONS[title], size) for title in rng.sample(tuple(SECTIONS), draws.level.sections)}
    named = rng.sample(tuple(labels), asked)
    states = {label: draws.answer.chance() for section in labels.values() for label in section}
    # Across several sections the count keeps off its ends, where a glance would do.
    wanted = draws.aim(range(2 * asked - 2, size * asked - 2 * asked + 3))
    for turn, label in enumerate(draws.answer.shuffled(label for title in named for label in labels[title])):
        states[label] = (turn < wanted) == (query == "on")
    sections = (Section(title, tuple(Switch(k, states[k]) for k in section)) for title, section in labels.items())
    return Settings(tuple(sections), tuple(named))


def _set_to(section: Section, query: str) -> list[tuple[Switch, tuple[Switch, ...]]]:
    return [(switch, above) for switch, above in with_parents(section.switches) if switch.on == (query == "on")]


def _named(state: Settings) -> list[Section]:
    return [section for title in state.named for section in state.sections if section.title == title]


class PagesSwitchCountTask(Task[Settings]):
    """Count the switches that are on, or off, in the named sections of a settings screen."""

    scene = PAPERWORK
    queries = ("on", "off")
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "counting")
    levels = Levels(
        sections=(2, 4, 6, 6, 9, 6, 6, 6, 6, 6),
        settings=(5, 5, 5, 6, 6, 7, 8, 9, 10, 12),
        named_sections=(1, 1, 2, 3, 4, 2, 2, 2, 2, 2),
        profiles=(1, 1, 1, 1, 1, 2, 3, 3, 4, 5),
        depth=(0, 0, 0, 0, 0, 1, 2, 2, 3, 3),
        knob_only=(False,) * 7 + (True,) * 3,
    )
    edition = 2

    def sample(self, draws: Draws, query: str, level: int) -> Settings:
        is_flat = draws.level.profiles == 1 and not draws.level.depth and not draws.level.knob_only
        return _flat(draws, query) if is_flat else sample_nested(draws, query)

    def solve(self, state: Settings, query: str) -> Solution:
        steps, counts = [], []
        proof: list[str] = []
        for section in _named(state):
            candidates = _set_to(section, query)
            for profile in state.profiles or ("",):
                column = [(switch, all_on(above)) for switch, above in candidates if switch.profile == profile]
                found = {switch_id(section.title, switch): switch.label for switch, free in column if free}
                overridden = [switch.label for switch, free in column if not free]
                where = f"Under {profile}, {section.title}" if profile else section.title
                labels = listing((mention(label, place) for place, label in found.items()), "nothing")
                aside = f"; an ancestor that is off rules out {listing(overridden)}" if overridden else ""
                steps.append(f"{where} has {labels} {query}{aside}.")
                proof += found
                counts.append(str(len(found)))
        working = f"{' + '.join(counts)} = " if len(counts) > 1 else ""
        steps.append(f"That makes {working}{counted(len(proof), 'switch', 'switches')}.")
        return Solution(len(proof), proof, steps)

    def draw(self, state: Settings, look: Look) -> Canvas:
        return draw_profiles(state, look) if state.profiles else draw_settings(state, look)

    def meaning(self, state: Settings) -> object:
        states = [(title in state.named, [switch.on for switch in switches]) for title, switches in state.sections]
        if not state.profiles:
            return states
        return states, [[switch.depth for switch in section.switches] for section in state.sections]

    def slots(self, state: Settings) -> dict[str, str]:
        return {"sections": f"the {listing(state.named)} section{'s' * (len(state.named) > 1)}"}

    def prompt_notes(self, state: Settings) -> list[str]:
        is_nested = any(switch.depth for section in state.sections for switch in section.switches)
        return ["columns"] * (len(state.profiles) > 1) + ["nested"] * is_nested

    def in_words(self, state: Settings) -> str:
        count = len(state.profiles) or 1
        columns = f" Each has a switch for {listing(state.profiles)}, in that order." if state.profiles else ""
        said = [f"A screen of settings in titled sections.{columns}"]
        for title, switches in state.sections:
            said.append(f"{title} section:")
            for index, (switch, above) in list(enumerate(with_parents(switches)))[::count]:
                under = f" (indented under {above[-1].label})" if above else ""
                knobs = ("on" if other.on else "off" for other in switches[index : index + count])
                said.append(f"{switch.label}{under}: {', '.join(knobs)}.")
        return "\n".join(said)

    def partial(self, state: Settings, query: str) -> Guesses:
        candidates = {section.title: _set_to(section, query) for section in state.sections}
        counts = {title: sum(all_on(above) for _, above in found) for title, found in candidates.items()}
        guesses: dict[str, int | list[int]] = {
            "first section only": counts[state.named[0]],
            "titles unread": list(counts.values()),
            "first section, scaled up": counts[state.named[0]] * len(state.named),
        }
        if state.profiles:
            asked = [entry for title in state.named for entry in candidates[title]]
            first = sum(all_on(above) for switch, above in asked if switch.profile == state.profiles[0])
            guesses["nesting ignored"] = len(asked)
            guesses["nearest parent only"] = sum(all_on(above[-1:]) for _, above in asked)
            guesses["outermost parent only"] = sum(all_on(above[:1]) for _, above in asked)
            guesses["first column, scaled up"] = first * len(state.profiles)
        return guesses
