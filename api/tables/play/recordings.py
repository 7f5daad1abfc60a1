"""Noises that were shouted into a microphone."""

import secrets
from base64 import b64decode

from api import bounds
from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused
from api.storage.rate_limits import Rate
from api.tables.access import TableAccess
from api.tables.storage.repository import known_id

# The noise's text when there is only a recording.
CAPTION = "♪♫"

# What browsers record, and WAV for programs: where each container has its mark, and what it is.
_CONTAINERS = {
    "audio/webm": (0, b"\x1a\x45\xdf\xa3"),
    "audio/ogg": (0, b"OggS"),
    "audio/mp4": (4, b"ftyp"),
    "audio/wav": (8, b"WAVE"),
}


def check(sound: bytes) -> str:
    """The recording's media type, taken from its bytes and never from its sender."""
    if len(sound) <= bounds.RECORDING_BYTES:
        for media_type, (offset, mark) in _CONTAINERS.items():
            if sound.startswith(mark, offset):
                return media_type
    raise not_a_recording()


def decode(encoded: str | None) -> bytes | None:
    try:
        return b64decode(encoded, validate=True) if encoded else None
    except ValueError:
        raise not_a_recording() from None


async def admit(access: TableAccess, caller: Caller, sound: bytes) -> None:
    check(sound)
    await access.rate_limiter.spend(Rate.RECORDINGS_BY_PLAYER, caller.signed_in().id)
    await access.rate_limiter.spend(Rate.RECORDINGS_BY_ADDRESS, caller.address)


async def keep(
    access: TableAccess, caller: Caller, table_id: str, sound: bytes, seconds: int
) -> str:
    """Returns its name."""
    name, player = secrets.token_hex(8), caller.signed_in().id
    await access.repository.store.keep_recording(known_id(table_id), player, name, sound, seconds)
    return name


def not_a_recording() -> Refused:
    return Refused(
        RefusalCode.INVALID_INPUT,
        N_("A recording must be WebM, Ogg, MP4 or WAV, and at most %(most)s KB."),
        most=bounds.RECORDING_BYTES // 1024,
    )
