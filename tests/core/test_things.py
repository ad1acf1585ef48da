"""Solving over things: the answers, the working, and what goes wrong when a step is skipped or slipped."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from trace_tasks_core import Measure, Reject, Solution, Thing, Things, direction, mention
from trace_tasks_core.errors import DefinitionError
from trace_tasks_core.fumbles import fumbled_answers, survey
from trace_tasks_core.mentions import located

HEIGHTS = {"Ash": 14, "Elm": 31, "Fir": 22, "Oak": 20, "Yew": 29}
HEIGHT = Measure("height", HEIGHTS.get, lambda name: f"top_{name}", slips={"tens only": lambda n: HEIGHTS[n] // 10})
ABOVE, LOWEST, HIGHEST = map(direction, ("above", "lowest", "highest"))


def trees():
    return Things("tree", (Thing(f"bar_{name}", name, name) for name in HEIGHTS))


def taller_than_fir():
    return trees().relate("it is taller than Fir", trees().named("Fir"), lambda a, b: HEIGHTS[a] > HEIGHTS[b])


@pytest.mark.parametrize(
    ("solve", "answer", "proof"),
    [
        (lambda: trees().beyond(HEIGHT, ABOVE, 20).count(), 3, ["bar_Elm", "bar_Fir", "bar_Yew"]),
        (lambda: trees().beyond(HEIGHT, direction("below"), 20).total(HEIGHT), 14, ["top_Ash"]),
        (lambda: trees().beyond(HEIGHT, ABOVE, 40).where("it is bare", bool).count(), 0, []),
        (lambda: trees().nth(2, HEIGHT, LOWEST).label(), "Oak", "bar_Oak"),
        (lambda: trees().best(HEIGHT, HIGHEST).read(HEIGHT), 31, "top_Elm"),
        (lambda: taller_than_fir().first().label(), "Elm", "bar_Elm"),
        (lambda: taller_than_fir().ranked(HEIGHT, LOWEST).order(), ("Yew", "Elm"), ["bar_Yew", "bar_Elm"]),
    ],
)
def test_one_chain_gives_the_answer_and_the_proof(solve, answer, proof):
    assert (solve().answer, solve().proof) == (answer, proof)


def test_the_working_says_what_is_left_and_which_rival_comes_nearest():
    solution = trees().where("the name has no E", lambda name: "E" not in name).beyond(HEIGHT, ABOVE, 20).total(HEIGHT)
    assert solution.steps == [
        "Among all the trees, the name has no E for Ash, Fir, Oak and Yew.",
        "Of the 4 trees left, height is above 20 for Fir (22) and Yew (29).",
        "The nearest miss is Oak (20).",
        "The total of height is 22 + 29 = 51.",
    ]
    assert located(solution.steps[2], "<{}>".format) == "The nearest miss is Oak <bar_Oak> (20 <top_Oak>)."


def test_a_step_keeps_its_mentions_when_it_is_pickled_or_reused():
    (step,) = pickle.loads(pickle.dumps(Solution(1, "a", [f"See {mention('it', 'a')}."]))).steps
    (again,) = Solution(2, "a", [step]).steps
    assert (again, located(again, str.upper)) == ("See it.", "See it A.")


def test_only_a_tie_that_matters_turns_the_draw_down():
    tens = Measure("tens", lambda name: HEIGHTS[name] // 10)
    assert trees().best(tens, HIGHEST).label().answer == "Elm"
    for unfair in (lambda: trees().nth(2, tens, HIGHEST), lambda: trees().ranked(tens, LOWEST), trees().label):
        with pytest.raises(Reject):
            unfair()


def lowest_above_20():
    return trees().beyond(HEIGHT, ABOVE, 20).best(HEIGHT, LOWEST).label().answer


def test_every_step_is_skipped_and_slipped():
    found = {fault: sorted(fumbled_answers(lowest_above_20, fault)) for fault in survey(lowest_above_20).possible}
    assert found == {
        "filter 1 skipped": ["Ash"],
        "limit included": ["Oak"],
        "tens only": [],
        "ranking 1 skipped": ["Elm", "Fir", "Yew"],
        "ranking 1 reversed": ["Elm"],
    }
    assert fumbled_answers(lowest_above_20, "filter 2 skipped") is None
    assert lowest_above_20() == "Fir"


def test_a_misreading_that_leaves_a_tie_gives_every_tied_answer():
    def second_highest():
        return trees().nth(2, HEIGHT, HIGHEST).label().answer

    assert sorted(fumbled_answers(second_highest, "tens only")) == ["Fir", "Oak", "Yew"]
    assert fumbled_answers(second_highest, "rank ignored") == ["Elm"]


def test_a_fumble_in_one_thread_does_not_reach_another():
    def beside_an_honest_run():
        assert ThreadPoolExecutor(1).submit(lowest_above_20).result() == "Fir"
        return lowest_above_20()

    assert fumbled_answers(beside_an_honest_run, "filter 1 skipped") == ["Ash"]


def test_every_order_that_ties_allow_is_tried():
    def from_the_lowest():
        return trees().ranked(HEIGHT, LOWEST).order().answer

    middles = permutations(["Fir", "Oak", "Yew"])
    assert sorted(fumbled_answers(from_the_lowest, "tens only")) == [("Ash", *middle, "Elm") for middle in middles]


def priced():
    prices = {"Ash": 14, "Elm": 31, "Fir": 14, "Oak": 20}
    return Things("box", (Thing(name, name, cents) for name, cents in prices.items()), plural="boxes")


def test_a_thing_is_dropped_by_its_name_and_its_equals_stay():
    solution = priced().without(["Ash"]).total(Measure("price", int, text=lambda cents: f"${cents / 100:.2f}"))
    assert (solution.answer, solution.proof) == (65, ["Elm", "Fir", "Oak"])
    assert solution.steps[-1] == "The total of price is $0.31 + $0.14 + $0.20 = $0.65."
    with pytest.raises(DefinitionError, match="No box is named 'Yew'"):
        priced().without(["Ash", "Yew"])


def test_a_noun_may_have_its_own_plural():
    assert priced().where("it is cheap", lambda cents: cents < 20).count().steps == [
        "Among all the boxes, it is cheap for Ash and Fir.",
        "That makes 2 boxes.",
    ]
