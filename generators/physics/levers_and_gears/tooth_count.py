from trace_tasks_core import Draws, Guesses, Levels, Solution, Task, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .gears import draw_packed, draw_star
from .packing import first_gear, room_for, tucked_in
from .scene import MACHINES
from .trains import Gear, StarredGear

_CLEARANCE = 3.0
_SMALLEST_MODULE = 4.25


class ToothCountTask(Task[StarredGear]):
    """Count the teeth of the gear that has a star on it."""

    scene = MACHINES
    answer_type = "integer"
    annotation_type = "point"
    reasoning = ("counting",)
    levels = Levels(
        gears=(3, 3, 4, 4, 5, 5, 5, 5, 5, 5),
        fewest_teeth=(8, 8, 10, 12, 14, 18, 24, 30, 36, 44),
        most_teeth=(13, 16, 20, 24, 28, 34, 42, 52, 62, 72),
    )

    def sample(self, draws: Draws, query: str, level: int) -> StarredGear:
        count, offered = draws.level.gears, range(draws.level.fewest_teeth, draws.level.most_teeth + 1)
        require(offered)
        teeth, starred = [draws.setup.pick(offered) for _ in range(count - 1)], draws.setup.below(count)
        require(draws.belongs(sorted(teeth)))
        teeth.insert(starred, draws.aim(offered))
        rng, room = draws.answer, room_for(count, offered[-1])
        placed = [first_gear(rng, teeth[0], room)]
        for number in teeth[1:]:
            gear = tucked_in(rng, Gear(number, "mesh", rng.below(len(placed))), placed, room, _CLEARANCE)
            placed += [gear] if gear else []
        require(len(placed) == count)
        return StarredGear(tuple(placed), starred, room)

    def solve(self, state: StarredGear, query: str) -> Solution:
        teeth, name = state.gears[state.starred].teeth, f"gear_{state.starred}"
        step = f"Going once round {mention('the gear with the star', name)}, and no other, passes {teeth} teeth."
        return Solution(teeth, name, [step])

    def draw(self, state: StarredGear, look: Look) -> Canvas:
        canvas, module = draw_packed(state.gears, state.room, look, _SMALLEST_MODULE)
        draw_star(canvas, state, module)
        return canvas

    def in_words(self, state: StarredGear) -> str:
        teeth = listing(sorted(gear.teeth for gear in state.gears))
        return f"Meshing gears have {teeth} teeth. The star is on a gear with {state.gears[state.starred].teeth}."

    def meaning(self, state: StarredGear) -> object:
        return state.gears[state.starred].teeth, self.family(state)

    def family(self, state: StarredGear) -> object:
        return sorted(gear.teeth for at, gear in enumerate(state.gears) if at != state.starred)

    def partial(self, state: StarredGear, query: str) -> Guesses:
        teeth, starred = [gear.teeth for gear in state.gears], state.gears[state.starred].teeth
        return {
            "the star ignored": teeth,
            "the largest gear": max(teeth),
            "a quarter of the rim counted": [4 * (starred // 4), 4 * ((starred + 3) // 4)],
        }
