"""When a table must next move by itself: a clock runs out, or a bot or an order is due."""

from collections.abc import Iterable

from api.storage.clock import Downtime
from api.tables.model import orders, pace, pausing
from api.tables.model.events import Absence, LogEvent, TimeRanOut
from api.tables.model.table import Clock, Table
from api.tables.model.transaction import TableTransaction
from engine import events
from engine.game import Game
from engine.moves import PASS
from engine.orders import ORDER_SECONDS

# Format 1 kept no heartbeat, so the outage of its upgrade is unknown. A clock is given back the
# time since the last move, but to no more than this much after the first heartbeat.
UPGRADE_GRACE_MS = 90_000

# What a person needs a moment to take in.
_NOTABLE_EVENTS = (
    events.PreparationsRevealed,
    events.TurnStarted,
    events.CardsDrawn,
    events.ShipPlaced,
    events.ShipMoved,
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


def worth_a_pause(happened: Iterable[LogEvent]) -> bool:
    return any(isinstance(event, _NOTABLE_EVENTS) for event in happened)


def update(tx: TableTransaction) -> None:
    """Bring the clocks in line with the game, after any change."""
    table, game, now = tx.table, tx.game, tx.now
    if game is None or game.over:
        table.clock = Clock()
        return
    clock, state = table.clock, game.state

    options, phase = table.options, _phase_of(game)
    if phase != clock.phase:
        clock.phase, clock.phase_ends, clock.phase_left = phase, None, None
    if state.stack_changes != clock.stack or not state.asked:
        clock.stack, clock.answer_ends, clock.answer_left = state.stack_changes, None, None
    alone = table.people <= 1 and not _could_come_back_to_a_clock(table, game)
    phase_limit = 0 if state.asked else options.phase_limit(alone)
    answer_limit = options.response_limit(alone) if state.asked else 0
    if table.pause:
        phase_limit = answer_limit = 0
    clock.phase_ends, clock.phase_left = _tick(clock.phase_ends, clock.phase_left, phase_limit, now)
    clock.answer_ends, clock.answer_left = _tick(
        clock.answer_ends, clock.answer_left, answer_limit, now
    )

    clock.downtime = tx.downtime.total if deadline(table) else None

    pace.update(tx)
    pause = None if table.pause else _pause_before_next(tx, game)
    if pause is None:
        clock.bots_move_at = None
    elif pause or clock.bots_move_at is None:
        clock.bots_move_at = now + int(pause * 1000)


def bot_pause(tx: TableTransaction) -> float:
    return pace.seconds_for_a_step(tx.table, tx.now, tx.table.options.bot_pause_seconds)


def _pause_before_next(tx: TableTransaction, game: Game) -> float | None:
    """The seconds that this change needs to be seen. None if the next move is a person's."""
    if orders.running_seat(tx.table, game) is not None:
        shown = [event for event in tx.events if not isinstance(event, events.TurnStarted)]
        return ORDER_SECONDS * worth_a_pause(shown)
    if orders.idle_seat(tx.table, game) is not None:
        return ORDER_SECONDS * (worth_a_pause(tx.events) or tx.table.clock.bots_move_at is None)
    if any(map(tx.table.bot_at, game.waiting_for())):
        return bot_pause(tx) * worth_a_pause(tx.events)
    return None


def _could_come_back_to_a_clock(table: Table, game: Game) -> bool:
    """Stepping out must not stop one's own clock. Who is asked for an answer is secret, so that
    clock runs on whoever has left."""
    clock, state = table.clock, game.state
    if state.asked:
        return clock.answer_ends is not None or clock.answer_left is not None
    has_run = clock.phase_ends is not None or clock.phase_left is not None
    return has_run and any(table.seats[number].absence for number in game.waiting_for())


def _phase_of(game: Game) -> str:
    """The game stays in one phase while everyone prepares, so one clock runs for all of that."""
    state = game.state
    is_choice = not state.turn and any(fleet.spare for fleet in state.fleets)
    return f"{state.turn}:{'CHOICE' if is_choice else state.phase}"


def resume_phase(table: Table, game: Game, left: int | None) -> None:
    """The game is back in an earlier phase, whose clock goes on from `left`."""
    clock = table.clock
    clock.phase, clock.phase_ends, clock.phase_left = _phase_of(game), None, left


def _tick(
    ends: int | None, left: int | None, limit: int, now: int
) -> tuple[int | None, int | None]:
    """A clock's end while it runs, or what it has left while it stands, which a limit of 0 says."""
    if ends is not None:
        left = ends - now
    if not limit:
        return None, left
    return now + (limit * 1000 if left is None else left), None


def deadline(table: Table) -> int | None:
    """The end of whichever clock is running. It says nothing about who is asked."""
    return table.clock.answer_ends or table.clock.phase_ends


def next_due(table: Table, game: Game | None) -> int | None:
    if table.pause:
        return table.pause.until
    return min(filter(None, (table.clock.bots_move_at, next_timeout(table, game))), default=None)


def next_timeout(table: Table, game: Game | None) -> int | None:
    """The deadline, if it is a person's."""
    return deadline(table) if people_asked(table, game) else None


def time_lost(table: Table, downtime: Downtime) -> int:
    """For how long nobody could move since the running clock was last stored."""
    ends = deadline(table)
    if ends is None:
        return 0
    if table.clock.downtime is not None:
        return max(0, downtime.total - table.clock.downtime)
    unknown = min(downtime.since - table.moved_at, downtime.since + UPGRADE_GRACE_MS - ends)
    return downtime.total + max(0, unknown)


def give_back(tx: TableTransaction, downtime: Downtime) -> None:
    """Begins each transaction: the running clock stood still during any outage."""
    clock, lost = tx.table.clock, time_lost(tx.table, downtime)
    tx.downtime = downtime
    if lost:
        clock.phase_ends = clock.phase_ends and clock.phase_ends + lost
        clock.answer_ends = clock.answer_ends and clock.answer_ends + lost
        clock.downtime = downtime.total


def enforce(tx: TableTransaction) -> None:
    """Pass for those who have not answered in time; hand a phase that ran out to a bot."""
    pausing.end_if_due(tx)
    table, ends = tx.table, deadline(tx.table)
    if ends is None or ends > tx.now or not tx.downtime.was_serving_at(ends):
        return
    answering = table.clock.answer_ends is not None
    for number in people_asked(table, tx.game):
        if answering:
            tx.apply(number, PASS, "clock")
        else:
            run_out(tx, number)


def run_out(tx: TableTransaction, number: int) -> None:
    seat, this_turn = tx.table.seats[number], tx.table.own_turn
    twice = this_turn > 1 and seat.timed_out == this_turn - 1
    seat.timed_out = this_turn
    tx.events.append(TimeRanOut(number))
    if twice:
        tx.seat_stand_in(number, Absence.IDLE)


def people_asked(table: Table, game: Game | None) -> list[int]:
    return [
        seat
        for seat in (game.waiting_for() if game else ())
        if not (table.bot_at(seat) or orders.are_running(table, game, seat))
        and seat != orders.idle_seat(table, game)
    ]
