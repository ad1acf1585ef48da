import pytest

from trace_tasks_core import tied_best


@pytest.mark.parametrize(
    ("scores", "sign", "expected"),
    [([3, 7, 1, 7], 1, "BD"), ([3, 7, 1, 7], -1, "C"), ([-2, -5], 1, "A"), ([], 1, "")],
)
def test_ties_are_kept_in_order_and_spare_items_are_ignored(scores, sign, expected):
    assert tied_best("ABCDE", iter(scores), sign) == list(expected)
