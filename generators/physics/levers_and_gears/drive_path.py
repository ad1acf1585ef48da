from collections.abc import Sequence

from trace_tasks_core import Draws, Guesses, Levels, Solution, Stream, Task, mention, require
from trace_tasks_core.draw import Canvas, Look, distance

from .branching import USUAL_TEETH, joint, packed_train, parts_list, path_to
from .gears import draw_arrow, draw_packed, draw_star
from .packing import room_for
from .scene import MACHINES
from .trains import BELTS, Gear, StarredGear

_NEAR = 3.1  # modules between the tips of gears that could be taken to touch


def _train(rng: Stream, draws: Draws) -> list[Gear]:
    level = draws.level
    still = 1 + level.gears // 12
    parts = parts_list(rng, level.gears, still, level.belts, 1)
    require(draws.belongs([part.teeth for part in parts]))
    return packed_train(rng, parts, (level.gears - still) // 2, room_for(level.gears, USUAL_TEETH), level.clearance)


def _across_near_misses(gears: Sequence[Gear], end: int) -> int:
    """The fewest gears from the driver to this one, if those that nearly touch did."""

    def joined(earlier: int, later: int) -> bool:
        first, second = gears[earlier], gears[later]
        near = distance(first.center, second.center) < first.tip_radius + second.tip_radius + _NEAR
        return near or second.parent == earlier

    front, left, count = {0}, set(range(1, len(gears))), 1
    while end not in front:
        front = {at for at in left if any(joined(min(at, other), max(at, other)) for other in front)}
        left, count = left - front, count + 1
    return count


class DrivePathTask(Task[StarredGear]):
    """Follow the motion from the driver to a starred gear, past near misses, and count the gears on the way."""

    scene = MACHINES
    answer_type = "integer"
    annotation_type = "point_sequence"
    reasoning = ("path_finding", "counting")
    levels = Levels(
        gears=(9, 11, 14, 17, 21, 27, 35, 44, 56, 68),
        belts=(0, 0, 1, 1, 2, 3, 4, 5, 6, 8),
        clearance=(3.0, 3.0, 3.0, 3.0, 2.6, 2.4, 2.0, 1.6, 1.3, 1.1),
        shortest=(2, 3, 3, 4, 4, 5, 6, 8, 10, 12),
        longest=(5, 6, 7, 8, 9, 10, 13, 16, 19, 22),
    )

    def sample(self, draws: Draws, query: str, level: int) -> StarredGear:
        named = draws.level
        require(named.longest <= named.gears * 0.6)
        offered = range(named.shortest, named.longest + 1)
        aim, gears = draws.aim(offered), _train(draws.setup, draws)
        belted = {end for at, gear in enumerate(gears) if gear.link in BELTS for end in (at, gear.parent)}
        paths = [path_to(gears, at) for at in draws.setup.shuffled(range(len(gears))) if at not in belted]
        ends = {len(path): path[-1] for path in paths if all(gears[at].link != "gap" for at in path)}
        require(aim in ends and sum(length in offered for length in ends) > 2)
        return StarredGear(tuple(gears), ends[aim], room_for(named.gears, USUAL_TEETH))

    def solve(self, state: StarredGear, query: str) -> Solution:
        path = path_to(state.gears, state.starred)
        steps = [f"Call {mention('the driver', 'gear_0')} gear 1."]
        for number, at in enumerate(path[1:], 2):
            steps.append(f"{mention(f'Gear {number}', f'gear_{at}')}, {joint(state.gears, at, number - 1)}.")
        steps.append(f"Gear {len(path)} has the star, and no other way to it is unbroken.")
        return Solution(len(path), [f"gear_{at}" for at in path], steps)

    def draw(self, state: StarredGear, look: Look) -> Canvas:
        canvas, module = draw_packed(state.gears, state.room, look, solid=[0])
        draw_arrow(canvas, look, state.gears[0], module, look.layout.chance())
        draw_star(canvas, state, module)
        return canvas

    def in_words(self, state: StarredGear) -> str:
        joints = [f"Gear {at + 1}, {joint(state.gears, at)}." for at in range(1, len(state.gears))]
        marked = f"Gear 1 has the arrow, and gear {state.starred + 1} the star."
        return " ".join([marked, *joints, "No other gears are joined."])

    def meaning(self, state: StarredGear) -> object:
        return state.starred, [(gear.teeth, gear.link, gear.parent) for gear in state.gears]

    def family(self, state: StarredGear) -> object:
        return [gear.teeth for gear in state.gears]

    def partial(self, state: StarredGear, query: str) -> Guesses:
        crow = distance(state.gears[0].center, state.gears[state.starred].center) / USUAL_TEETH
        return {
            "near misses taken as meshes": _across_near_misses(state.gears, state.starred),
            "judged from the distance": round(1.3 * crow) + 1,
        }
