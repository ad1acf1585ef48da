from collections import Counter
from dataclasses import replace

from trace_tasks_core import Draws, Guesses, Levels, Solution, only, require, tied_best
from trace_tasks_core.draw import distance

from .diagram import Diagram, Label, Link
from .fan import ray_fan
from .links import spoken
from .scene import DiagramTask

_HIDDEN_SHARE = 0.4
"""How often another label is made to lie nearer to the two letters, where one can."""


def _nearest(state: Diagram, rays: tuple[str, ...]) -> int:
    """The label that lies nearest to the letters of these rays."""
    letters = [name.at for name in state.names if name.text in rays]
    away = [sum(distance(angle.label_box.center, letter) for letter in letters) for angle in state.angles]
    return away.index(min(away))


def _shared(state: Diagram, link: Link) -> int:
    """How many of the asked rays a link ends on."""
    return (link.first in state.asked) + (link.second in state.asked)


def _asked(state: Diagram) -> int:
    return only(index for index, link in enumerate(state.links) if _shared(state, link) == 2)


class LabeledAngleTask(DiagramTask):
    """Read the label on the arc that runs between two named rays."""

    annotation_type = "point"
    reasoning = ("reading",)
    levels = Levels(
        rays=(5, 5, 7, 7, 9, 13, 15, 19, 21, 23),
        arcs=(4, 5, 6, 7, 9, 11, 13, 16, 19, 22),
        widest_arc=(1, 2, 2, 3, 3, 4, 4, 5, 6, 6),
    )

    def sample(self, draws: Draws, query: str, level: int) -> Diagram:
        web = draws.once(ray_fan, draws.level.rays, draws.level.arcs, draws.level.widest_arc)
        arcs_on = Counter(ray for link in web.loop for ray in (link.first, link.second))
        links = [link for link in web.loop if min(arcs_on[link.first], arcs_on[link.second]) > 1] or web.loop
        hidden = [link for link in links if _nearest(web.blank, (link.first, link.second)) != link.label]
        link = draws.setup.pick(hidden if hidden and draws.setup.chance(_HIDDEN_SHARE) else links)
        index, sizes = link.label or 0, web.sizes(web.errors(draws.answer))
        require(sizes.count(sizes[index]) == 1 and abs(sizes[index] - web.blank.angles[index].sweep) >= 1)
        asked = tuple(sorted((link.first, link.second)))
        return replace(web.filled([Label("", 0, size) for size in sizes]), asked=asked)

    def solve(self, state: Diagram, query: str) -> Solution:
        index = _asked(state)
        steps = [f"One arc has its ends on both rays: {spoken(state, state.links[index])}."]
        rivals = [link for link in state.links if _shared(state, link) == 1]
        steps += [f"Another ends on only one of them: {spoken(state, link)}." for link in rivals[:1]]
        return Solution(state.labels[index].plus, f"label_{index}", steps)

    def slots(self, state: Diagram) -> dict[str, str]:
        return {"first": state.asked[0], "second": state.asked[1]}

    def meaning(self, state: Diagram) -> object:
        return state.labels[_asked(state)].plus, sorted(label.plus for label in state.labels)

    def partial(self, state: Diagram, query: str) -> Guesses:
        sizes, drawn = [label.plus for label in state.labels], state.angles[_asked(state)].sweep
        guesses = {
            f"an arc that ends on ray {number}": [sizes[at] for at, link in enumerate(state.links) if ray in link[1:3]]
            for number, ray in enumerate(state.asked, 1)
        }
        return {
            **guesses,
            "measured on the drawing": round(drawn),
            "the label nearest the measured size": tied_best(sizes, [abs(size - drawn) for size in sizes], -1),
            "the label nearest the two letters": sizes[_nearest(state, state.asked)],
        }
