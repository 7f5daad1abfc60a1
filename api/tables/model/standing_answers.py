"""Passing on cards for the players who would rather not be asked.

Whether a seat passes never depends on its hand, so at a SEALED table it gives nothing away.
"""

from enum import auto

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.table import Asking, Seat, Status, Table
from api.tables.model.transaction import TableTransaction
from engine.game import Game
from engine.moves import PASS
from engine.questions import asks_only_the_side, touches_side
from engine.state import State
from engine.terms import Term


class StandingAnswer(Term):
    ALWAYS_ASK = auto()
    WHEN_TARGETED = auto()
    NOT_UNTIL_MY_TURN = auto()


def answer_of(table: Table, seat: Seat) -> StandingAnswer:
    if seat.asking is not seat.asking.lasting and table.status is Status.PLAYING:
        return StandingAnswer.NOT_UNTIL_MY_TURN
    return StandingAnswer.WHEN_TARGETED if _if_targeted(table, seat) else StandingAnswer.ALWAYS_ASK


def _if_targeted(table: Table, seat: Seat) -> bool:
    if seat.asking.lasting is Asking.WHEN_TARGETED:
        return True
    is_person = seat.player is not None and not seat.program
    return is_person and asks_only_the_side(table.options) and not seat.wants_every_question


def can_pass_until_turn(table: Table, number: int) -> bool:
    """Not in the seat's own turn, nor after its last: it would pass for longer than it says."""
    game = table.game
    if game is None or not table.in_play(number):
        return False
    if game.round == 0 or game.is_preparing:
        return True
    if game.round != game.rules.rounds:
        return number != game.active_seat
    return Game(game).view().has_turn_to_come(number)


def choose(tx: TableTransaction, number: int, answer: StandingAnswer) -> None:
    """For the evening. After NOT_UNTIL_MY_TURN, the choice before it holds again."""
    seat = tx.table.seats[number]
    if answer is not StandingAnswer.NOT_UNTIL_MY_TURN:
        targeted = answer is StandingAnswer.WHEN_TARGETED
        seat.asking = Asking.WHEN_TARGETED if targeted else Asking.ALWAYS
        seat.wants_every_question = not targeted
    elif can_pass_until_turn(tx.table, number):
        targeted = seat.asking.lasting is Asking.WHEN_TARGETED
        seat.asking = Asking.LATER_WHEN_TARGETED if targeted else Asking.LATER_ALWAYS
    else:
        raise Refused(
            RefusalCode.STALE_DECISION,
            N_("You can pass until your turn only while you are waiting for one."),
        )


def pass_for_them(tx: TableTransaction) -> None:
    while tx.game and not tx.table.pause and (asked := tx.game.state.asked):
        passing = next((n for n in asked if _passes(tx.table, tx.game.state, n)), None)
        if passing is None:
            return
        tx.apply(passing, PASS, "player")


def _passes(table: Table, state: State, number: int) -> bool:
    seat = table.seats[number]
    # A stand-in defends the fleet of a player who has gone.
    if seat.asking is not seat.asking.lasting and not seat.absence:
        return True
    return _if_targeted(table, seat) and not touches_side(state, number)
