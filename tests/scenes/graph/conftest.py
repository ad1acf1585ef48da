import pytest

from trace_tasks_core.draw import tangles
from trace_tasks_core.draw.waves import Wave


@pytest.fixture
def laid(monkeypatch):
    """The last tangle that was laid out: its `drawing` and its `wave`."""
    last = {}

    class Recorded(Wave):
        def __init__(self, rng):
            super().__init__(rng)
            last["wave"] = self

    def drawing(*parts, make=tangles.Drawing):
        last["drawing"] = make(*parts)
        return last["drawing"]

    monkeypatch.setattr(tangles, "Wave", Recorded)
    monkeypatch.setattr(tangles, "Drawing", drawing)
    return last
