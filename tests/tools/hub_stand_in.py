"""A loopback stand-in for the Hugging Face Hub: as much of it as the real client needs to upload and to stream."""

import base64
import json
import re
import threading
from dataclasses import dataclass, field
from hashlib import sha1, sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

TOKEN = "hf_standInTokenThatMayWrite"

_REPO = r"(?P<repo>[^/]+/[^/]+)"


@dataclass
class Repo:
    private: bool = False
    history: list[dict[str, bytes]] = field(default_factory=lambda: [{".gitattributes": b"*.parquet filter=lfs\n"}])

    @property
    def files(self):
        return self.history[-1]

    @property
    def head(self):
        return f"{len(self.history):040x}"


class Hub(ThreadingHTTPServer):
    """`faults` maps a route's name to what its next calls meet: a status, "cut", or None to be served.

    A commit of more than `most_files` is answered with the status `too_many`. `commits` holds the size of each.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.repos, self.blobs, self.faults, self.calls = {}, {}, {}, []
        self.most_files, self.too_many, self.commits = 1000, 504, []
        self.lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def _is_lfs(path):
    return path.endswith((".parquet", ".png"))


def _oid(path, content):
    return sha256(content).hexdigest() if _is_lfs(path) else sha1(b"blob %d\0" % len(content) + content).hexdigest()


def _entry(path, content):
    entry = {"type": "file", "path": path, "size": len(content), "oid": sha1(content).hexdigest()}
    lfs = {"oid": sha256(content).hexdigest(), "size": len(content), "pointerSize": 130}
    return entry | ({"lfs": lfs} if _is_lfs(path) else {})


class _Handler(BaseHTTPRequestHandler):
    ROUTES = {
        "create": "POST /api/repos/create",
        "validate": "POST /api/validate-yaml",
        "preupload": f"POST /api/datasets/{_REPO}/preupload/main",
        "commit": f"POST /api/datasets/{_REPO}/commit/main",
        "batch": f"POST /datasets/{_REPO}.git/info/lfs/objects/batch",
        "put": "PUT /blobs/(?P<oid>.*)",
        "paths": f"POST /api/datasets/{_REPO}/paths-info/[^/]+",
        "tree": f"GET /api/datasets/{_REPO}/tree/[^/]+/?(?P<path>.*)",
        "info": f"GET /api/datasets/{_REPO}(/revision/[^/]+)?",
        "resolve": f"(GET|HEAD) /datasets/{_REPO}/resolve/[^/]+/(?P<path>.*)",
    }

    def log_message(self, *_):
        pass

    def serve(self):
        line = f"{self.command} {unquote(urlsplit(self.path).path)}"
        found = [(name, match) for name, route in self.ROUTES.items() if (match := re.fullmatch(route, line))]
        size = int(self.headers.get("Content-Length", 0))
        with self.server.lock:
            name, match = found[0] if found else ("unknown", None)
            self.server.calls.append(name)
            fault = (self.server.faults.get(name) or [None]).pop(0)
            self.body = self.rfile.read(size // 2 if fault == "cut" else size)
            if fault == "cut":
                return None
            if fault or not match:
                return self.reply(fault or 404, {"error": "not now"}, {"Retry-After": "7"} if fault == 429 else {})
            sent = self.headers.get("Authorization")
            if name in ("create", "preupload", "commit", "batch") and sent != f"Bearer {TOKEN}":
                return self.reply(401, {"error": f"Invalid credentials: {sent}"})  # tactless, as a proxy may be
            named = match.groupdict()
            if "repo" in named:
                self.repo_id = named["repo"]
                named["repo"] = self.server.repos.get(self.repo_id)
                if named["repo"] is None or (named["repo"].private and sent != f"Bearer {TOKEN}"):
                    return self.reply(404, {"error": "no such repository"}, {"X-Error-Code": "RepoNotFound"})
            return getattr(self, name)(**named)

    do_GET = do_HEAD = do_POST = do_PUT = serve

    def reply(self, status, content, headers=None):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(content),
            **(headers or {}),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def create(self):
        asked = json.loads(self.body)
        repo_id = f"{asked.get('organization') or 'me'}/{asked['name']}"
        status = 409 if repo_id in self.server.repos else 200
        self.server.repos.setdefault(repo_id, Repo(bool(asked.get("private") or asked.get("visibility") == "private")))
        self.reply(status, {"url": f"{self.server.url}/datasets/{repo_id}"})

    def validate(self):
        self.reply(200, {})

    def preupload(self, repo):
        answers = [
            {"path": path, "uploadMode": "lfs" if _is_lfs(path) else "regular", "shouldIgnore": False}
            | ({"oid": _oid(path, repo.files[path])} if path in repo.files else {})
            for path in (file["path"] for file in json.loads(self.body)["files"])
        ]
        self.reply(200, {"files": answers})

    def batch(self, repo):
        objects = json.loads(self.body)["objects"]
        for wanted in objects:
            if wanted["oid"] not in self.server.blobs:
                wanted["actions"] = {"upload": {"href": f"{self.server.url}/blobs/{wanted['oid']}"}}
        self.reply(200, {"objects": objects})

    def put(self, oid):
        if sha256(self.body).hexdigest() != oid:
            return self.reply(400, {"error": "wrong checksum"})
        self.server.blobs[oid] = self.body
        return self.reply(200, {})

    def commit(self, repo):
        self.server.commits.append(len(self.body.splitlines()) - 1)
        if self.server.commits[-1] > self.server.most_files:
            return self.reply(self.server.too_many, {"error": "too many files"})
        files = dict(repo.files)
        for kind, value in ((line["key"], line["value"]) for line in map(json.loads, self.body.splitlines())):
            if kind == "header" and value.get("parentCommit", repo.head) != repo.head:
                return self.reply(412, {"error": "a commit has happened since"})
            if kind == "file":
                files[value["path"]] = base64.b64decode(value["content"])
            elif kind == "lfsFile":
                files[value["path"]] = self.server.blobs[value["oid"]]
            elif kind == "deletedFile":
                del files[value["path"]]
        repo.history.append(files)
        url = f"{self.server.url}/datasets/{self.repo_id}/commit/{repo.head}"
        return self.reply(200, {"commitUrl": url, "commitOid": repo.head})

    def info(self, repo):
        siblings = [{"rfilename": path} for path in repo.files]
        self.reply(200, {"id": self.repo_id, "sha": repo.head, "private": repo.private, "siblings": siblings})

    def listing(self, repo):
        folders = {path[: match.start()] for path in repo.files for match in re.finditer("/", path)}
        found = [{"type": "directory", "path": path, "oid": "0" * 40} for path in sorted(folders)]
        return found + [_entry(path, content) for path, content in sorted(repo.files.items())]

    def tree(self, repo, path):
        deep = "recursive=true" in self.path.lower()
        pattern = re.escape(f"{path}/".lstrip("/")) + (".+" if deep else "[^/]+")
        found = [entry for entry in self.listing(repo) if re.fullmatch(pattern, entry["path"])]
        return self.reply(200, found) if found else self.absent(repo)

    def paths(self, repo):
        text = self.body.decode()
        paths = json.loads(text)["paths"] if text.startswith("{") else parse_qs(text)["paths"]
        self.reply(200, [entry for entry in self.listing(repo) if entry["path"] in paths])

    def absent(self, repo):
        self.reply(404, {"error": "no such file"}, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": repo.head})

    def resolve(self, repo, path):
        if path not in repo.files:
            return self.absent(repo)
        content = repo.files[path]
        headers = {"ETag": f'"{_oid(path, content)}"', "X-Repo-Commit": repo.head}
        if span := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            return self.reply(206, content[int(span[1]) : int(span[2] or len(content)) + 1], headers)
        return self.reply(200, content, headers)
