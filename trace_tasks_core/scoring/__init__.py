"""Scores a model's reply. It needs the standard library alone, so a reward worker starts fast."""

from .geometry import annotation_score, truth_score
from .ground_truth import GroundTruth, GroundTruthError, read_ground_truth
from .marks import Mark
from .reward import MAX_REPLY_CHARS, METRICS, STATUSES, Score, Status, check_options, score

__all__ = [
    "MAX_REPLY_CHARS",
    "METRICS",
    "STATUSES",
    "GroundTruth",
    "GroundTruthError",
    "Mark",
    "Score",
    "Status",
    "annotation_score",
    "check_options",
    "read_ground_truth",
    "score",
    "truth_score",
]
