"""The player's files: where they live, and how they are read and written without loss."""

import errno
import fcntl
import json
import os
import time
from codecs import EncodedFile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from secrets import token_hex
from shutil import copyfileobj
from typing import TypeVar

import msgspec
from msgspec import UNSET, Raw

from client.errors import DiskFull, Failure
from client.i18n import _

T = TypeVar("T")

DRAFT = ".draft-"

LARGEST_FILE = 1_000_000
MOST_DATA = 8_000_000
"""Once it is read, a byte of JSON can take 25 bytes of memory. This is about 700,000 moves."""


def config_folder() -> Path:
    return _folder("user_config_path")


def data_folder() -> Path:
    return _folder("user_data_path")


def _folder(kind: str) -> Path:
    if home := os.environ.get("CHEAT_HOME"):
        return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111
    import platformdirs

    return Path(getattr(platformdirs, kind)("cheat-cards"))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Make the folder of `path`, and turn a full disk or a denied write into a Failure."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        kind = DiskFull if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else Failure
        message = _("Cannot write {path}: {reason}.")
        raise kind(message.format(path=path, reason=error.strerror)) from error


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Like `writing`, and other processes that lock a file in the same folder wait their turn."""
    with writing(path), opened(path.parent) as folder:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield


@contextmanager
def opened(folder: Path, flags: int = 0) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY | flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def try_lock(descriptor: int) -> bool:
    """The system frees the lock however its process ends."""
    with suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def save(path: Path, content: bytes) -> None:
    """Replace a file whole or not at all. Only its owner can read it."""
    draft = path.with_name(DRAFT + token_hex(8))
    with writing(path):
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                sync(descriptor)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def save_json(path: Path, value: object) -> None:
    save(path, msgspec.json.encode(value) + b"\n")


def delete_drafts(folder: Path, older_than: float) -> None:
    """A crash in `save` leaves its draft, with any secret that the file held."""
    for draft in folder.glob(f"{DRAFT}*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime >= older_than:
                draft.unlink()


def sync(descriptor: int) -> None:
    """Return once what was written would survive a power cut."""
    os.fsync(descriptor)
    # On macOS, fsync leaves the data in the drive's cache. Some network disks can do no better.
    if full_sync := getattr(fcntl, "F_FULLFSYNC", None):
        with suppress(OSError):
            fcntl.fcntl(descriptor, full_sync)


def sync_folder(folder: Path) -> None:
    """A new name is part of its folder, and is lost with it. Not every disk can sync a folder."""
    with suppress(OSError), opened(folder) as descriptor:
        sync(descriptor)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = _("Cannot read {path}: {reason}.")
        raise Failure(message.format(path=path, reason=error.strerror)) from error


def read(path: Path, most: int = -1) -> bytes:
    """The file's bytes, or the first `most` of them."""
    with reading(path), path.open("rb") as file:
        return file.read(most)


def json_files(folder: Path) -> list[Path]:
    """In order of name. Unlike a glob, this does not take an unreadable folder for an empty one."""
    with reading(folder), suppress(FileNotFoundError):
        return sorted(path for path in folder.iterdir() if path.suffix == ".json")
    return []


def load(path: Path, kind: type[T], largest: int = LARGEST_FILE) -> T:
    """Read a JSON file as `kind`, in whichever Unicode encoding an editor saved it."""
    content = read(path, largest + 1)
    if len(content) > largest:
        raise Failure(_("{path} is larger than {most} bytes.").format(path=path, most=largest))
    try:
        if len(content) <= LARGEST_FILE:
            return msgspec.convert(json.loads(content), kind)
        content = _as_utf8(content)
        content = _data_of(content, kind)
        if len(content) > MOST_DATA:
            message = _("{path} holds more than {most} bytes of data, not counting blank space.")
            raise Failure(message.format(path=path, most=MOST_DATA))
        return msgspec.json.decode(content, type=kind)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise damaged(path, error) from error


def _as_utf8(content: bytes) -> bytes:
    """This goes piece by piece, since as one string a text can take four times the room."""
    recoded = BytesIO()
    copyfileobj(EncodedFile(BytesIO(content), "utf-8", json.detect_encoding(content)), recoded)
    return recoded.getvalue()


def _data_of(content: bytes, kind: type) -> bytes:
    """The fields that `kind` has, with no blank space. None of their values is built for this."""
    fields = [(field.name, Raw, UNSET) for field in msgspec.structs.fields(kind)]
    known = msgspec.json.decode(content, type=msgspec.defstruct("Fields", fields))
    return msgspec.json.format(msgspec.json.encode(known), indent=-1)


def load_all(
    folder: Path, kind: type[T], largest: int = LARGEST_FILE
) -> tuple[list[T], list[Failure]]:
    """The files that can be read, and what is wrong with each of the others."""
    sound, unreadable = [], []
    for path in json_files(folder):
        try:
            sound.append(load(path, kind, largest))
        except Failure as failure:
            unreadable.append(Failure(str(failure)))  # Its traceback would keep the file in memory.
    return sound, unreadable


def damaged(path: Path, reason: object) -> Failure:
    message = _("{path} is damaged or from a newer version ({reason}). It was left as it is.")
    return Failure(message.format(path=path, reason=reason))
