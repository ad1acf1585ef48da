"""A folder on any fsspec file system, in which files appear whole or not at all."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from fsspec.core import url_to_fs
from fsspec.implementations.local import LocalFileSystem, make_path_posix

from .errors import BuildError

WORK = ".trace-tasks"


class Folder:
    """Names are relative to the folder, with forward slashes."""

    def __init__(self, location: str | os.PathLike[str]) -> None:
        self.name = os.fspath(location)
        if not self.name.strip():
            raise BuildError("The folder's name is empty; give a path such as my-dataset.")
        is_url = "://" in self.name or self.name.startswith("file:/")
        try:  # fsspec would read a plain path such as `a::b` as a chain of URLs
            self.fs, root = url_to_fs(self.name) if is_url else (LocalFileSystem(), make_path_posix(self.name))
        except (ImportError, ValueError) as error:
            raise BuildError(f"Cannot open {self.name}: {error}. A URL needs its fsspec package installed.") from error
        self.root: str = root.rstrip("/")
        self.local = isinstance(self.fs, LocalFileSystem)
        # An object store's paths start with a bucket, where a file system's start with a slash.
        self.bucket = None if self.local or root.startswith("/") else self.root.partition("/")[0]
        if self.bucket == "" and "memory" not in self.fs.protocol and "::" not in self.name:
            raise BuildError(f"{self.name} names no bucket; write it as {self.name}BUCKET/NAME.")
        # Temporary files carry their writer's name, so that only a dead writer's are swept away.
        self.writer = secrets.token_hex(8)

    def path(self, name: str) -> str:
        """A file's path on the file system."""
        return f"{self.root}/{name}"

    def sizes(self, directory: str = "") -> dict[str, int]:
        """The size of each entry of a directory as it is now, by name; nothing if the directory does not exist."""
        self.fs.invalidate_cache()
        try:
            entries: list[dict[str, Any]] = self.fs.ls(self.path(directory).rstrip("/") or "/", detail=True)
        except (FileNotFoundError, NotADirectoryError):
            return {}
        found = {entry["name"].rstrip("/"): entry["size"] for entry in entries}
        found.pop(self.path(directory).rstrip("/"), None)  # object stores list a directory's own marker
        return {f"{directory}/{path.rpartition('/')[2]}".lstrip("/"): size for path, size in found.items()}

    def exists(self, name: str) -> bool:
        """Whether a file is there now."""
        self.fs.invalidate_cache()
        return bool(self.fs.exists(self.path(name)))

    def has_bucket(self) -> bool:
        """Whether the folder's bucket exists, or it needs none."""
        return not self.bucket or bool(self.fs.exists(self.bucket))

    def open(self, name: str) -> IO[bytes]:
        """Open a file for reading."""
        file: IO[bytes] = self.fs.open(self.path(name), "rb")
        return file

    def read(self, name: str) -> bytes | None:
        """A file's content, or None if it does not exist."""
        try:
            return bytes(self.fs.cat_file(self.path(name)))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            raise
        except Exception as error:  # a store's client has errors of its own, as for missing credentials
            raise BuildError(f"Cannot read {self.name}: {error}. Check its name, and your credentials.") from error

    def sha256(self, name: str) -> str:
        """A file's checksum."""
        hashed = hashlib.sha256()
        with self.open(name) as file:
            while block := file.read(1 << 22):
                hashed.update(block)
        return hashed.hexdigest()

    def write(self, name: str, content: bytes) -> None:
        """Create or replace a file."""
        with self.creating(name) as file:
            file.write(content)

    @contextmanager
    def creating(self, name: str) -> Iterator[IO[bytes]]:
        """A file to write, which takes its name only if the block ends well."""
        temporary = f"{WORK}/{self.writer}.{secrets.token_hex(4)}.tmp"
        source, target = self.path(temporary), self.path(name)
        try:
            if self.has_bucket():  # or `makedirs` would create it
                for directory in (self.path(WORK), target.rpartition("/")[0]):
                    self.fs.makedirs(directory, exist_ok=True)
            with self.fs.open(source, "wb") as file:
                yield file
                if self.local:  # or a power cut could leave the name on a file without its content
                    file.flush()
                    os.fsync(file.fileno())
            (os.replace if self.local else self.fs.mv)(source, target)
        except BaseException:
            with suppress(OSError):
                self.remove(temporary)
            raise

    def remove(self, name: str) -> None:
        """Delete a file, if it exists."""
        with suppress(FileNotFoundError):
            self.fs.rm_file(self.path(name))
