"""Names the runs of a comparison, and puts checkpoints in order."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from trace_tasks_core.errors import OptionError
from trace_tasks_core.phrases import listing

from .runs import Run

VIEWS = ("picture", "text", "blind")

_Folder = str | os.PathLike[str]
_Numbers = tuple[float, ...]

_SHORT_NAME = 24
_THOUSANDS = r"(k(?![a-z]))?"
_STEP = re.compile(
    rf"(step|checkpoint|ckpt|epoch|iter|iteration)s?[-_=/ ]?(\d{{1,15}}(?:\.\d+)?){_THOUSANDS}", re.IGNORECASE
)
_ANY_NUMBER = re.compile(rf"(\d{{1,15}}(?:\.\d+(?=k))?){_THOUSANDS}", re.IGNORECASE)
_NESTING = {"epoch": -1, "step": 1}
"""Steps may start again in each epoch, wherever a name has the two. Other words rank between them."""


def open_runs(first: _Folder | Iterable[_Folder], second: _Folder | None) -> list[Run]:
    """The runs in two folders, or in a list of folders."""
    if isinstance(first, str | os.PathLike):
        folders = [first] if second is None else [first, second]
    elif second is None and isinstance(first, Iterable):
        folders = list(first)
    else:
        raise OptionError("Give two folders, or one list of them, as in compare_runs([a, b, c], out=folder).")
    if len(folders) < 2:
        raise OptionError(f"A comparison needs two runs or more, not {len(folders)}. For one run, use `report`.")
    return [Run(folder) for folder in folders]


def view_of(settings: Mapping[str, Any]) -> str:
    """What a run's model was shown: the `picture`, its description as `text`, or nothing (`blind`)."""
    return "text" if settings.get("text") else "blind" if settings.get("blind") else "picture"


def model_of(run: Run) -> str:
    """The model's name, or the folder's if the run gives none."""
    return str(run.settings.get("model") or run.folder.resolve().name)


class Lineup:
    """The runs in the order in which they are compared. Two runs always keep theirs.

    `checkpoints` says whether they are stages of one training, and `steps` has their numbers if their names do.
    """

    def __init__(self, runs: Sequence[Run], checkpoints: bool | None = None) -> None:
        if not isinstance(checkpoints, bool | None):
            raise OptionError(f"checkpoints must be True, False or None, not {checkpoints!r}.")
        views = [view_of(run.settings) for run in runs]
        if checkpoints and len(set(views)) > 1:
            raise OptionError(
                f"Checkpoints must be shown the same thing, and these are {listing(dict.fromkeys(views))} runs. "
                "Give runs of one kind, or leave out --checkpoints."
            )
        whole_names, names = _names(runs, shorten=False), _names(runs, shorten=True)
        stages = _stages(whole_names) if checkpoints is not False and len(set(views)) == 1 else None
        steps = _steps(stages) if stages else None
        if checkpoints and not stages:
            steps = _steps_after_a_base(whole_names) or _rising_number(whole_names)
        order = list(range(len(runs)))
        if len(runs) > 2 and checkpoints is not False:
            order = sorted(order, key=steps.__getitem__) if steps else _order(runs, whole_names)
        self.runs = [runs[index] for index in order]
        self.names = [names[index] for index in order]
        self.keys = [_key(index) for index in range(len(runs))]
        self.steps = [steps[index] for index in order] if steps else None
        self.checkpoints = bool(checkpoints or stages)
        self.reordered = order != sorted(order)


def sorted_as_text(names: Sequence[str]) -> tuple[str, str] | None:
    """The first two neighbours that stand as a shell would sort them, against their numbers: 1000 before 200."""
    for pair in pairwise(names):
        numbers = _stages(pair) or _numbers(pair)
        if numbers and pair[0] < pair[1] and numbers[0] > numbers[1]:
            return pair
    return None


def _order(runs: Sequence[Run], names: Sequence[str]) -> list[int]:
    """Picture, text, blind for one model. Otherwise, checkpoints among other runs swap places to stand in order."""
    views, order = [view_of(run.settings) for run in runs], list(range(len(runs)))
    if sorted(views) == sorted(VIEWS) and len(set(map(model_of, runs))) == 1:
        return [views.index(view) for view in VIEWS]
    places = [place for place in order if _STEP.search(names[place])]
    if stages := _stages([names[place] for place in places]):
        for place, (_, index) in zip(places, sorted(zip(stages, places, strict=True)), strict=True):
            order[place] = index
    return order


def _steps_after_a_base(names: Sequence[str]) -> list[float] | None:
    """The steps, if only the first run has none. It is where the training began."""
    stages = None if _STEP.search(names[0]) else _stages(names[1:])
    later = _steps(stages) if stages else None
    return [0.0, *later] if later and min(later) > 0 else None


def _stages(names: Sequence[str]) -> list[_Numbers] | None:
    """The numbers after each name's step words, if they put the names in an order that is beyond doubt."""
    if len({_STEP.sub(lambda step: step[1].lower() + "\0", name) for name in names}) > 1:
        return None
    stages = []
    for name in names:
        found = sorted(_STEP.findall(name.lower()), key=lambda match: _NESTING.get(match[0], 0))
        # `ckpt-1.10` may be a version, which comes after `ckpt-1.9`.
        if not found or any("." in digits and not thousands and word != "epoch" for word, digits, thousands in found):
            return None
        stages.append(tuple(_value(digits, thousands) for _, digits, thousands in found))
    return stages if len(set(stages)) == len(names) else None


def _steps(stages: Sequence[_Numbers]) -> list[float] | None:
    """The finest of the stages' numbers that rises all through the training."""
    rising = [place for place, numbers in enumerate(zip(*sorted(stages), strict=True)) if _rises(numbers)]
    return [stage[rising[-1]] for stage in stages] if rising else None


def _rising_number(names: Sequence[str]) -> list[float] | None:
    """The one number in which the names differ, if it rises in the order given. A part of a date is no step."""
    differing = [numbers for numbers in zip(*_numbers(names), strict=True) if len(set(numbers)) > 1]
    return list(differing[0]) if len(differing) == 1 and _rises(differing[0]) else None


def _numbers(names: Sequence[str]) -> list[_Numbers]:
    """All the numbers of each name, or nothing if the names differ in more than numbers."""
    if len({_ANY_NUMBER.sub("\0", name) for name in names}) > 1:
        return []
    return [tuple(_value(*number) for number in _ANY_NUMBER.findall(name)) for name in names]


def _value(digits: str, thousands: str) -> float:
    return float(digits) * (1000 if thousands else 1)


def _rises(numbers: Sequence[float]) -> bool:
    return all(earlier < later for earlier, later in pairwise(numbers))


def _key(index: int) -> str:
    """`a` to `z`, then `aa`."""
    rounds, letter = divmod(index, len(ascii_lowercase))
    return (_key(rounds - 1) if rounds else "") + ascii_lowercase[letter]


def _names(runs: Sequence[Run], shorten: bool) -> list[str]:
    models, views = [model_of(run) for run in runs], [view_of(run.settings) for run in runs]
    if shorten:
        models = _shortened(models)
    names = []
    for run, model, view in zip(runs, models, views, strict=True):
        namesakes = [index for index, other in enumerate(models) if other == model]
        folders = list(dict.fromkeys(runs[index].folder.resolve() for index in namesakes if views[index] == view))
        marks = []
        if len({views[index] for index in namesakes}) > 1 or (view != "picture" and len(set(views)) > 1):
            marks.append(view)
        if len(folders) > 1:
            marks.append(_telling_ends(folders)[folders.index(run.folder.resolve())])
        names.append(f"{model} ({', '.join(marks)})" if marks else model)
    while len(uses := Counter(names)) < len(names):
        names = [f"{name} #{place}" if uses[name] > 1 else name for place, name in enumerate(names, 1)]
    return names


def _shortened(models: Sequence[str]) -> list[str]:
    """Long paths lose what they share with the others of the same root, unless two models would then look alike."""
    roots = defaultdict[str, list[str]](list)
    for model in models:
        roots[model.strip("/").partition("/")[0]].append(model)
    short = {model: model for model in models}
    for paths in roots.values():
        if len(paths) > 1 and max(map(len, paths)) > _SHORT_NAME:
            short |= zip(paths, _without_shared_parts(paths), strict=True)
    return [short[model] for model in models] if len(set(short.values())) == len(short) else list(models)


def _telling_ends(folders: Sequence[Path]) -> list[str]:
    """As few of the folders' last parts as tell them apart, leaving out those that all end with."""
    parts = [path.split("/") for path in _without_shared_parts([folder.as_posix() for folder in folders])]
    for length in range(1, max(map(len, parts)) + 1):
        ends = ["/".join(one[-length:]) for one in parts]
        if len(set(ends)) == len(ends):
            break
    return ends


def _without_shared_parts(paths: Sequence[str]) -> list[str]:
    """The paths without the folders that all begin or end with. Each keeps at least one part."""
    parts = [path.strip("/").split("/") for path in paths]
    start = _shared_length([one[:-1] for one in parts])
    end = _shared_length([one[:start:-1] for one in parts])
    return ["/".join(one[start : len(one) - end]) for one in parts]


def _shared_length(lists: Sequence[Sequence[str]]) -> int:
    return len(list(takewhile(lambda parts: len(set(parts)) == 1, zip(*lists, strict=False))))
