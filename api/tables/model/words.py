"""People's words: their names, chat and noises.

A table and its log never hold such a text. They hold a reference to it, and the text is stored
once, beside the log of the table where it was written, so that it can be deleted. The rules pass
references on as if they were the texts, and a `TableView` looks them up for its reader.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from typing import get_args

from msgspec import Struct

from api.tables.model.cursors import Entry
from api.tables.model.events import LogEvent
from api.tables.model.table import Table

# What stands in for a deleted name and a deleted noise, in any language.
ANONYMOUS = "Anon"
ERASED_NOISE = "…"
# For the words of a player whose author number at the table is not known.
NO_AUTHOR = -1
# The player of words whose writer formats 1 and 2 did not record: see old_words.py.
UNKNOWN_PLAYER = "unknown"

NAME_FIELDS = ("name", "old_name", "allowed_by")
# The fields that may hold a reference, for each type of event that has any.
TEXT_FIELDS: dict[type, tuple[str, ...]] = {
    kind: fields
    for kind in get_args(LogEvent)
    if (
        fields := tuple(
            f for f in kind.__struct_fields__ if f in (*NAME_FIELDS, "message", "noise")
        )
    )
}
# No typed text can begin with this, since control characters are refused.
_PREFIX = "\x01"


class Word(Struct, frozen=True, array_like=True):
    player: str
    text: str


# By reference. None stands for a text that has been deleted, or has expired with its table.
Words = Mapping[str, Word | None]


def is_reference(stored: str | None) -> bool:
    return stored is not None and stored.startswith(_PREFIX)


def reference(table_id: str, field: str) -> str:
    return f"{_PREFIX}{table_id}.{field}"


def new_reference(table_id: str, author: int) -> str:
    """It is random, so that a restored backup never gives one reference two texts."""
    return reference(table_id, f"{author}.{secrets.token_urlsafe(6)}")


def name_of_player(player: str) -> str:
    """A reference to the name in a player's own profile. It belongs to no table."""
    return reference("", player)


def place_of(stored: str) -> tuple[str, str]:
    """The table and the field where a text is stored, or "" and the id of a player."""
    table_id, _, field = stored.removeprefix(_PREFIX).partition(".")
    return table_id, field


def author_of(stored: str) -> int:
    table_id, field = place_of(stored) if is_reference(stored) else ("", "")
    return int(field.partition(".")[0]) if table_id else NO_AUTHOR


def text_of(stored: str, words: Words, missing: str = ANONYMOUS) -> str:
    """Bots' names and noises are stored as they are, and come back unchanged."""
    if not is_reference(stored):
        return stored
    word = words.get(stored)
    return word.text if word else missing


def references_in_log(entries: Iterable[Entry]) -> set[str]:
    return {
        stored
        for _, event in entries
        for field in TEXT_FIELDS.get(type(event), ())
        if is_reference(stored := getattr(event, field))
    }


def references_in(table: Table, entries: Iterable[Entry]) -> set[str]:
    return set(filter(is_reference, _words_in(table))) | references_in_log(entries)


def _words_in(table: Table) -> Iterator[str]:
    for seat in table.seats:
        yield seat.name
        yield from seat.muted.values()
        if seat.orders:
            yield from filter(None, (order.noise for order in seat.orders.attacks))
    for bystander in table.bystanders.values():
        yield from bystander.muted.values()
    yield from (removal.name for removal in table.removed)
    yield from (request.name for request in table.seat_requests)
    yield from (name_of_player(latecomer.player) for latecomer in table.latecomers)
    for standing in table.evening.score if table.evening else ():
        if is_reference(standing.name):
            # The second is shown once the table that holds the first has expired.
            yield from (standing.name, name_of_player(standing.key))
