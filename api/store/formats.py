"""Decoding stored documents. Each carries its format; one that we cannot read is left alone."""

from typing import Generic, TypeVar

import msgspec

from api.i18n import N_
from api.refusals import RefusalCode, Refused, damaged

FORMAT = 1


class Stored(msgspec.Struct, kw_only=True):
    format: int


T = TypeVar("T", bound=Stored)
encode = msgspec.json.Encoder().encode


class Decoder(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._decoder = msgspec.json.Decoder(kind)

    def __call__(self, data: bytes) -> T:
        try:
            document = self._decoder.decode(data)
            if document.format == FORMAT:
                return document
        except (ValueError, RecursionError):
            pass
        raise _why_not(data)


def _why_not(data: bytes) -> Refused:
    try:
        found = msgspec.json.decode(data, type=Stored).format
    except (ValueError, RecursionError):
        return damaged()
    if found <= FORMAT:
        return damaged()
    return Refused(
        RefusalCode.UNREADABLE,
        N_("This was stored by a newer version of Mag Blast, in format %(format)s."),
        format=found,
    )
