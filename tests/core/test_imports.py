"""Imports run one way, counting those inside functions and those for type checkers."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest
from manual import ROOT


def imported(module, package, source, known):
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), package)
            found |= {name if (name := f"{origin}.{alias.name}") in known else origin for alias in node.names}
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & known.keys() - {module}


def check_no_circle(sources):
    """`sources` holds each file's text, by its path with dots for slashes."""
    known = {name.removesuffix(".__init__"): name for name in sources}
    graph = {module: imported(module, name.rpartition(".")[0], sources[name], known) for module, name in known.items()}
    TopologicalSorter(graph).prepare()


def test_the_core_and_the_tools_have_no_import_circle():
    paths = [path for package in ("trace_tasks_core", "trace_tasks_tools") for path in (ROOT / package).rglob("*.py")]
    check_no_circle({".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_bytes() for path in paths})


def test_a_circle_is_found():
    with pytest.raises(CycleError):
        check_no_circle(
            {"p.a": "def f():\n from .q import B", "p.q.__init__": "from .b import B", "p.q.b": "import p.a"}
        )


def test_what_left_the_look_module_still_imports_from_it():
    from trace_tasks_core import params
    from trace_tasks_core.draw.look import checked_params, declared_params

    assert (checked_params, declared_params) == (params.checked_params, params.declared_params)
