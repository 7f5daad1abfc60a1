"""A table whose origin seats the players, keeps its time and says what comes after it."""

import hashlib
from collections.abc import Container

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.attendance import Attendance
from api.tables.model.events import Absence, TimeCalled
from api.tables.model.table import Status, Table
from api.tables.model.transaction import TableTransaction


def must_not_be_arranged(table: Table) -> None:
    if table.is_arranged:
        message = N_("This table belongs to a tournament, so that is not possible here.")
        raise Refused(RefusalCode.INVALID_INPUT, message)


def seat_stand_ins(tx: TableTransaction, attendance: Attendance) -> None:
    """For those who never came, and for those who have gone while another player waits."""
    for number in missing(attendance):
        tx.seat_stand_in(number, Absence.AWAY)


def missing(attendance: Attendance) -> list[int]:
    table = attendance.table
    return [
        number
        for number, seat in enumerate(table.seats)
        if not seat.absence and table.in_play(number) and attendance.has_gone(seat)
        if seat.unasked or attendance.is_attended
    ]


def forfeit(tx: TableTransaction, seats: Container[int]) -> None:
    for number in range(len(tx.table.seats)):
        if number in seats and tx.table.in_play(number):
            tx.concede(number)


def call_time(tx: TableTransaction) -> None:
    """Ends the game as it stands: by points, then by the hull that is left, and then by lot.

    The fleets concede from the last place upwards, so the game's record follows the usual rules.
    """
    if tx.table.status is not Status.PLAYING:
        return
    game = tx.running_game()
    standings = game.state.variant.standings(game.state.fleets)
    lot = {
        side: hashlib.sha256(f"{side} {game.state.seed}".encode()).digest() for side in standings
    }
    tx.events.append(TimeCalled())
    for side in sorted(standings, key=lambda side: (standings[side], lot[side]))[:-1]:
        forfeit(tx, side)
