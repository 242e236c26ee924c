"""The site as a folder. A manifest there tells an export's own files from those of its owner."""

import gzip
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from client.errors import Failure
from client.files import home
from client.i18n import _
from client.web.site.files import Site

MANIFEST = ".cheat-export.json"
UNLISTED = Path(__file__).with_name("unlisted-export.json")
"""What the one release that wrote no manifest exported."""

HOSTED_TYPES = {
    "mjs": "text/javascript; charset=utf-8",
    "wasm": "application/wasm",
    "webmanifest": "application/manifest+json",
}
"""A browser goes by these files' types, which not every host knows."""


class Manifest(msgspec.Struct):
    format: Literal[1]
    files: dict[str, str]
    """The hash of each file that was written, by its name."""


def write_site(folder: Path) -> None:
    """Nothing is changed unless all can be. An export that was cut short can be run again."""
    site = Site(exported=True)
    contents = {name: gzip.decompress(f.gzipped) for name in site.names() if (f := site.file(name))}
    hashes = {name: _hash(content) for name, content in contents.items()}
    with home.reading(folder):
        own = _own_files(folder, hashes)
        for name in (*contents, MANIFEST):
            _require_free(folder, name, own)
    with home.writing(folder):
        for name, content in contents.items():
            _publish(folder / name, content)
        for name in own - {*contents, MANIFEST}:
            (folder / name).unlink()
            with suppress(OSError):  # Its folder is not empty yet.
                os.removedirs((folder / name).parent)
        _publish(folder / MANIFEST, msgspec.json.encode(Manifest(1, hashes)))


def hosting_config() -> dict[str, object]:
    """How Firebase Hosting is to serve an export."""
    # The policy within the page binds no worker, and cannot forbid framing.
    policy = f"{Site(exported=True).policy}; frame-ancestors 'none'"
    by_path = {
        "^/.*$": {"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff"},
        # A browser asks each time whether a file at the top has changed. `no-cache` says the same,
        # but would also keep the file out of Hosting's own caches.
        "^/[^/]*$": {"Cache-Control": "max-age=0, must-revalidate"},
        # A folder is named after its contents.
        "^/[^/]+/.+$": {"Cache-Control": "max-age=31536000, immutable"},
    }
    by_path |= {rf"^/.*\.{end}$": {"Content-Type": kind} for end, kind in HOSTED_TYPES.items()}
    headers = [
        {"regex": paths, "headers": [{"key": key, "value": value} for key, value in sent.items()]}
        for paths, sent in by_path.items()
    ]
    return {"ignore": [MANIFEST], "headers": headers}


def _own_files(folder: Path, hashes: dict[str, str]) -> set[str]:
    """Those that are just as an earlier export wrote them, or as this one would."""
    own = {MANIFEST} if (folder / MANIFEST).is_file() else set()
    written = home.load(folder / MANIFEST if own else UNLISTED, Manifest).files
    for path in folder.rglob("*"):  # This enters no linked folder.
        name = str(path.relative_to(folder))
        known = {written.get(name), hashes.get(name)} - {None}
        if known and path.is_file() and not path.is_symlink() and _hash(path.read_bytes()) in known:
            own.add(name)
    if not own and folder.exists() and any(folder.iterdir()):
        raise Failure(_("{path} has other files in it. Name a new folder.").format(path=folder))
    return own


def _require_free(folder: Path, name: str, own: set[str]) -> None:
    for part in (Path(name), *Path(name).parents[:-1]):
        path = folder / part
        ours = name in own if part == Path(name) else path.is_dir()
        if path.is_symlink() or (path.exists() and not ours):
            message = _("{path} is not as Cheat wrote it. Move it away, or name a new folder.")
            raise Failure(message.format(path=path))


def _publish(path: Path, content: bytes) -> None:
    """A web server may run as another user, so all can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    home.save(path, content)
    path.chmod(0o644)


def _hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]
