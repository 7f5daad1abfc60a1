"""What one reader gets of people's and bots' words: less for muting, and in their language."""

from collections.abc import Collection, Iterable
from typing import TypeVar, cast

from msgspec.structs import replace

from api.i18n import DEFAULT_LANGUAGE
from api.tables.model import bot_words, naming
from api.tables.model.events import ChatSaid, LogEvent, NoiseRecorded
from api.tables.model.table import Table
from engine.events import BlastFired, Event

E = TypeVar("E", bound=LogEvent)
NAME_FIELDS = ("name", "old_name", "allowed_by")


class TextFilter:
    def __init__(self, table: Table, muted: Collection[int], language: str) -> None:
        self._table = table
        self._muted = muted
        self._language = language
        self._changes_nothing = not (muted or table.forgotten) and language == DEFAULT_LANGUAGE

    def __call__(self, event: LogEvent) -> LogEvent:
        if self._changes_nothing:
            return event
        if isinstance(event, BlastFired):
            return replace(event, noise=self._noise(event.seat, event.noise))
        if isinstance(event, Event):
            return event
        if isinstance(event, NoiseRecorded):
            return replace(event, recording="") if self._is_muted(event.seat) else event
        if isinstance(event, ChatSaid):
            if any(event.author == forgotten.author for forgotten in self._table.forgotten):
                return replace(event, name=naming.ANONYMOUS, message="")
            return replace(event, message="") if event.author in self._muted else event
        fields = (field for field in NAME_FIELDS if field in event.__struct_fields__)
        return replace(event, **{f: self._name(getattr(event, f), event) for f in fields})

    def all(self, events: Iterable[E]) -> list[E]:
        return cast(list[E], [self(event) for event in events])

    def _is_muted(self, seat: int) -> bool:
        return self._table.seats[seat].author in self._muted

    def _noise(self, number: int, noise: str | None) -> str | None:
        if noise is None or self._is_muted(number):
            return None
        seat = self._table.seats[number]
        # The event does not say who made it. Where no bot has played, it is a person's own text.
        if seat.bot or seat.absence or seat.timed_out is not None:
            return bot_words.bot_noise(noise, self._language)
        return noise

    def _name(self, name: str, event: LogEvent) -> str:
        seats = self._table.seats
        for number, seat in enumerate(seats):
            if seat.name == name:
                return bot_words.seat_names(seats, self._language)[number] if seat.bot else name
        if any(naming.digest_of(name) in forgotten.names for forgotten in self._table.forgotten):
            return naming.ANONYMOUS
        return bot_words.bot_name(name, self._language) if getattr(event, "bot", True) else name
