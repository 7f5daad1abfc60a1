"""Changing the name on a seat, and taking a player's words off a table for good."""

import contextlib
from collections.abc import Container

from api.refusals import Refused
from api.tables.model import hiding, seating, words
from api.tables.model.events import SeatRenamed
from api.tables.model.table import Status
from api.tables.model.transaction import TableTransaction
from api.tables.model.words import ANONYMOUS, NO_AUTHOR, Words


def rename(tx: TableTransaction, player: str, name: str) -> None:
    """A finished game keeps the names that it was played under."""
    table, number = tx.table, tx.table.seat_of(player)
    if number is None or table.status is Status.FINISHED:
        return
    seat = table.seats[number]
    name = tx.free_name(name, seat)
    if name != tx.text(seat.name):
        old_name, seat.name = seat.name, tx.write(player, seat.author, name)
        tx.add_non_game_event(SeatRenamed(seat.author, seat.name, old_name))


def forget(tx: TableTransaction, player: str, stored: Words, present: Container[str]) -> None:
    """`stored` is all that was written at this table."""
    table, number = tx.table, tx.table.seat_of(player)
    # A seat that was handed over is one person in two browsers, so all its words go.
    seats = [seat for seat in table.seats if player in (seat.player, *seat.former_players)]
    own = {each for each, word in stored.items() if word and word.player == player}
    authors = ({seat.author for seat in seats} | set(map(words.author_of, own))) - {NO_AUTHOR}
    tx.erased = own | {each for each in stored if words.author_of(each) in authors}
    table.erasures += 1
    for seat in table.seats:
        if seat.author in authors:
            seat.name = tx.free_name(ANONYMOUS, seat)
    if number is not None:
        table.seats[number].muted = {}
        # Nobody else plays at a practice table, and its seed is the player's own text.
        tx.deletes_table = table.practice
        # A log that is too full to say that they have left must not keep their words.
        with contextlib.suppress(Refused):
            seating.leave(tx, number, present)
    table.bystanders.pop(player, None)
    table.removed = [removal for removal in table.removed if removal.player != player]
    table.seat_requests = [request for request in table.seat_requests if request.player != player]
    table.latecomers = [each for each in table.latecomers if each.player != player]
    hiding.hide_in_score(tx, player)
