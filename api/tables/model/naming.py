"""Changing the name on a seat, and taking it off a table for good."""

import contextlib
import zlib
from collections.abc import Container, Iterable

from msgspec.structs import replace

from api.refusals import Refused
from api.tables.model import seating
from api.tables.model.events import SeatRenamed
from api.tables.model.table import Forgotten, Seat, Status, Table
from api.tables.model.transaction import TableTransaction
from api.text import distinct

# What a forgotten player is called, in any language.
ANONYMOUS = "Anon"


def rename(tx: TableTransaction, player: str, name: str) -> None:
    """A finished game keeps the names that it was played under."""
    table, number = tx.table, tx.table.seat_of(player)
    if number is None or table.status is Status.FINISHED:
        return
    seat = table.seats[number]
    name = _free_name(table, seat, name)
    if name != seat.name:
        tx.add_non_game_event(SeatRenamed(seat.author, name, seat.name))
        seat.name = name


def forget(
    tx: TableTransaction, player: str, old_names: Iterable[str], present: Container[str]
) -> None:
    """The log is append-only, so what it holds of the player is hidden from every reader."""
    table, number = tx.table, tx.table.seat_of(player)
    author, names = author_of(table, player), {*old_names}
    if number is not None:
        seat = table.seats[number]
        names.add(seat.name)
        seat.name, seat.muted = _free_name(table, seat, ANONYMOUS), []
        # A log that is too full to say that they have left must not keep their name in view.
        with contextlib.suppress(Refused):
            seating.leave(tx, number, present)
    if author is not None and all(known.author != author for known in table.forgotten):
        table.forgotten.append(Forgotten(author, tuple(sorted(map(digest_of, names)))))
    table.bystanders.pop(player, None)
    table.removed = [removal for removal in table.removed if removal.player != player]
    table.seat_requests = [request for request in table.seat_requests if request.player != player]
    if evening := table.evening:
        score = [replace(s, name=ANONYMOUS) if s.key == player else s for s in evening.score]
        table.evening = replace(evening, score=tuple(score))


def author_of(table: Table, player: str) -> int | None:
    if (number := table.seat_of(player)) is not None:
        return table.seats[number].author
    bystander = table.bystanders.get(player)
    return bystander.author if bystander else None


def digest_of(name: str) -> int:
    return zlib.crc32(name.encode())


def _free_name(table: Table, seat: Seat, name: str) -> str:
    return distinct(name, [other.name for other in table.seats if other is not seat])
