"""Pausing a game. The clocks stand still, and nobody moves. A player may still concede or leave."""

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.events import PauseRanOut, TablePaused, TableResumed
from api.tables.model.table import Pause, Seat, Table
from api.tables.model.transaction import TableTransaction

# A short pause costs this much of an allowance, so that it cannot be spent in countless pieces.
_LEAST_COST_MS = 20_000


def allowance(table: Table, seat: Seat) -> int | None:
    """The milliseconds of pause that a seat has left. None at a private table: it has no limit."""
    if table.is_arranged:
        return 0
    if not table.options.public:
        return None
    return max(0, bounds.PUBLIC_PAUSE_SECONDS * 1000 - seat.paused_ms)


def pause(tx: TableTransaction, number: int) -> None:
    table = tx.table
    tx.running_game()
    if table.pause:
        return
    if table.is_arranged:
        raise Refused(RefusalCode.INVALID_INPUT, N_("A tournament’s games cannot be paused."))
    left = allowance(table, table.seats[number])
    if left == 0:
        raise Refused(
            RefusalCode.RATE_LIMITED,
            N_("At a public table you can pause for %(minutes)s minutes a game, and no more."),
            minutes=bounds.PUBLIC_PAUSE_SECONDS // 60,
        )
    tx.add_non_game_event(TablePaused(number))
    table.pause = Pause(number, tx.now, None if left is None else tx.now + left)
    table.moved_at = tx.now


def resume(tx: TableTransaction, number: int) -> None:
    if tx.table.pause:
        tx.events.append(TableResumed(number))
        _end(tx, tx.table.pause)


def end_if_nobody_plays(tx: TableTransaction, number: int) -> None:
    """After a player has left or conceded: nobody would come back to end this pause."""
    if not tx.table.people and tx.game and not tx.game.over:
        resume(tx, number)


def has_just_ended(tx: TableTransaction) -> bool:
    return any(isinstance(event, TableResumed | PauseRanOut) for event in tx.events)


def end_if_due(tx: TableTransaction) -> None:
    paused = tx.table.pause
    if paused and paused.until is not None and paused.until <= tx.now:
        tx.events.append(PauseRanOut(paused.seat))
        _end(tx, paused)


def _end(tx: TableTransaction, paused: Pause) -> None:
    tx.table.seats[paused.seat].paused_ms += max(tx.now - paused.since, _LEAST_COST_MS)
    tx.table.pause, tx.table.moved_at = None, tx.now
