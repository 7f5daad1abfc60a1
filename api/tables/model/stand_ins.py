"""Which parts of a game a bot played for a person, read from the table's log."""

from collections.abc import Sequence

from msgspec import Struct

from api.tables.model.events import (
    FleetTakenOver,
    LogEvent,
    SeatReclaimed,
    StandInSeated,
    TimeRanOut,
)
from engine.events import Event, FleetPrepared, PlayerEliminated, PreparationStarted, TurnStarted


class StandIn(Struct, frozen=True):
    """A bot held `seat` for the game's events `[start:stop]`. The table's own are not counted."""

    seat: int
    start: int
    stop: int


def stand_ins_of(log: Sequence[LogEvent]) -> tuple[StandIn, ...]:
    found, count = [], 0
    # Where each seat's stand-in began, and the seats that have one only until the next turn.
    since: dict[int, int] = {}
    late: set[int] = set()
    preparing = False

    def end(*seats: int) -> None:
        for seat in seats:
            late.discard(seat)
            if (start := since.pop(seat, count)) < count:
                found.append(StandIn(seat, start, count))

    for event in log:
        match event:
            case TimeRanOut(seat=seat) if seat not in since:
                since[seat] = count
                late.add(seat)
            case StandInSeated(seat=seat):
                since.setdefault(seat, count)
                late.discard(seat)
            case FleetTakenOver(seat=seat):
                since[seat] = 0
                late.add(seat)
                if not preparing:
                    end(seat)
            case SeatReclaimed(seat=seat) if preparing and seat in since:
                # What the bot has prepared is logged only with the reveal.
                late.add(seat)
            case SeatReclaimed(seat=seat) | PlayerEliminated(seat=seat):
                end(seat)
            case TurnStarted() | PreparationStarted():
                preparing = isinstance(event, PreparationStarted)
                end(*late)
        count += isinstance(event, Event)
    end(*since)
    return tuple(sorted(found, key=lambda stand_in: (stand_in.start, stand_in.seat)))


def seats_held(stand_ins: Sequence[StandIn], index: int) -> set[int]:
    """The seats that a bot held for a person at the game's event with this index."""
    return {each.seat for each in stand_ins if each.start <= index < each.stop}


def rounds_played(stand_ins: Sequence[StandIn], log: Sequence[LogEvent], seat: int) -> list[int]:
    """The rounds in which a bot played some of this seat's own turn. Setup is round 0."""
    own = [each for each in stand_ins if each.seat == seat]
    if not own:
        return []
    rounds: set[int] = set()
    this_round, active = 0, seat
    for index, event in enumerate(event for event in log if isinstance(event, Event)):
        if isinstance(event, TurnStarted):
            this_round, active = event.round, event.seat
        elif isinstance(event, PreparationStarted):
            this_round = event.round
        elif isinstance(event, FleetPrepared):
            active = event.seat
        elif active == seat == getattr(event, "seat", None) and seats_held(own, index):
            rounds.add(this_round)
    return sorted(rounds)
