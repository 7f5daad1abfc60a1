"""When a table must next move by itself: a clock runs out, or a bot's pause is over."""

from api.tables.draft import Draft
from api.tables.events import Absence, LogEvent, StandInSeated, TimeRanOut
from api.tables.record import Clock, Table
from engine import events
from engine.game import Game
from engine.moves import PASS

# A deadline missed by more than this fell in an outage, which is not the player's fault.
OUTAGE_MS = 10_000

# What a person needs a moment to take in.
_SIGHTS = (
    events.TurnStarted,
    events.ShipPlaced,
    events.BlastFired,
    events.BlastMissed,
    events.SquadronLaunched,
    events.CardPlayed,
    events.CardAnswered,
    events.CardCancelled,
    events.ShipHit,
    events.HazardSwept,
    events.AbilityUsed,
)


def worth_a_pause(happened: list[LogEvent] | list[events.Event]) -> bool:
    return any(isinstance(event, _SIGHTS) for event in happened)


def wind(draft: Draft) -> None:
    """Bring the clocks in line with the game, after any change."""
    table, game, now = draft.table, draft.game, draft.now
    if game is None or game.over:
        table.clock = Clock()
        return
    clock, state, alone = table.clock, game.state, table.people <= 1

    phase = f"{state.turn}:{state.phase}"
    left = clock.phase_left if clock.phase_ends is None else clock.phase_ends - now
    if not (limit := table.options.phase_limit(alone)):
        left = None
    elif phase != clock.phase or left is None:
        left = limit * 1000
    clock.phase = phase
    if state.asked or left is None:
        clock.phase_ends, clock.phase_left = None, left
    else:
        clock.phase_ends, clock.phase_left = now + left, None

    limit = table.options.response_limit(alone)
    if not (state.asked and limit):
        clock.answer_ends = None
    elif clock.stack != state.stack_changes or clock.answer_ends is None:
        clock.answer_ends = now + limit * 1000
    clock.stack = state.stack_changes

    if not any(map(table.bot_at, game.waiting_for())):
        clock.bots_move_at = None
    elif worth_a_pause(draft.events):
        clock.bots_move_at = now + int(table.options.bot_pause_seconds * 1000)
    elif clock.bots_move_at is None:
        clock.bots_move_at = now


def deadline(table: Table) -> int | None:
    """The end of whichever clock is running. It says nothing about who is asked."""
    return table.clock.answer_ends or table.clock.phase_ends


def next_due(table: Table, game: Game | None) -> int | None:
    times = [table.clock.bots_move_at, deadline(table) if _people_asked(table, game) else None]
    return min(filter(None, times), default=None)


def enforce(draft: Draft) -> None:
    """Pass for those who have not answered in time; hand a phase that ran out to a bot."""
    table, ends = draft.table, deadline(draft.table)
    if ends is None or ends > draft.now:
        return
    if draft.now - ends > OUTAGE_MS:
        table.clock.answer_ends = table.clock.phase_ends = None
        return
    answering = table.clock.answer_ends is not None
    for number in _people_asked(table, draft.game):
        if answering:
            draft.apply(number, PASS, "clock")
        else:
            run_out(draft, number)


def run_out(draft: Draft, number: int) -> None:
    seat, this_round = draft.table.seats[number], draft.running_game().state.round
    twice = this_round > 1 and seat.timed_out == this_round - 1
    seat.timed_out = this_round
    draft.events.append(TimeRanOut(number))
    if twice:
        seat.absence = Absence.IDLE
        draft.events.append(StandInSeated(number, Absence.IDLE))


def _people_asked(table: Table, game: Game | None) -> list[int]:
    return [seat for seat in game.waiting_for() if not table.bot_at(seat)] if game else []
