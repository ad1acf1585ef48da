"""The learned blind solver. Each fold is predicted by a model fitted on the folds before it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from warnings import catch_warnings

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestClassifier
from sklearn.model_selection import TimeSeriesSplit

from .features import context_features
from .rules import picking_highest
from .sample import Floats, Rows, Sample

_MAX_CLASSES = 64


def _folds(sample: Sample) -> Iterator[tuple[Rows, Rows]]:
    # Folds that train on each other are right and wrong together, which would make the limits too tight.
    yield from TimeSeriesSplit(n_splits=2).split(sample.cases)


def option_model(sample: Sample, features: Mapping[str, Floats]) -> Floats:
    """The credit for picking the option that boosted trees rate highest."""
    described = np.stack(list(features.values()), axis=2)
    rows, width, _ = described.shape
    place = np.broadcast_to(np.arange(width, dtype=np.float32), (rows, width))
    context = np.repeat(np.hstack(context_features(sample.cases))[:, None], width, axis=1)
    table = np.nan_to_num(np.concatenate([described, place[..., None], context], axis=2))
    shown = ~np.isnan(features["value"])
    # Chance is taken off, so that the trees spend nothing on learning how many options a level has.
    surprise = (place == sample.positions[:, None]) - sample.chance[:, None]
    ratings = np.full((rows, width), np.nan)
    for train, test in _folds(sample):
        trees = HistGradientBoostingRegressor(
            learning_rate=0.3, max_iter=12 if rows < 3000 else 25, max_leaf_nodes=12, max_bins=63, early_stopping=False,
            random_state=0,
        )  # fmt: skip
        trees.fit(table[train][shown[train]], surprise[train][shown[train]])
        ratings[test] = trees.predict(table[test].reshape(len(test) * width, -1)).reshape(len(test), width)
    credit = picking_highest(sample, np.where(shown, ratings, np.nan))
    return np.where(np.isnan(ratings[:, 0]), np.nan, credit)


def answer_model(sample: Sample) -> Floats:
    """The credit for the open answer that a random forest finds likeliest."""
    table = np.hstack(context_features(sample.cases))
    answers = np.array([case.answer for case in sample.cases])
    credit = np.full(len(answers), np.nan)
    for train, test in _folds(sample):
        common = [answer for answer, _ in Counter(answers[train]).most_common(_MAX_CLASSES)]
        known = train[np.isin(answers[train], common)]
        forest = RandomForestClassifier(
            n_estimators=12, max_features=0.6, min_samples_leaf=max(5, len(known) // 200), random_state=0
        )
        with catch_warnings(action="ignore", category=UserWarning):  # it takes many rare classes for a regression
            forest.fit(table[known], answers[known])
        credit[test] = [
            sample.cases[row].accepts(str(guess)) for row, guess in zip(test, forest.predict(table[test]), strict=True)
        ]
    return credit
