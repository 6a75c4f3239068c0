"""The calls that touch files. Paths are bytes, so that a name need not be UTF-8."""

import errno
import os
import shutil
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from stat import S_IMODE, S_ISDIR, S_ISLNK, S_ISREG

from .. import _types as types

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_LAST_MILLIS = 253_402_300_799_999
_FAILURES: dict[int | None, types.Failure] = {
    errno.ENOENT: "notFound",
    errno.ENOTDIR: "notFound",
    errno.ENAMETOOLONG: "notFound",
    errno.EEXIST: "exists",
    errno.ENOTEMPTY: "exists",
}


def failure_of(error: Exception) -> types.Failure:
    return _FAILURES.get(getattr(error, "errno", None), "other")


def read(path: bytes, limit: int) -> types.Outcome:
    with open(path, "rb") as file:
        # `read(limit)` would reserve that much memory, however small the file.
        is_short = os.fstat(file.fileno()).st_size <= limit
        return types.ContentsOutcome(contents=file.read()[:limit] if is_short else file.read(limit))


def list_folder(path: bytes) -> types.Outcome:
    return types.NamesOutcome(names=os.listdir(path))


def stat(path: bytes) -> types.Outcome:
    info = os.lstat(path)
    kind: types.FileKind = "folder" if S_ISDIR(info.st_mode) else "link" if S_ISLNK(info.st_mode) else "file"
    millis = info.st_mtime_ns // 1_000_000
    # A time that the core cannot express counts as 1970.
    elapsed = timedelta(milliseconds=millis if 0 <= millis <= _LAST_MILLIS else 0)
    return types.InfoOutcome(kind=kind, modified_at=_EPOCH + elapsed)


def replace(path: bytes, contents: bytes, durable: bool) -> types.Outcome:
    folder = _make_parent(path)
    temporary = os.path.join(folder, f".planward-{os.urandom(8).hex()}.tmp".encode())
    try:
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                if S_ISREG(mode := os.lstat(path).st_mode):
                    os.chmod(temporary, S_IMODE(mode))
            file.write(contents)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        os.replace(temporary, path)
    except OSError:
        with suppress(OSError):
            os.remove(temporary)
        raise
    if durable:
        _sync_folder(folder)
    return types.DoneOutcome()


def append(path: bytes, contents: bytes) -> types.Outcome:
    _make_parent(path)
    with open(path, "ab") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    return types.DoneOutcome()


def move(source: bytes, target: bytes) -> types.Outcome:
    _make_parent(target)
    # The two differ only on Windows, where `replace` calls a folder in the way, such as a lock, "denied".
    (os.rename if os.path.isdir(source) else os.replace)(source, target)
    return types.DoneOutcome()


def remove(path: bytes, recursive: bool) -> types.Outcome:
    try:
        if not S_ISDIR(os.lstat(path).st_mode):
            os.remove(path)
        elif recursive:
            shutil.rmtree(path)
        else:
            os.rmdir(path)
    except OSError as error:
        if failure_of(error) != "notFound":
            raise
    return types.DoneOutcome()


def make_dir(path: bytes) -> types.Outcome:
    os.mkdir(path)
    return types.DoneOutcome()


def _make_parent(path: bytes) -> bytes:
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    return folder


def _sync_folder(folder: bytes) -> None:
    # Some file systems cannot sync a folder. The contents are safe either way.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
