"""Independent solvers, which read only the trace. The plans are not those that the tasks give."""

from trace_tasks_core import ABSENT

from . import NAMES


def _stars(trace):
    return [at for at, text in enumerate(trace["cards"]) if text == "X"]


def stars(trace, query):
    return [NAMES[at] for at in _stars(trace)], [f"card_{at}" for at in _stars(trace)]


def gauge(trace, query):
    return int(trace["cards"][0]) / 10, ["card_0"]


def click(trace, query):
    found = [f"card_{at}" for at in _stars(trace)]
    return found[0] if found else ABSENT, found


corner = click


def sort(trace, query):
    cards, swaps = [int(text) for text in trace["cards"]], []
    for at in range(len(cards)):
        while (home := cards[at] - 1) != at:
            cards[at], cards[home] = cards[home], cards[at]
            swaps.append(f"{home + 1}-{at + 1}")
    return swaps, [f"card_{trace['cards'].index('1')}"]


def hop(trace, query):
    (at,) = _stars(trace)
    return ["step"] * (at % 2) + ["jump"] * (at // 2), [f"card_{at}"]
