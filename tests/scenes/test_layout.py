"""Every scene has its solvers and its test of the pixels in a folder of its own."""

import ast
from pathlib import Path

from trace_tasks_core.registry import task_ids

READ_BACK = "test_the_state_reads_back_from_the_pixels"


def lacking(folder):
    """What a scene's folder should have, and has not."""
    modules = [ast.parse(path.read_text(encoding="utf-8")) for path in folder.glob("test_*.py")]
    tests = {node.name for module in modules for node in module.body if isinstance(node, ast.FunctionDef)}
    present = {"solvers.py": (folder / "solvers.py").exists(), READ_BACK: READ_BACK in tests}
    return [name for name, found in present.items() if not found]


def test_every_scene_has_solvers_and_reads_its_state_back():
    scenes = {"/".join(task_id.removeprefix("task_").split("__")[:2]) for task_id in task_ids()}
    assert {scene: names for scene in sorted(scenes) if (names := lacking(Path(__file__).parent / scene))} == {}


def test_a_folder_without_them_is_noticed(tmp_path):
    (tmp_path / "test_picture.py").write_text(f"# {READ_BACK}\ndef test_something_else(): ...\n")
    assert lacking(tmp_path) == ["solvers.py", READ_BACK]
