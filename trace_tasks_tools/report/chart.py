"""Draws the runs' accuracy: a line across checkpoints, and a dot for each of other runs.

Places are percentages and text is HTML, so the chart fills any width while its letters keep their size.
"""

from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from math import ceil, floor

from .intervals import Estimate
from .sheets import Figures, percent, span

_MOST_DOTS = 12
_MOST_TICKS = 5
_LABEL_GAP = 17
"""The least distance between two labels of the steps, in percent of the plot's width."""
_WIDE_LABEL_GAP = 8
"""The same on a wide screen."""


def accuracy_chart(report: Figures) -> str:
    """The chart as markup, with its style."""
    style = files(__package__).joinpath("chart.css").read_text(encoding="utf-8")
    body = _Trend(report).markup() if report["checkpoints"] else _dots(report)
    return f'<style>{style}</style><figure class="accuracy-chart">{body}</figure>'


def step_text(step: float) -> str:
    """`200`, `1.5`, `12k`."""
    return f"{step / 1000:.15g}k" if step >= 10_000 and step % 100 == 0 else f"{step:.15g}"


def _spoken(name: str, estimate: Estimate) -> str:
    return f"{name}: {percent(estimate)} ({span(estimate)})"


def _key(chance: float | None, mark: str) -> str:
    dashes = f" The dashed line is chance, {percent(chance)}." if chance is not None else ""
    return f"The {mark} is each run's own 95% interval; the paired test can tell apart runs that overlap.{dashes}"


def _dots(report: Figures) -> str:
    overall = report["overall"]
    chance = "" if overall["chance"] is None else f'<i class="chance" style="left:{overall["chance"]:.2%}"></i>'
    rows = []
    for key, run in report["runs"].items():
        one = overall["accuracy"][key]
        rows.append(
            f'<div class="run"><span class="name">{escape(run["label"])}</span><b>{percent(one)}</b>'
            f'<span class="track" role="img" aria-label="95% interval {span(one)}">'
            f'<i class="range" style="left:{one["low"]:.2%};width:{one["high"] - one["low"]:.2%}"></i>{chance}'
            f'<i class="dot" style="left:{one["mean"]:.2%}"></i></span></div>'
        )
    ticks = "".join(f'<span style="left:{tick}%">{tick}%</span>' for tick in range(0, 101, 25))
    axis = f'<div class="run" aria-hidden="true"><span class="across">{ticks}</span></div>'
    return f"<figcaption><b>Accuracy by run.</b> {_key(overall['chance'], 'bar')}</figcaption>{''.join(rows)}{axis}"


class _Trend:
    """Accuracy across checkpoints, overall and for each domain."""

    def __init__(self, report: Figures) -> None:
        self._report, runs = report, report["runs"]
        self._numbered = runs["a"]["step"] is not None
        steps = {key: run["step"] if self._numbered else place for place, (key, run) in enumerate(runs.items(), 1)}
        self._steps = dict(sorted(steps.items(), key=lambda item: item[1]))
        first, last = min(steps.values()), max(steps.values())
        self._places = [100 * (step - first) / (last - first) for step in self._steps.values()]

    def markup(self) -> str:
        overall, domains = self._report["overall"], self._report["by"]["domain"]
        names = [self._report["runs"][key]["label"] for key in self._steps]
        across = f"Checkpoint, from {names[0]} to {names[-1]}"
        if not self._numbered:
            across = "In order: " + ", ".join(f"{place} {name}" for place, name in enumerate(names, 1))
        parts = [
            f"<figcaption><b>Accuracy across checkpoints.</b> {_key(overall['chance'], 'band')}</figcaption>",
            self._plot("all rows", overall, self._scale(overall), self._labelled()),
            f'<p class="axis">{escape(across)}</p>',
        ]
        if len(domains) > 1:
            ends = dict.fromkeys((0, len(names) - 1), "")
            small = "".join(
                f"<div><b>{escape(name)}</b>{self._plot(name, group, (0, 50, 100), ends)}</div>"
                for name, group in domains.items()
            )
            parts.append(f'<details><summary>By domain</summary><div class="domains">{small}</div></details>')
        return "".join(parts)

    def _scale(self, group: Figures) -> Sequence[int]:
        """Round percentages that span the intervals and chance."""
        shares = [group["accuracy"][key][end] for key in self._steps for end in ("low", "high")]
        shares += [] if group["chance"] is None else [group["chance"]]
        scales = (
            range(gap * floor(100 * min(shares) / gap), gap * ceil(100 * max(shares) / gap) + 1, gap)
            for gap in (5, 10, 20, 25)
        )
        return next(scale for scale in scales if len(scale) <= _MOST_TICKS + 1)

    def _labelled(self) -> dict[int, str]:
        """The first and last checkpoints and those that have room, each with its label's CSS class."""
        kept = dict.fromkeys((0, len(self._places) - 1), "")
        for gap, style in ((_LABEL_GAP, ""), (_WIDE_LABEL_GAP, "if-wide")):
            for index, place in enumerate(self._places):
                if all(abs(place - self._places[other]) >= gap for other in kept):
                    kept[index] = style
        return kept

    def _plot(self, title: str, group: Figures, scale: Sequence[int], labelled: Mapping[int, str]) -> str:
        def down(share: float) -> float:
            return 100 * (scale[-1] - 100 * share) / (scale[-1] - scale[0])

        def points(part: str) -> list[str]:
            return [f"{x:.2f},{down(one[part]):.2f}" for x, one in zip(self._places, estimates, strict=True)]

        estimates = [group["accuracy"][key] for key in self._steps]
        spoken = [_spoken(self._report["runs"][key]["label"], group["accuracy"][key]) for key in self._steps]
        steps = list(self._steps.values())
        marks = [f'<i class="rule" style="top:{down(tick / 100):.2f}%"><span>{tick}%</span></i>' for tick in scale]
        marks.append(
            '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
            f'<polygon points="{" ".join([*points("high"), *points("low")[::-1]])}"/>'
            f'<polyline points="{" ".join(points("mean"))}"/></svg>'
        )
        if group["chance"] is not None:
            marks.append(f'<i class="chance" style="top:{down(group["chance"]):.2f}%"></i>')
        crowded = len(steps) > _MOST_DOTS or min(b - a for a, b in pairwise(self._places)) < _LABEL_GAP / 5
        marks += [
            f'<i class="dot{" small" * crowded}" style="left:{x:.2f}%;top:{down(one["mean"]):.2f}%" '
            f'title="{escape(words)}"></i>'
            for x, one, words in zip(self._places, estimates, spoken, strict=True)
        ]
        ticks = "".join(
            f'<span class="{style}" style="left:{self._places[at]:.2f}%">{step_text(steps[at])}</span>'
            for at, style in sorted(labelled.items())
        )
        label = escape(f"Accuracy on {title}, with 95% intervals. {'; '.join(spoken)}.")
        return (
            f'<div class="graph" role="img" aria-label="{label}"><div class="plot">{"".join(marks)}</div>'
            f'<span class="across">{ticks}</span></div>'
        )
