"""How long bots take when one person plays against them: a whole wait is short, however many."""

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model.events import Absence
from api.tables.model.options import Options
from api.tables.model.table import BotPace, Table
from api.tables.model.transaction import TableTransaction
from engine.state import State

# Leaves a quarter of the promised ten seconds for the bots' quick moves, and for the network.
WAIT_MS = 7_500
# About how often a bot's turn is worth a pause. A wrong guess only makes the later ones shorter.
_PAUSES_IN_A_TURN = 4


def lone_seat(table: Table) -> int | None:
    """That of the only person, at a table with an ordinary deal."""
    people = [number for number, seat in enumerate(table.seats) if seat.player]
    return people[0] if len(people) == 1 and not table.practice else None


def pace_of(table: Table, number: int) -> BotPace | None:
    """None unless the seat can choose. A table that was made with a longer pause keeps to it."""
    is_slow = table.options.bot_pause_seconds > Options().bot_pause_seconds
    return table.bot_pace if lone_seat(table) == number and not is_slow else None


def choose(tx: TableTransaction, number: int, pace: BotPace) -> None:
    if pace_of(tx.table, number) is None:
        message = N_("The pace can be chosen only alone against bots, at their usual pause.")
        raise Refused(RefusalCode.INVALID_INPUT, message)
    tx.table.bot_pace = pace


def can_skip(table: Table, number: int) -> bool:
    """Whether the seat is out, and only bots are left who could come to play."""
    if not table.game or table.game.winner is not None or table.scenario or table.in_play(number):
        return False
    seats = enumerate(table.seats)
    return not any(table.in_play(n) for n, s in seats if s.player and s.absence is not Absence.LEFT)


def skip(tx: TableTransaction, number: int) -> None:
    """After the end there is nothing left to skip, which is no fault."""
    if tx.game and tx.game.over:
        return
    if not can_skip(tx.table, number):
        message = N_("You can skip to the end only when you and all other people are out.")
        raise Refused(RefusalCode.INVALID_INPUT, message)
    tx.table.skipped, tx.table.clock.bots_move_at = True, None


def update(tx: TableTransaction) -> None:
    """Notes by when the bots must be done, if a person has begun to wait for them."""
    table, clock, number = tx.table, tx.table.clock, lone_seat(tx.table)
    if (
        number is None
        or tx.game is None
        or pace_of(table, number) is not BotPace.BRISK
        or not table.people
        or table.pause
        or number in tx.game.waiting_for()
    ):
        clock.wait_ends = None
    elif clock.wait_ends is None:
        clock.wait_ends = tx.now + WAIT_MS


def seconds_for_a_step(table: Table, now: int, usual: float) -> float:
    """What a bot may spend on one pause or one thought, of the `usual` time."""
    if table.skipped and not table.people:
        return 0
    ends, number = table.clock.wait_ends, lone_seat(table)
    if ends is None or number is None or table.game is None:
        return usual
    steps = _PAUSES_IN_A_TURN * _turns_before(table.game, number) + 1
    return min(usual, max(0, ends - now) / 1000 / steps)


def _turns_before(state: State, number: int) -> int:
    """Those that must be played, or played to their end, before the seat is sure to be asked."""
    players = len(state.fleets)
    if not state.order:
        between = ((state.active_seat + step) % players for step in range(players))
        turns = list(between)[: (number - state.active_seat) % players]
        return sum(not state.fleets[seat].eliminated for seat in turns) if state.turn else players
    place = state.order.index(number)
    if state.is_preparing:
        return players // 2 + place
    active = state.order.index(state.active_seat)
    return (
        place - active if place >= active and not state.fleets[number].wrecked else players - active
    )
