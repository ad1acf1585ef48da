"""Writes the files of a new task, which works and passes the audit as it stands."""

import ast
import keyword
import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template

from trace_tasks_core.configs import configs
from trace_tasks_core.errors import OptionError
from trace_tasks_core.registry import ENTRY_POINT_GROUP, task_ids

_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")
_LONGEST_NAME = 30
_SCENE = re.compile(r"^(\w+) = Scene\(", re.MULTILINE)
# The starter's own files use these.
_RESERVED = ("scene", "picture", "tray", "generate", "np", "read_bead")


@dataclass(frozen=True)
class Starter:
    """A task's name, and the folder that it is written under: a clone of this project, or any other."""

    domain: str
    scene: str
    objective: str
    root: Path

    @classmethod
    def parse(cls, name: str, root: Path) -> "Starter":
        """From `DOMAIN/SCENE/OBJECTIVE`."""
        parts = name.split("/")
        if len(parts) != 3 or not all(_NAME.fullmatch(part) and len(part) <= _LONGEST_NAME for part in parts):
            raise OptionError(
                f"Cannot name a task {name!r:.120}. Write DOMAIN/SCENE/OBJECTIVE, such as crafts/beads/count_large: "
                f"each part up to {_LONGEST_NAME} lower-case letters and digits, joined by single underscores."
            )
        domain, scene, objective = parts
        if taken := [part for part in parts if keyword.iskeyword(part)] or {objective}.intersection(_RESERVED):
            raise OptionError(f"{min(taken)!r} is a reserved word; choose another name.")
        if domain in configs() and not any(task_id.startswith(f"task_{domain}__") for task_id in task_ids()):
            raise OptionError(f"{domain!r} is the name of a config; choose another domain.")
        starter = cls(domain, scene, objective, root)
        if starter.task_id in task_ids():
            raise OptionError(f"{starter.task_id} already exists; choose another objective.")
        return starter

    @property
    def task_id(self) -> str:
        return f"task_{self.domain}__{self.scene}__{self.objective}"

    @property
    def in_clone(self) -> bool:
        """Whether the task becomes a built-in one."""
        return all((self.root / folder).is_dir() for folder in ("generators", "prompts", "trace_tasks_core"))

    @property
    def entry_point(self) -> str:
        """The line that registers the task from a package of its own."""
        return f'{self.task_id} = "{self._package}.{self.objective}:{self._task_class}"'

    @property
    def _package(self) -> str:
        return f"{self.domain}_{self.scene}_tasks"

    @property
    def _task_class(self) -> str:
        return f"{self.objective.title().replace('_', '')}Task"

    def write(self) -> list[Path]:
        """Write the files, and return their paths. If one is in the way, none is written."""
        new, extended = self._clone_files() if self.in_clone else (self._package_files(), {})
        if present := [path for path in new if path.exists()]:
            raise OptionError(f"{present[0]} already exists; move it, or choose another objective.")
        for path, text in (new | extended).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", newline="\n") as file:
                file.write(text)
        return [*new, *extended]

    def _clone_files(self) -> tuple[dict[Path, str], dict[Path, str]]:
        """The new files, and what is added to files that may exist."""
        scene = Path(self.domain, self.scene)
        tests = self.root / "tests" / "scenes" / scene
        solvers, solver = tests / "solvers.py", self._filled("solver")
        if not solvers.exists():
            solver = f'"""Solvers that read only the published trace."""\n{solver}'
        elif any(getattr(node, "name", None) == self.objective for node in ast.parse(solvers.read_bytes()).body):
            raise OptionError(f"{solvers} already defines {self.objective}; choose another objective.")
        pixel_test = tests / (f"test_{self.objective}.py" if tests.exists() else "test_picture.py")
        new = self._task_files(self.root / "generators" / scene, self.root / "prompts" / scene)
        return new | {pixel_test: self._filled("pixel_test")}, {solvers: solver}

    def _package_files(self) -> dict[Path, str]:
        package, test = self.root / self._package, self.root / "tests" / f"test_{self.scene}_{self.objective}.py"
        shared = {package / "__init__.py": "", self.root / "pyproject.toml": self._filled("project")}
        return {
            **{path: text for path, text in shared.items() if not path.exists()},
            **self._task_files(package, package),
            test: "".join(map(self._filled, ("pixel_test", "solver", "solver_test"))),
        }

    def _task_files(self, code: Path, prompts: Path) -> dict[Path, str]:
        """In a scene that exists, the starter's picture stands beside the scene's own until it is no longer needed."""
        defined = [
            (path, name) for path in sorted(code.glob("*.py")) for name in _SCENE.findall(path.read_text("utf-8"))
        ]
        if defined:
            (home, name), picture = defined[0], f"{self.objective}_picture"
            imports, source = "LETTERS, Task, Thing, Things", f"\nfrom .{home.stem} import {name}\n"
            bundle = f"{self.domain}_{self.scene}_{self.objective}_v1.json"
        else:
            name, picture, bundle = "SCENE", "scene", f"{self.domain}_{self.scene}_v1.json"
            imports, source = "LETTERS, Scene, Task, Thing, Things", f'\nSCENE = Scene("{self.domain}", "{self.scene}")'
        return {
            code / f"{picture}.py": self._filled(
                "picture", scene_name=name, scene_imports=imports, scene_source=source
            ),
            code / f"{self.objective}.py": self._filled("task", picture=picture),
            prompts / bundle: self._filled("bundle"),
        }

    def _filled(self, template: str, **values: str) -> str:
        return Template((files(__name__) / f"{template}.txt").read_text("utf-8")).substitute(
            values,
            scene=self.scene,
            objective=self.objective,
            task_id=self.task_id,
            task_class=self._task_class,
            package=self._package,
            project=self._package.replace("_", "-"),
            group=ENTRY_POINT_GROUP,
            entry_point=self.entry_point,
        )
