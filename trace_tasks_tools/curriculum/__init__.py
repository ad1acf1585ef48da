"""An adaptive curriculum. Only its stream imports `datasets`, so a reward worker can feed it cheaply."""

from .course import Curriculum

__all__ = ["Curriculum"]
