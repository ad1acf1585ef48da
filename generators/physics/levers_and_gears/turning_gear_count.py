from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product, repeat

from trace_tasks_core import Draws, Guesses, Solution, Stream, Task, counted, listing, require
from trace_tasks_core.draw import Canvas, Look, polar, rotated

from .gears import draw_train
from .scene import MACHINES
from .trains import Gear, Link, laid_out

# For each level: the gears, the belts, the gaps that leave gears still, and the counts on offer.
# An odd number of gears seldom splits evenly, so the driver's arrow matters.
# Fewer than seven make too few shapes of train to share among the splits.
_LEVELS = (
    (7, 0, 0, range(2, 6)),
    (7, 2, 1, range(1, 5)),
    (9, 2, 1, range(2, 7)),
    (11, 2, 1, range(3, 8)),
    (13, 3, 1, range(3, 9)),
)
_SIGNS = {"mesh": -1, "belt": 1, "crossed_belt": -1, "gap": 0}


@dataclass(frozen=True)
class Train:
    """The first gear is the driver."""

    gears: tuple[Gear, ...]
    driver_clockwise: bool


def _turning(gears: Sequence[Gear], links: Sequence[Link], with_driver: bool) -> list[int]:
    """The gears that turn the same way as the driver, or those that turn the other way."""
    turns = [1 if with_driver else -1]
    for gear, link in zip(gears[1:], links[1:], strict=True):
        turns.append(turns[gear.parent] * _SIGNS[link])
    return [at for at, turn in enumerate(turns) if turn == 1]


def _tree(rng: Stream, count: int, belts: int, gaps: int) -> list[Gear]:
    cut = rng.sample(range(count - 4, count), gaps)  # late in the train, so that most gears turn
    driven = rng.sample([at for at in range(2, count) if at not in cut], belts)
    gears, belted = [Gear(rng.pick((18, 20, 24)), "driver", 0)], [0]
    for at in range(1, count):
        parents = range(max(0, at - 4), at)
        if at in driven:
            free = [parent for parent in range(at) if parent not in belted and gears[parent].teeth > 12]
            if not free:
                return _tree(rng, count, belts, gaps)
            gears.append(Gear(rng.pick((16, 18, 20)), "belt", rng.pick(free[-3:])))
            belted += [at, gears[at].parent]
        else:
            gears.append(Gear(rng.pick((10, 12, 16, 18, 20, 24)), "gap" if at in cut else "mesh", rng.pick(parents)))
    return gears


def _depth(gears: Sequence[Gear], at: int) -> int:
    return 1 + _depth(gears, gears[at].parent) if at else 0


def _branch(gears: Sequence[Gear], at: int, crossings: bool) -> str:
    """What drives what from this gear on. Sizes and places change no direction, so they are left out."""
    children = sorted(
        _branch(gears, child, crossings) for child in range(at + 1, len(gears)) if gears[child].parent == at
    )
    return f"{gears[at].link if crossings else gears[at].link.removeprefix('crossed_')}{children}"


class TurningGearCountTask(Task[Train]):
    """Follow the turning from a driver through meshes, open and crossed belts, and count the gears that go one way."""

    scene = MACHINES
    queries = ("clockwise", "counterclockwise")
    answer_type = "integer"
    annotation_type = "point_set"
    reasoning = ("simulation", "counting")

    def sample(self, draws: Draws, query: str, level: int) -> Train:
        count, belts, gaps, offered = _LEVELS[level - 1]
        # Searching for the split here leaves the core's retries to the aim, which few trees may reach.
        trees = (_tree(draws.setup, count, belts, gaps) for _ in repeat(None))
        gears, aim = next(tree for tree in trees if draws.belongs(_branch(tree, 0, False))), draws.aim(offered)
        belt: tuple[Link, ...] = ("belt", "crossed_belt")
        choices = [draws.setup.shuffled(belt) if gear.link == "belt" else [gear.link] for gear in gears]
        settings = {
            len(_turning(gears, links, clockwise == (query == "clockwise"))): (links, clockwise)
            for clockwise in draws.setup.shuffled((False, True))
            for links in product(*choices)
        }
        require(aim in settings and sum(answer in offered for answer in settings) > 1)
        links, clockwise = settings[aim]
        placed = zip(laid_out(draws.setup, gears), links, strict=True)
        return Train(tuple(gear._replace(link=link) for gear, link in placed), clockwise)

    def solve(self, state: Train, query: str) -> Solution:
        links = [gear.link for gear in state.gears]
        turning = [_turning(state.gears, links, state.driver_clockwise == clockwise) for clockwise in (True, False)]
        found, ways = turning[self.queries.index(query)], [len(gears) for gears in turning]
        steps = [f"The driver turns {self.queries[not state.driver_clockwise]}, and each mesh reverses the direction."]
        kinds = (
            ("belt", "open belt keeps", "open belts keep"),
            ("crossed_belt", "crossed belt flips", "crossed belts flip"),
        )
        if belts := [counted(links.count(link), *words) + " it" for link, *words in kinds if link in links]:
            steps.append(f"Along the way, {' and '.join(belts)}.")
        if still := len(links) - sum(ways):
            steps.append(f"Beyond a gap, {counted(still, 'gear stands', 'gears stand')} still.")
        rings = sorted(Counter(_depth(state.gears, at) for at in found).items())
        where = (f"{counted(number, 'gear')} {counted(depth, 'link')} away" for depth, number in rings if depth)
        steps.append(f"Going outward, the {query} ones are {listing([*['the driver'] * (0 in found), *where])}.")
        return Solution(len(found), [f"gear_{at}" for at in found], steps)

    def draw(self, state: Train, look: Look) -> Canvas:
        canvas, module = draw_train(state.gears, look)
        for at in range(len(state.gears)):
            canvas.disc(canvas.places[f"gear_{at}"], module + 1, look.theme.muted, look.theme.ink)
        center, radius = canvas.places["gear_0"], (state.gears[0].teeth / 2 - 4) * module
        way, middle = 1 if state.driver_clockwise else -1, look.layout.pick((0, 90, 180, 270))
        end = middle + way * 100
        canvas.arc(center, radius, middle - way * 130, end, look.theme.ink, 5, needed=True)
        head = rotated([(0, -2.4), (1.4, 0.3), (-1.4, 0.3)], end + way * 100, polar(center, radius, end), module + 1)
        canvas.polygon(head, look.theme.ink, needed=True)
        return canvas

    def meaning(self, state: Train) -> object:
        return state.driver_clockwise, _branch(state.gears, 0, True)

    def family(self, state: Train) -> object:
        return _branch(state.gears, 0, False)

    def partial(self, state: Train, query: str) -> Guesses:
        gears, links = state.gears, [gear.link for gear in state.gears]
        opened: list[Link] = ["belt" if link == "crossed_belt" else link for link in links]
        return {
            "half of the gears": [len(gears) // 2, len(gears) // 2 + 1],
            "every belt taken as open": len(_turning(gears, opened, state.driver_clockwise == (query == "clockwise"))),
            "the driver's arrow ignored": [len(_turning(gears, links, way)) for way in (True, False)],
        }
