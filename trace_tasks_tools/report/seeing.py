"""Tells failures to see from failures to reason, by one model's picture, text and blind runs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from trace_tasks_core.phrases import counted, listing

from .differences import Gains, significant
from .intervals import Estimate, Mean
from .lineup import VIEWS, Lineup, model_of, view_of
from .runs import Record
from .summary import groups_of

SOLVED = 0.75
"""The accuracy that divides solving a task from failing at it."""
FEWEST_QUESTIONS = 6
"""With fewer, the paired test finds nothing, however they fall. A row and its twin are one question."""
LITTLE_GAIN = 0.15
"""A picture adds little or nothing if its gain over the floor is surely under this."""
CLEAR_LEAD = 0.05
"""A blind run is clearly above chance if its lead is surely over this. A fair task allows as much."""
VERDICTS = ("seeing", "reasoning", "both", "solved", "undecided")
"""What a task can get. A group of tasks can also be `mixed`."""

_BREAKDOWNS = ("domain", "scene", "task")


class Evidence:
    """What the runs say about one group of rows."""

    def __init__(self) -> None:
        self._shares = {name: Mean() for name in (*VIEWS, "chance")}
        self._text_gain, self._picture_gain, self._blind_gain = Gains(), Gains(), Gains()

    def add(self, right: Mapping[str, Sequence[float]], chance: Sequence[float]) -> None:
        """Add a row, or a row and its twin: the share of right replies in each view, and of right guesses."""
        picture, blind = right["picture"], right.get("blind", ())
        chance = chance if len(chance) == len(picture) else ()
        for name, values in {**right, "chance": chance}.items():
            self._shares[name].add(values)
        self._text_gain.add(picture, right["text"])
        self._picture_gain.add(blind or chance, picture)
        self._blind_gain.add(chance, blind)

    def figures(self) -> dict[str, Any]:
        """The verdict, and the figures that it rests on."""
        shares = {view: self._shares[view].share() for view in VIEWS}
        picture, text, chance = shares["picture"], shares["text"], self._shares["chance"]
        text_gain, picture_gain, blind_gain = (
            gains.difference() for gains in (self._text_gain, self._picture_gain, self._blind_gain)
        )
        assert picture and text and text_gain
        questions = int(self._shares["picture"].clusters)
        return {
            "verdict": _verdict(picture, text, text_gain) if questions >= FEWEST_QUESTIONS else "undecided",
            "rows": picture["n"],
            "questions": questions,
            **shares,
            "chance": round(chance.total / chance.count, 6) if chance.count == picture["n"] else None,
            "text_less_picture": text_gain,
            "picture_less_floor": picture_gain,
            "blind_less_chance": blind_gain,
            "picture_helps": _helps(picture_gain),
            "blind_above_chance": bool(blind_gain and blind_gain["low"] > CLEAR_LEAD),
        }


def _verdict(picture: Estimate, text: Estimate, text_gain: Estimate) -> str:
    if picture["low"] >= SOLVED:
        return "solved"
    # A model that may be solving the task from the picture has not been shown to fail, whatever the text does to it.
    fails_from_both = picture["high"] < SOLVED and text["high"] < SOLVED
    if significant(text_gain) and text_gain["mean"] > 0:
        return "both" if fails_from_both else "seeing"
    return "reasoning" if fails_from_both else "undecided"


def _helps(gain: Estimate | None) -> bool | None:
    """None unless the rows show it: a gain that is not significant may still be large."""
    if gain and gain["low"] > 0:
        return True
    return False if gain and gain["high"] < LITTLE_GAIN else None


class Diagnosis:
    """Gathers the evidence, if the runs hold a picture run and a text run of one model."""

    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup
        self._places, self._why_not = _cast(lineup)
        self._overall = Evidence()
        self._by = {name: defaultdict[str, Evidence](Evidence) for name in _BREAKDOWNS}
        self._tasks_in = defaultdict[tuple[str, str], set[str]](set)

    def add(self, record: Record, right: Sequence[Sequence[float]], chance: Sequence[float]) -> None:
        """Add a row, or a row and its twin, with every run's shares of right replies."""
        if self._places:
            by_view, groups = {view: right[place] for view, place in self._places.items()}, groups_of(record)
            for evidence in (self._overall, *(self._by[name][groups[name][0]] for name in _BREAKDOWNS)):
                evidence.add(by_view, chance)
            for name in _BREAKDOWNS:
                self._tasks_in[name, groups[name][0]].add(groups["task"][0])

    def figures(self) -> dict[str, Any]:
        """The `seeing` part of a comparison, or under `no_diagnosis` why runs of several kinds have none."""
        if not self._places:
            return {"seeing": None, "no_diagnosis": self._why_not}
        by = {name: {key: groups[key].figures() for key in sorted(groups)} for name, groups in self._by.items()}
        verdicts = Counter(task["verdict"] for task in by["task"].values())
        overall = self._overall.figures()
        _mark_if_mixed(overall, by["task"].values())
        for (name, key), tasks in self._tasks_in.items():
            _mark_if_mixed(by[name][key], [by["task"][task] for task in tasks])
        seeing = {
            "runs": {view: self._lineup.keys[place] for view, place in self._places.items()},
            "floor": "blind" if "blind" in self._places else "chance",
            "solved_at": SOLVED,
            "tasks": {verdict: verdicts[verdict] for verdict in VERDICTS},
            "overall": overall,
            "by": by,
        }
        return {"seeing": seeing, "no_diagnosis": None}


def _mark_if_mixed(group: dict[str, Any], tasks: Iterable[Mapping[str, Any]]) -> None:
    """The average of tasks that fare differently may be true of none of them."""
    if len({task["verdict"] for task in tasks} - {"undecided"}) > 1:
        group["verdict"] = "mixed"


def _cast(lineup: Lineup) -> tuple[dict[str, int], str | None]:
    """The place of the run for each view, or none and the reason."""
    models = defaultdict[str, dict[str, list[int]]](dict)
    for place, run in enumerate(lineup.runs):
        models[model_of(run)].setdefault(view_of(run.settings), []).append(place)
    shown = {view: [model for model, views in models.items() if view in views] for view in VIEWS}
    if sum(map(bool, shown.values())) < 2:
        return {}, None
    for view, how in (("text", "with"), ("picture", "with neither --blind nor")):
        if not shown[view]:
            return {}, f"there is no {view} run. Add a run of the same model {how} --text"
    complete = [model for model in shown["picture"] if model in shown["text"]]
    if not complete:
        return {}, (
            f"the picture was shown to {listing(shown['picture'])} and the text to {listing(shown['text'])}, so a gap "
            "may come from the model. Run one model both ways, under one name"
        )
    if len(complete) > 1:
        return {}, f"{listing(complete)} each have a picture and a text run. Compare one model's runs at a time"
    views = models[complete[0]]
    for view, places in views.items():
        if len(places) > 1:
            return {}, f"{complete[0]} has {counted(len(places), f'{view} run')}. Give one of each kind"
    return {view: views[view][0] for view in VIEWS if view in views}, None
