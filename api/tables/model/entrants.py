"""Whose game it is. The evening's score, the club and the players' records all go by this."""

from api.tables.model.events import Absence
from api.tables.model.table import Status, Table


def enter(table: Table, now: int) -> None:
    """At the start, each seat's result is given to its player, unless they have gone home."""
    table.started_at = now
    for seat in table.seats:
        seat.entrant = None if seat.reserved and seat.gone else seat.player
        seat.unasked = seat.entrant is not None and (seat.unasked or seat.reserved)


def drop_those_who_never_came(table: Table) -> None:
    """Others started this game for them, and a bot has had to take the seat before they came."""
    if table.is_arranged and table.status is not Status.FINISHED:
        return  # They have until the end to come.
    for seat in table.seats:
        has_left = table.is_arranged and seat.absence
        if seat.unasked and (has_left or seat.absence in (Absence.AWAY, Absence.IDLE)):
            seat.entrant, seat.unasked = None, False


def settle_removals(table: Table) -> None:
    """A removal must gain nothing. It is no loss for its victim, and no win for their removers."""
    game = table.game
    if not (game and game.outcome):
        return
    winners, allies = game.outcome.placings[0], game.variant.on_one_side
    for number, seat in enumerate(table.seats):
        if seat.absence is Absence.REMOVED and number not in winners:
            seat.entrant = None
            for winner in winners:
                if any(allies(winner, remover) for remover in seat.removers):
                    table.seats[winner].entrant = None
