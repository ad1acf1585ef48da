"""Builds a dataset into a folder of Parquet shards, and checks such a folder."""

from .errors import BuildError, BuildWarning
from .run import BuildResult, build
from .verification import Verdict, verify

__all__ = ["BuildError", "BuildResult", "BuildWarning", "Verdict", "build", "verify"]
