"""Passing on cards for the players who would rather not be asked.

Whether a seat passes never depends on its hand, so at a SEALED table it gives nothing away.
"""

from enum import auto

from api.tables.model.table import Seat, Status, Table
from api.tables.model.transaction import TableTransaction
from engine.moves import PASS
from engine.pieces import Played
from engine.terms import Term


class StandingAnswer(Term):
    ALWAYS_ASK = auto()
    WHEN_TARGETED = auto()
    NOT_UNTIL_MY_TURN = auto()


def answer_of(table: Table, seat: Seat) -> StandingAnswer:
    if seat.passes_until_turn and table.status is Status.PLAYING:
        return StandingAnswer.NOT_UNTIL_MY_TURN
    return StandingAnswer.WHEN_TARGETED if only_targeted(table, seat) else StandingAnswer.ALWAYS_ASK


def only_targeted(table: Table, seat: Seat) -> bool:
    return seat.only_when_aimed_at or (seat.only_when_targeted and table.status is Status.PLAYING)


def choose(tx: TableTransaction, number: int, answer: StandingAnswer) -> None:
    """For this game. After NOT_UNTIL_MY_TURN, the choice before it holds again."""
    tx.running_game()
    seat = tx.table.seats[number]
    seat.passes_until_turn = answer is StandingAnswer.NOT_UNTIL_MY_TURN
    if not seat.passes_until_turn:
        seat.only_when_targeted = answer is StandingAnswer.WHEN_TARGETED
        seat.only_when_aimed_at = False


def choose_for_good(tx: TableTransaction, number: int, only_when_aimed_at: bool) -> None:
    """At any time, and for the rematches too."""
    seat = tx.table.seats[number]
    seat.only_when_aimed_at = only_when_aimed_at
    seat.only_when_targeted = seat.passes_until_turn = False


def pass_for_them(tx: TableTransaction) -> None:
    while tx.game and (asked := tx.game.state.asked):
        played = tx.game.state.frames[-1]
        assert isinstance(played, Played)
        passing = next((n for n in asked if _passes(tx.table, n, played.target_seat == n)), None)
        if passing is None:
            return
        tx.apply(passing, PASS, "player")


def _passes(table: Table, number: int, targeted: bool) -> bool:
    seat = table.seats[number]
    # A stand-in defends the fleet of a player who has gone.
    if seat.passes_until_turn and not seat.absence:
        return True
    return not targeted and only_targeted(table, seat)
