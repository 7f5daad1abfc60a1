"""What one reader gets of people's and bots' words: less for muting, and in their language."""

from collections.abc import Iterable, Mapping
from typing import TypeVar, cast

from msgspec.structs import replace

from api.tables.model import bot_words, words
from api.tables.model.events import ChatSaid, LogEvent, NoiseRecorded
from api.tables.model.table import Table
from api.tables.model.words import ANONYMOUS, ERASED_NOISE, TEXT_FIELDS, Words
from engine.events import BlastFired

E = TypeVar("E", bound=LogEvent)
_WHEN_DELETED = {"message": "", "noise": ERASED_NOISE}


def with_words(event: LogEvent, known: Words) -> LogEvent:
    """The event with its texts in place of their references, the same for every reader."""
    texts = {
        field: words.text_of(stored, known, _WHEN_DELETED.get(field, ANONYMOUS))
        for field in TEXT_FIELDS.get(type(event), ())
        if (stored := getattr(event, field)) is not None
    }
    return replace(event, **texts) if texts else event


class TextFilter:
    """`muted` has the name that each muted author had then. The reader is shown no later one."""

    def __init__(self, table: Table, known: Words, muted: Mapping[int, str], language: str) -> None:
        self._table = table
        self._known = known
        self._muted = muted
        self._language = language
        names = [self.name(seat.name) for seat in table.seats]
        self.seat_names = bot_words.seat_names(table.seats, names, language)

    def __call__(self, event: LogEvent, known: Words | None = None) -> LogEvent:
        """`known` has the event's words, if the table's own do not."""
        if isinstance(event, NoiseRecorded):
            return replace(event, recording="") if self._is_muted(event.seat) else event
        if type(event) not in TEXT_FIELDS:
            return event
        if isinstance(event, BlastFired):
            return replace(event, noise=self._noise(event, known or self._known))
        names = {
            field: self._name_in(event, getattr(event, field), known)
            for field in TEXT_FIELDS[type(event)]
            if field != "message"
        }
        if isinstance(event, ChatSaid):
            said = "" if event.author in self._muted else event.message
            names["message"] = words.text_of(said, known or self._known, "")
        return replace(event, **names)

    def all(self, events: Iterable[E]) -> list[E]:
        """For a log whose words have been looked up."""
        return cast(list[E], [self(event) for event in events])

    def name(self, stored: str, known: Words | None = None, missing: str = ANONYMOUS) -> str:
        if self._muted and (frozen := self._muted.get(words.author_of(stored))) is not None:
            return words.text_of(frozen, self._known)
        return words.text_of(stored, known or self._known, missing)

    def name_of_player(self, player: str) -> str:
        """For someone without a seat, who may have been muted while they had one."""
        bystander = self._table.bystanders.get(player)
        if bystander and bystander.author is not None and bystander.author in self._muted:
            return words.text_of(self._muted[bystander.author], self._known)
        return self.name(words.name_of_player(player))

    def _is_muted(self, seat: int) -> bool:
        return self._table.seats[seat].author in self._muted

    def _noise(self, event: BlastFired, known: Words) -> str | None:
        if event.noise is None or self._is_muted(event.seat):
            return None
        if words.is_reference(event.noise):
            return words.text_of(event.noise, known, ERASED_NOISE)
        seat = self._table.seats[event.seat]
        # Where no bot has played, it is a person's own text, which is never translated.
        if seat.bot or seat.absence or seat.timed_out is not None:
            return bot_words.bot_noise(event.noise, self._language)
        return event.noise

    def _name_in(self, event: LogEvent, stored: str, known: Words | None) -> str:
        if words.is_reference(stored):
            return self.name(stored, known)
        for seat, name in zip(self._table.seats, self.seat_names, strict=True):
            if seat.name == stored:
                return name
        return bot_words.bot_name(stored, self._language) if getattr(event, "bot", True) else stored
