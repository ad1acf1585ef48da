"""A curriculum's state, in one SQLite file that any number of processes share. It has one entry a task, and no log."""

import json
import os
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from trace_tasks_core.errors import OptionError, TraceTasksError

FILE = "curriculum.sqlite"

_PATIENCE_SECONDS = 600


class Entries:
    """JSON values by name, inside one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def get(self, name: str, default: Any = None) -> Any:
        """One value."""
        found = self._run("SELECT value FROM entries WHERE name = ?", (name,)).fetchone()
        return json.loads(found[0]) if found else default

    def all(self) -> dict[str, Any]:
        """Every value."""
        return {name: json.loads(value) for name, value in self._run("SELECT name, value FROM entries ORDER BY name")}

    def put(self, values: Mapping[str, Any]) -> None:
        """Add or overwrite values."""
        for name, value in values.items():
            self._run("REPLACE INTO entries VALUES (?, ?)", (name, json.dumps(value)))

    def clear(self) -> None:
        """Drop every value."""
        self._run("DELETE FROM entries")


class Store:
    """It keeps no connection open, so it can be forked, pickled and used from any thread.

    Without a folder it has a temporary one, which its copies share for as long as it lives.
    """

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self.lasting = folder is not None
        if folder is None:
            folder = tempfile.mkdtemp(prefix="trace-tasks-curriculum-")
            weakref.finalize(self, _remove, folder, os.getpid())
        self.path = local_folder(folder) / FILE
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise OptionError(
                f"Cannot keep a curriculum in {folder} ({error.strerror}); give another folder."
            ) from error
        with self._transaction("rwc") as connection:
            connection.execute("CREATE TABLE IF NOT EXISTS entries (name TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID")

    @contextmanager
    def entries(self) -> Iterator[Entries]:
        """The entries, which no other process touches meanwhile. An error or a kill leaves them as they were."""
        with self._transaction("rw") as connection:
            yield Entries(connection)

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[sqlite3.Connection]:
        address = f"{self.path.as_uri()}?mode={mode}"
        try:
            with closing(sqlite3.connect(address, _PATIENCE_SECONDS, isolation_level=None, uri=True)) as connection:
                # The journal still guards against a kill. Waiting for the disk at each rollout would stall the trainer.
                connection.execute("PRAGMA synchronous = OFF")
                connection.execute("BEGIN IMMEDIATE")
                yield connection
                connection.execute("COMMIT")
        except sqlite3.Error as error:
            fix = (
                "Every process must reach it, on a file system with locks. If it is damaged, give a new folder, and "
                "load a state_dict there"
                if self.lasting
                else "Without folder=, a curriculum lasts only on this machine, and while the first copy of it lives"
            )
            raise TraceTasksError(f"Cannot use the curriculum in {self.path} ({error}). {fix}.") from error


def local_folder(folder: str | os.PathLike[str]) -> Path:
    """The folder, as a path that holds in a process with another working directory."""
    if not isinstance(folder, str | os.PathLike) or not os.fspath(folder) or "://" in os.fspath(folder):
        raise OptionError(f"folder must be a path on a local or shared file system, not {folder!r}.")
    return Path(folder).expanduser().resolve()


def _remove(folder: str, owner: int) -> None:
    if os.getpid() == owner:  # a forked worker has a copy of the finaliser
        shutil.rmtree(folder, ignore_errors=True)
