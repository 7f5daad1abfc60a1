"""Taking moves back. One undo takes back all that one request did."""

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model import clocks
from api.tables.model.events import MoveUndone
from api.tables.model.table import Table, UndoStep
from api.tables.model.transaction import TableTransaction
from engine.game import Game
from engine.undo import PhaseEnded, reverse


def remember(tx: TableTransaction, number: int) -> None:
    """Call it after a player's moves. They can be undone if none of them was final."""
    seat, traces = tx.table.seats[number], tuple(trace for trace in tx.traces if trace)
    if tx.game and traces and len(traces) == len(tx.traces):
        step = UndoStep(
            tx.game.state.fleets[number].moves_made, traces, tx.table.clock.left_in_phase(tx.now)
        )
        seat.undo_steps = [*seat.undo_steps, step][-bounds.UNDO_DEPTH :]


def undo_id(table: Table, number: int, now: int) -> str | None:
    """Names the step that the seat can take back just now, if there is one."""
    step = _next_step(table, number)
    return str(step.id) if step and not table.pause and _is_in_time(table, step, now) else None


def _next_step(table: Table, number: int) -> UndoStep | None:
    seat = table.seats[number]
    if seat.undo_steps and seat.undos < bounds.MAX_UNDOS_PER_SEAT and not table.bot_at(number):
        return seat.undo_steps[-1]
    return None


def _time_left_after(table: Table, step: UndoStep, now: int) -> int | None:
    """Of the earlier phase that the step returns to, if it does and that phase is timed.

    Its clock is charged for the time since it was ended, so ending and undoing gains nothing.
    """
    limit, left = table.options.phase_limit() * 1000, table.clock.left_in_phase(now)
    if not (limit and _ends_a_phase(step)):
        return None
    spent_since = 0 if left is None else limit - left
    return (limit if step.time_left is None else step.time_left) - spent_since


def undo(tx: TableTransaction, number: int, step_id: str | None) -> None:
    """With `step_id`, only if that is still the step to take back."""
    table, seat, game = tx.table, tx.table.seats[number], tx.running_game()
    step = _next_step(table, number)
    if step_id is not None and (step is None or step_id != str(step.id)):
        raise Refused(RefusalCode.STALE_DECISION, N_("That move can no longer be taken back."))
    tx.must_not_be_paused()
    if step is None:
        raise _why_not(tx, number)
    if not _is_in_time(table, step, tx.now):
        raise Refused(RefusalCode.ILLEGAL_MOVE, N_("The time for that phase has run out."))
    for trace in reversed(step.traces):
        reverse(game.state, number, trace)
    # A Game caches its decisions.
    game = tx.game = Game(game.state)
    if _ends_a_phase(step):
        clocks.resume_phase(table, game, _time_left_after(table, step, tx.now))
    seat.undo_steps.pop()
    seat.undos += 1
    table.moved_at = tx.now
    # A secret move was never logged, so neither is taking it back.
    if not game.state.is_preparing:
        tx.events.append(MoveUndone(number, len(step.traces)))


def _is_in_time(table: Table, step: UndoStep, now: int) -> bool:
    left = _time_left_after(table, step, now)
    return left is None or left > 0


def _ends_a_phase(step: UndoStep) -> bool:
    return any(isinstance(trace, PhaseEnded) for trace in step.traces)


def _why_not(tx: TableTransaction, number: int) -> Refused:
    table, state = tx.table, tx.running_game().state
    if table.seats[number].undos >= bounds.MAX_UNDOS_PER_SEAT:
        return Refused(
            RefusalCode.RATE_LIMITED,
            N_("You can take back %(most)s moves in a game, and no more."),
            most=bounds.MAX_UNDOS_PER_SEAT,
        )
    fleet = state.fleets[number]
    # The first turn follows the placements, which ended by showing every fleet.
    moved_last = table.moves_this_turn(number) or state.turn == 1
    on_turn = (state.is_preparing or state.active_seat == number) and moved_last and not state.asked
    if table.bot_at(number):
        reason = N_("A bot is playing for you, so there is nothing to take back.")
    elif not (fleet.moves_made if state.turn else fleet.ships):
        reason = N_("You have made no move to take back.")
    elif on_turn:
        reason = N_(
            "Your last move is final. Only a face-down placement, a discard, a manoeuvre or an "
            "ended phase can be taken back, and only if it showed you nothing new."
        )
    else:
        reason = N_("Someone else has moved, or been asked to, since your last move.")
    return Refused(RefusalCode.ILLEGAL_MOVE, reason)
