"""A request that is turned down, with a reason that can be put into the caller's language."""

import contextlib
import math
from collections.abc import Iterator
from datetime import datetime
from enum import auto
from typing import NamedTuple

from babel.dates import format_datetime
from babel.units import format_unit

from api.i18n import N_, locale_of, translations
from engine.terms import Term


class RefusalCode(Term):
    UNAUTHENTICATED = auto()
    NOT_FOUND = auto()
    NOT_SEATED = auto()
    NOT_HOST = auto()
    INVALID_INPUT = auto()
    TABLE_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    ALREADY_STARTED = auto()
    STALE_DECISION = auto()
    ILLEGAL_MOVE = auto()
    RATE_LIMITED = auto()
    UNAVAILABLE = auto()
    NOT_FINISHED = auto()
    UNREADABLE = auto()
    REMOVED = auto()
    PLAYER_PRESENT = auto()
    NOT_FOUNDER = auto()
    CLUB_CLOSED = auto()
    PAUSED = auto()
    BANNED = auto()


class _Wait(NamedTuple):
    amount: int
    unit: str


def _worded(fact: object, language: str) -> object:
    if isinstance(fact, _Wait):
        return format_unit(fact.amount, f"duration-{fact.unit}", locale=locale_of(language))
    if isinstance(fact, datetime):
        return format_datetime(fact, "long", locale=locale_of(language))
    return fact


class Refused(Exception):
    """`message` is English, marked with N_, and `facts` fill its placeholders."""

    def __init__(self, code: RefusalCode, message: str, **facts: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.facts = facts

    @property
    def retry_after(self) -> int | None:
        """The seconds after which the same request may succeed, if waiting can help."""
        seconds = self.facts.get("retry_after")
        if isinstance(seconds, int):
            return seconds
        return 1 if self.code is RefusalCode.UNAVAILABLE else None

    def text(self, language: str) -> str:
        facts = {name: _worded(fact, language) for name, fact in self.facts.items()}
        return translations(language).gettext(self.message) % facts


def unavailable() -> Refused:
    return Refused(
        RefusalCode.UNAVAILABLE, N_("The game's storage cannot be reached. Try again in a moment.")
    )


def rate_limited(wait_seconds: float) -> Refused:
    seconds = max(1, math.ceil(wait_seconds))
    wait: int | _Wait = seconds
    message = N_("That was too much at once. Try again in %(wait)s s.")
    if seconds > 120:
        message = N_("That was too much for one day. Try again in %(wait)s.")
        size, unit = (60, "minute") if seconds <= 7_200 else (3_600, "hour")
        wait = _Wait(math.ceil(seconds / size), unit)
    return Refused(RefusalCode.RATE_LIMITED, message, wait=wait, retry_after=seconds)


def damaged() -> Refused:
    return Refused(
        RefusalCode.UNREADABLE,
        N_("What is stored for this is damaged. It has been left as it is for the site's host."),
    )


@contextlib.contextmanager
def ignoring(*codes: RefusalCode) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        if refused.code not in codes:
            raise


def too_large(most_bytes: int) -> Refused:
    message = N_("That file is too large: the limit is %(most)s MB.")
    return Refused(RefusalCode.INVALID_INPUT, message, most=most_bytes // 2**20)
