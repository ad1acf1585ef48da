"""The first release's functions, classes and methods are where they were, and take the arguments that they took.

Each line of the fixture is a module, a name in it, and that name's parameters.
"""

from importlib import import_module
from inspect import signature
from operator import attrgetter
from pathlib import Path

RELEASED = (Path(__file__).parents[1] / "fixtures" / "names_v1.txt").read_text(encoding="utf-8").splitlines()


def is_kept(line):
    module, name, *parameters = line.split()
    try:
        found = attrgetter(name)(import_module(module))
    except AttributeError:
        return False
    return not parameters or [now for now in signature(found).parameters if now in parameters] == parameters


def test_every_released_name_is_kept():
    assert [line for line in RELEASED if not is_kept(line)] == []


def test_a_lost_name_or_parameter_is_noticed():
    assert not is_kept("trace_tasks_core.rows no_such_function")
    assert not is_kept("trace_tasks_core.rows replay no_such_parameter")
