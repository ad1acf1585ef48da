from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, repeat

from trace_tasks_core import Draws, Foil, Guesses, Levels, Solution, Task, counted, listing, mention, require
from trace_tasks_core.draw import Canvas, Look

from .branching import USUAL_TEETH, joint, packed_train, parts_list, path_to, small_tree, turns_of
from .gears import draw_arrow, draw_axle, draw_packed, draw_train
from .packing import room_for
from .scene import MACHINES
from .trains import BELTS, Gear, Link, Room, laid_out

_MOST_LOOSE_GEARS, _LOOSE_CLEARANCE = 13, 3.0
_WAYS = {1: "clockwise", -1: "counterclockwise"}


@dataclass(frozen=True)
class Train:
    """The first gear is the driver. Only a packed train has a `room`."""

    gears: tuple[Gear, ...]
    driver_clockwise: bool
    room: Room | None = None


def _count(gears: Sequence[Gear], links: Sequence[Link], with_driver: bool) -> int:
    """How many gears turn the same way as the driver, or the other way."""
    return turns_of(gears, links, 1 if with_driver else -1).count(1)


def _branch(gears: Sequence[Gear], at: int, crossings: bool) -> str:
    """What drives what from this gear on. Sizes and places change no direction, so they are left out."""
    children = sorted(
        _branch(gears, child, crossings) for child in range(at + 1, len(gears)) if gears[child].parent == at
    )
    return f"{gears[at].link if crossings else gears[at].link.removeprefix('crossed_')}{children}"


def _loose(draws: Draws, offered: range, clockwise_asked: bool) -> Train:
    """A small train, whose belts and arrow are set to give the count that is aimed at."""
    level = draws.level
    # Searching for the split here leaves the core's retries to the aim, which few trees may reach.
    trees = (small_tree(draws.setup, level.gears, level.belts, level.gaps) for _ in repeat(None))
    gears, aim = next(tree for tree in trees if draws.belongs(_branch(tree, 0, False))), draws.aim(offered)
    choices = [draws.setup.shuffled(BELTS) if gear.link == "belt" else [gear.link] for gear in gears]
    settings = {
        _count(gears, links, clockwise == clockwise_asked): (links, clockwise)
        for clockwise in draws.setup.shuffled((False, True))
        for links in product(*choices)
    }
    require(aim in settings and sum(answer in offered for answer in settings) > 1)
    links, clockwise = settings[aim]
    placed = zip(laid_out(draws.setup, gears), links, strict=True)
    return Train(tuple(gear._replace(link=link) for gear, link in placed), clockwise)


def _packed(draws: Draws, offered: range, clockwise_asked: bool) -> Train:
    """A train full of near misses, grown until the count that is aimed at turns the way that is asked."""
    level = draws.level
    turning = offered[0] + offered[-1]  # so the count of the other way is on offer too
    still = level.gears - turning
    require(0 < level.gaps <= still and turning <= 3 * offered[0])  # meshes alternate, so neither way can be rare
    parts = draws.once(parts_list, level.gears, still, level.belts, level.gaps)
    require(draws.belongs([part.teeth for part in parts]))
    aim, clockwise, room = draws.aim(offered), draws.setup.chance(), room_for(level.gears, USUAL_TEETH)
    with_driver = aim if clockwise == clockwise_asked else turning - aim
    return Train(tuple(packed_train(draws.answer, parts, with_driver, room, level.clearance)), clockwise, room)


class TurningGearCountTask(Task[Train]):
    """Follow the turning from a driver through meshes, open and crossed belts, and count the gears that go one way."""

    scene = MACHINES
    queries = ("clockwise", "counterclockwise")
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("simulation", "counting")
    # An odd number of gears seldom splits evenly, so the driver's arrow matters in a small train.
    # Fewer than seven make too few shapes of train to share among the splits.
    levels = Levels(
        gears=(7, 7, 9, 11, 13, 19, 26, 36, 50, 68),
        belts=(0, 2, 2, 2, 3, 3, 4, 5, 6, 8),
        gaps=(0, 1, 1, 1, 1, 2, 2, 3, 3, 4),
        clearance=(_LOOSE_CLEARANCE,) * 5 + (2.4, 2.0, 1.6, 1.3, 1.1),
        least_count=(2, 1, 2, 3, 3, 5, 7, 10, 15, 21),
        greatest_count=(5, 4, 6, 7, 8, 10, 14, 19, 26, 34),
    )
    foils = (Foil("only four links followed", share=0.4, since=3),)
    version = 2

    def sample(self, draws: Draws, query: str, level: int) -> Train:
        named = draws.level
        offered = range(named.least_count, named.greatest_count + 1)
        require(offered and named.greatest_count < named.gears and 3 * named.belts < named.gears)
        loose = named.gears <= _MOST_LOOSE_GEARS and named.clearance == _LOOSE_CLEARANCE
        return (_loose if loose else _packed)(draws, offered, query == "clockwise")

    def solve(self, state: Train, query: str) -> Solution:
        gears = state.gears
        turns = turns_of(gears, [gear.link for gear in gears], 1 if state.driver_clockwise else -1)
        steps = [f"Call {mention('the driver', 'gear_0')} gear 1: it turns {_WAYS[turns[0]]}."]
        for at, turn in enumerate(turns[1:], 1):
            outcome = f"turns {_WAYS[turn]}" if turn else "stands still"
            steps.append(f"{mention(f'Gear {at + 1}', f'gear_{at}')}, {joint(gears, at)} and {outcome}.")
        found = [at for at, turn in enumerate(turns) if _WAYS.get(turn) == query]
        numbers = listing(at + 1 for at in found)
        steps.append(f"That makes {counted(len(found), f'{query} gear')}: number{'s' * (len(found) > 1)} {numbers}.")
        return Solution(len(found), [f"gear_{at}" for at in found], steps)

    def draw(self, state: Train, look: Look) -> Canvas:
        gears = state.gears
        if state.room:
            canvas, module = draw_packed(gears, state.room, look, solid=[0])
        else:
            canvas, module = draw_train(gears, look, solid=[0])
            for at in range(len(gears)):
                draw_axle(canvas, canvas.places[f"gear_{at}"], module)
        draw_arrow(canvas, look, gears[0], module, state.driver_clockwise)
        return canvas

    def prompt_notes(self, state: Train) -> Sequence[str]:
        return ["near_misses"] if state.room else []

    def in_words(self, state: Train) -> str:
        joints = [f"Gear {at + 1}, {joint(state.gears, at)}." for at in range(1, len(state.gears))]
        arrow = _WAYS[1 if state.driver_clockwise else -1]
        return " ".join([f"Gear 1 is the driver, and its arrow runs {arrow}.", *joints, "No other gears are joined."])

    def meaning(self, state: Train) -> object:
        if state.room:
            return state.driver_clockwise, [(gear.teeth, gear.link, gear.parent) for gear in state.gears]
        return state.driver_clockwise, _branch(state.gears, 0, True)

    def family(self, state: Train) -> object:
        return [gear.teeth for gear in state.gears] if state.room else _branch(state.gears, 0, False)

    def partial(self, state: Train, query: str) -> Guesses:
        gears, links = state.gears, [gear.link for gear in state.gears]
        with_driver = state.driver_clockwise == (query == "clockwise")
        turns = turns_of(gears, links, 1 if with_driver else -1)
        turning = len(gears) - turns.count(0)
        depths = [len(path_to(gears, at)) - 1 for at, turn in enumerate(turns) if turn == 1]

        def misread(seen: Link, taken: Link) -> int:
            return _count(gears, [taken if link == seen else link for link in links], with_driver)

        return {
            "half of the gears": [len(gears) // 2, len(gears) // 2 + 1],
            "half of the gears that turn": [turning // 2, (turning + 1) // 2],
            "the driver left out": turns[1:].count(1),
            "only three links followed": sum(depth <= 3 for depth in depths),
            "only four links followed": sum(depth <= 4 for depth in depths),
            "every belt taken as open": misread("crossed_belt", "belt"),
            "every belt taken as crossed": misread("belt", "crossed_belt"),
            "every gap taken as a mesh": misread("gap", "mesh"),
            "the driver's arrow ignored": [_count(gears, links, way) for way in (True, False)],
        }
