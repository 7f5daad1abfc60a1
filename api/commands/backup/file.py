"""A backup's file: gzip, around frames of MessagePack that each follow their length.

The first frame is a `Header` and the last an `End`. Between them are groups of keys, as plain
values, so that any Redis or Valkey can take them. Only one frame is in memory at a time.
"""

import contextlib
import gzip
import os
import re
import tempfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from api import __version__

FORMAT = 1
_MAGIC = b"magblast backup\n"
_LENGTH_BYTES = 4
_LONGEST_FRAME = 256 * 2**20
_DAMAGED = "is damaged or cut short"

Key = Annotated[str, Meta(pattern="^mb:")]


class BadFile(Exception):
    """Its text follows the file's name in a sentence."""


class Header(Struct):
    format: int
    release: str
    # Milliseconds since 1970.
    made_at: int


class Entry(Struct, array_like=True):
    key: Key
    kind: Literal["string", "list", "set", "hash", "zset"]
    # Milliseconds since 1970, or -1 for never.
    expires_at: int
    # A hash has each field and then its value, and a sorted set each member and then its score.
    content: Annotated[list[bytes], Meta(min_length=1)]


class Group(Struct, array_like=True, tag="group"):
    """Keys of one hash slot, as they were at one moment."""

    # These are replaced. An entry for any other key adds to it.
    keys: list[Key]
    entries: list[Entry]
    is_table: bool = False


class End(Struct, array_like=True, tag="end"):
    groups: int


_decode_frame = msgspec.msgpack.Decoder(Group | End).decode


@contextlib.contextmanager
def writing(path: Path, made_at: int) -> Iterator[Callable[[Group], None]]:
    """The file appears only once it is whole, and only its owner can read it."""
    if path.exists() and not _is_backup(path):
        raise BadFile("exists and is no backup, so it is not replaced")
    groups = 0

    def write(frame: Struct) -> None:
        nonlocal groups
        data = msgspec.msgpack.encode(frame)
        packed.write(len(data).to_bytes(_LENGTH_BYTES) + data)
        groups += isinstance(frame, Group)

    handle, temporary = tempfile.mkstemp(".part", f"{path.name}.", path.parent)
    try:
        with open(handle, "wb") as file:
            # Finished games are compressed already, so a higher level would gain little.
            with gzip.GzipFile("", "wb", 1, file) as packed:
                packed.write(_MAGIC)
                write(Header(FORMAT, __version__, made_at))
                yield write
                write(End(groups))
            file.flush()
            os.fsync(handle)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def read(file: IO[bytes]) -> tuple[Header, Iterator[Group]]:
    """Damage raises `BadFile`, at the latest when the groups are exhausted."""
    file.seek(0)
    packed = gzip.GzipFile(fileobj=file, mode="rb")
    with _reading("is no backup of Mag Blast"):
        if packed.read(len(_MAGIC)) != _MAGIC:
            raise ValueError
    with _reading(_DAMAGED):
        header = msgspec.msgpack.decode(_frame(packed), type=Header)
    if header.format > FORMAT or _numbers(header.release) > _numbers(__version__):
        release = ".".join(map(str, _numbers(header.release)))
        raise BadFile(f"was made by magblast {release}. Upgrade this one, {__version__}, first")
    return header, _groups(packed)


def _groups(packed: gzip.GzipFile) -> Iterator[Group]:
    groups = 0
    while True:
        with _reading(_DAMAGED):
            frame = _decode_frame(_frame(packed))
            if isinstance(frame, End):
                # Reading to the end makes gzip compare its checksum.
                if frame.groups != groups or packed.read(1):
                    raise ValueError
                return
        groups += 1
        yield frame


def _frame(packed: gzip.GzipFile) -> bytes:
    length = int.from_bytes(packed.read(_LENGTH_BYTES))
    if length > _LONGEST_FRAME:
        raise ValueError
    return packed.read(length)


@contextlib.contextmanager
def _reading(fault: str) -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError):
        raise BadFile(fault) from None


def _is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with contextlib.suppress(gzip.BadGzipFile, zlib.error, EOFError), gzip.open(path) as packed:
        return packed.read(len(_MAGIC)) in (_MAGIC, b"")
    return False


def _numbers(release: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d{1,9}", release)[:3]))
