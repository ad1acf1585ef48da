"""Keeps two builds out of one folder, on file systems with or without locks, and never outlives its build.

Each build posts a lease and then reads the others'. A lease from this machine is alive while its holder keeps an
operating-system lock. One from elsewhere is alive if its counter moves, so no clocks are compared.
"""

import json
import os
import socket
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from .errors import BuildError, warn
from .folder import WORK, Folder

BEAT_SECONDS = 5.0
_SILENT_BEATS = 5
_FIRST_POSTS = 5


def lease_name(writer: str) -> str:
    """The file that shows a build to be running."""
    return f"{WORK}/{writer}.lease"


def _lock_path(writer: str) -> Path:
    return Path(tempfile.gettempdir(), f"trace-tasks-{writer}.lock")


@contextmanager
def lease(folder: Folder, settings: str, part: tuple[int, int]) -> Iterator[None]:
    """Hold the folder, sharing it only with the other parts of the same build."""
    mine = {"host": socket.gethostname(), "pid": os.getpid(), "settings": settings, "part": list(part)}
    name, stopped = lease_name(folder.writer), threading.Event()

    def post(beat: int) -> None:
        folder.write(name, json.dumps(mine | {"beat": beat}).encode())

    def post_first() -> None:
        # Until the lease is there, a build that starts beside this one may take its temporary file for a dead one's.
        for _ in range(_FIRST_POSTS - 1):
            with suppress(FileNotFoundError):
                return post(0)
        return post(0)

    def keep_alive() -> None:
        for beat in count(1):
            if stopped.wait(BEAT_SECONDS):
                return
            with suppress(OSError):  # a missed beat is no reason to stop; a lasting fault stops the workers
                if folder.exists(name):
                    post(beat)

    heart = threading.Thread(target=keep_alive, daemon=True)
    try:
        with FileLock(_lock_path(folder.writer)):
            try:
                post_first()
                heart.start()
                _sweep_dead(folder)
                _evict_rivals(folder, mine)
                yield
            finally:
                stopped.set()
                if heart.is_alive():
                    heart.join()
                with suppress(OSError):
                    _sweep(folder, folder.writer)
                    _sweep_dead(folder)
                    if folder.local and part[1] == 1:  # another part may be about to write there
                        os.rmdir(folder.path(WORK))
    finally:
        _lock_path(folder.writer).unlink(missing_ok=True)


def _sweep_dead(folder: Folder) -> None:
    """Remove what is left of this machine's dead builds, and the temporary files of any writer without a lease."""
    names = [name for name in folder.sizes(WORK) if name.endswith((".tmp", ".lease"))]
    for writer in {Path(name).name.partition(".")[0] for name in names} - {folder.writer}:
        if os.access(_lock_path(writer), os.W_OK):
            if not _locked(writer):
                _sweep(folder, writer)
        elif not folder.exists(lease_name(writer)):
            for name in names:  # only those seen before: the writer may have posted its lease by now
                if _is_temporary(name, writer):
                    folder.remove(name)


def _is_temporary(name: str, writer: str) -> bool:
    return name.startswith(f"{WORK}/{writer}.") and name.endswith(".tmp")


def _evict_rivals(folder: Folder, mine: dict[str, Any]) -> None:
    distant = {}
    for name in folder.sizes(WORK):
        writer = Path(name).stem
        if name != lease_name(writer) or writer == folder.writer or not (content := folder.read(name)):
            continue
        theirs = json.loads(content)
        fellow = (theirs["settings"], theirs["part"][1]) == (mine["settings"], mine["part"][1])
        if fellow and theirs["part"] != mine["part"]:
            continue
        if not os.access(_lock_path(writer), os.W_OK):  # another machine's, or another user's
            distant[writer] = content
        elif _locked(writer):
            raise _busy(folder, mine, theirs)
        else:
            _sweep(folder, writer)
    if distant:
        _watch(folder, mine, distant)


def _watch(folder: Folder, mine: dict[str, Any], leases: dict[str, bytes]) -> None:
    wait = _SILENT_BEATS * BEAT_SECONDS
    warn(f"A build on another machine holds {folder.name}; waiting up to {wait:.0f} s to see if it is alive.")
    for _ in range(_SILENT_BEATS):
        time.sleep(BEAT_SECONDS)
        for writer, content in leases.items():
            if folder.read(lease_name(writer)) not in (content, None):
                raise _busy(folder, mine, json.loads(content))
    for writer in leases:
        _sweep(folder, writer)


def _locked(writer: str) -> bool:
    try:
        with FileLock(_lock_path(writer), timeout=0):
            pass
    except Timeout:
        return True
    _lock_path(writer).unlink(missing_ok=True)
    return False


def _sweep(folder: Folder, writer: str) -> None:
    for name in folder.sizes(WORK):
        if _is_temporary(name, writer):
            folder.remove(name)
    folder.remove(lease_name(writer))


def _busy(folder: Folder, mine: dict[str, Any], theirs: dict[str, Any]) -> BuildError:
    part = "" if theirs["part"][1] == 1 else ", part {}/{}".format(*theirs["part"])
    settings = "" if theirs["settings"] == mine["settings"] else f", with other settings: {theirs['settings']}"
    return BuildError(
        f"Another build is running in {folder.name} (process {theirs['pid']} on {theirs['host']}{part}{settings}). "
        "Wait for it, stop it, or choose another folder."
    )
