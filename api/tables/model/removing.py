"""Removing a player from a running game. entrants.py has what that does to the result."""

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model import arranged, hiding, pausing, seating, words
from api.tables.model.events import Absence, PlayerLeft, RemovalAsked
from api.tables.model.table import Removal, Status, Table
from api.tables.model.transaction import TableTransaction
from api.tables.model.words import Words


def voters(table: Table, number: int) -> list[int]:
    """The seats that have a say about this one. Whoever a bot stands in for has none."""
    if table.status is not Status.PLAYING or table.is_arranged or not table.seats[number].player:
        return []
    return [
        other
        for other, seat in enumerate(table.seats)
        if other != number and seat.player
        if (not seat.absence if table.matched else seat.player == table.host)
    ]


def votes_missing(table: Table, number: int) -> int:
    """Most of the people counts the player in question too, so one alone never removes another."""
    have_a_say = voters(table, number)
    needed = (len(have_a_say) + 1) // 2 + 1 if table.matched else 1
    return needed - len(set(have_a_say) & set(table.seats[number].removers))


def may_ask(table: Table, by: int | None, number: int) -> bool:
    have_a_say = voters(table, number)
    return by in have_a_say and len(have_a_say) > table.matched


def ask(tx: TableTransaction, by: int, author: int, stored: Words) -> None:
    """The host's wish is enough. At a matched table it is one vote."""
    table = tx.table
    tx.running_game()
    arranged.must_not_be_arranged(table)
    number = next((n for n, seat in enumerate(table.seats) if seat.author == author), None)
    if number is None or number == by or table.seats[number].bot:
        raise Refused(RefusalCode.INVALID_INPUT, N_("Choose another player's seat."))
    seat = table.seats[number]
    if seat.player is None:
        return  # Someone else was quicker.
    if not may_ask(table, by, number):
        if table.matched:
            message = N_("It takes at least two players who are in their seats to remove a third.")
            raise Refused(RefusalCode.TOO_FEW_PLAYERS, message)
        raise Refused(RefusalCode.NOT_HOST, N_("Only the host can do that."))
    is_new = by not in seat.removers
    seat.removers = sorted({*seat.removers, by})
    if (missing := votes_missing(table, number)) <= 0:
        remove(tx, number, stored)
    elif is_new:
        tx.events.append(RemovalAsked(by, number, missing))


def remove(tx: TableTransaction, number: int, stored: Words) -> None:
    """A bot takes the seat for good. `stored` is all that was written at this table."""
    table, seat = tx.table, tx.table.seats[number]
    assert seat.player is not None
    # A log that its player has filled with chat must not save them, so these are not counted.
    if table.in_play(number):
        tx.seat_stand_in(number, Absence.REMOVED)
    else:
        seat.absence = Absence.LEFT
        tx.events.append(PlayerLeft(number))
    seating.pass_on_host(tx, seat, ())
    table.owner = table.host if table.owner == seat.player else table.owner
    table.removed.append(Removal(seat.player, seat.author, seat.name, tx.now))
    del table.removed[: -bounds.MAX_REMOVED_PER_TABLE]
    table.seat_requests = [each for each in table.seat_requests if each.author != seat.author]
    hiding.hide(tx, stored, [each for each in stored if words.author_of(each) == seat.author])
    hiding.hide_in_score(tx, seat.player)
    seat.player, seat.former_players, seat.muted, seat.orders = None, [], {}, None
    seat.yet_to_act, seat.gone, seat.reaction = False, False, None
    seat.undo_steps.clear()
    if table.pause and table.pause.seat == number:
        pausing.resume(tx, number)
    pausing.end_if_nobody_plays(tx, number)
