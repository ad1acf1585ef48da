from trace_tasks_core import Draws, Guesses, Solution, Task, counted, listing
from trace_tasks_core.draw import Canvas, Look

from .scene import PAPERWORK
from .settings import SECTIONS, Section, Settings, Switch, draw_settings

# For each level: the sections, the switches in each, and the sections named.
_LEVELS = ((2, 5, 1), (4, 5, 1), (6, 5, 2), (6, 6, 3), (9, 6, 4))


def _found(state: Settings, query: str) -> dict[str, list[str]]:
    return {title: [label for label, on in switches if on == (query == "on")] for title, switches in state.sections}


class PagesSwitchCountTask(Task[Settings]):
    """Count the switches that are on, or off, in the named sections of a settings screen."""

    scene = PAPERWORK
    queries = ("on", "off")
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("reading", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Settings:
        rng, (count, size, asked) = draws.setup, _LEVELS[level - 1]
        labels = {title: rng.sample(SECTIONS[title], size) for title in rng.sample(tuple(SECTIONS), count)}
        named = rng.sample(tuple(labels), asked)
        states = {label: draws.answer.chance() for section in labels.values() for label in section}
        # Across several sections the count keeps off its ends, where a glance would do.
        wanted = draws.aim(range(2 * asked - 2, size * asked - 2 * asked + 3))
        for turn, label in enumerate(draws.answer.shuffled(label for title in named for label in labels[title])):
            states[label] = (turn < wanted) == (query == "on")
        sections = (Section(title, tuple(Switch(k, states[k]) for k in section)) for title, section in labels.items())
        return Settings(tuple(sections), tuple(named))

    def solve(self, state: Settings, query: str) -> Solution:
        found = _found(state, query)
        labels = [label for title in state.named for label in found[title]]
        each = "; ".join(f"{title} has {listing(found[title], 'nothing')} {query}" for title in state.named)
        return Solution(len(labels), labels, [f"{each}.", f"That makes {counted(len(labels), 'switch', 'switches')}."])

    def draw(self, state: Settings, look: Look) -> Canvas:
        return draw_settings(state, look)

    def meaning(self, state: Settings) -> object:
        return [(title in state.named, [switch.on for switch in switches]) for title, switches in state.sections]

    def slots(self, state: Settings) -> dict[str, str]:
        return {"sections": f"the {listing(state.named)} section{'s' * (len(state.named) > 1)}"}

    def partial(self, state: Settings, query: str) -> Guesses:
        counts = {title: len(labels) for title, labels in _found(state, query).items()}
        return {
            "first section only": counts[state.named[0]],
            "titles unread": list(counts.values()),
            "first section, scaled up": counts[state.named[0]] * len(state.named),
        }
