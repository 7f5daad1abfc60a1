"""A game in figures, from its stored events."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from engine import events as ev
from engine.options import Rules
from engine.replay import Replay
from engine.variant import undamaged_hull
from engine.view import FleetView


class NoiseCount(Struct, frozen=True):
    noise: str
    count: int


class SeatSummary(Struct, frozen=True):
    seat: int
    # Hull left, the command ship's included: at the start, then after each round. 0 while out.
    strength: tuple[int, ...]
    # The face value of Blasts, rams and squadrons that hit, and of Blasts moved to an opponent.
    damage_dealt: int
    # Opponents' ships destroyed, command ships included.
    kills: int
    # The most frequent first.
    noises: tuple[NoiseCount, ...]


class Summary(Struct, frozen=True):
    # The last one counts even if it was cut short.
    rounds: int
    seats: tuple[SeatSummary, ...]


def summarise(events: Iterable[ev.Fact]) -> Summary:
    """Takes unredacted events, and skips those that are not the engine's."""
    replay = Replay(Rules())
    rounds: list[tuple[FleetView, ...]] = []
    damage: Counter[int] = Counter()
    kills: Counter[int] = Counter()
    noises: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for event in events:
        replay.apply(event)
        match event:
            case ev.TurnStarted() | ev.PreparationStarted() if event.round > len(rounds):
                rounds.append(replay.view().fleets)
            case ev.ShipHit() | ev.BlastMoved():
                damage[event.seat] += event.damage
            case ev.ShipDestroyed() if event.owner != event.seat:
                kills[event.seat] += 1
            case ev.PlayerEliminated(by_seat=int(killer)) | ev.FleetWrecked(by_seat=killer):
                kills[killer] += 1
            case ev.BlastFired(noise=str(noise)):
                noises[event.seat][noise] += 1
    last = replay.view().fleets
    seats = (
        SeatSummary(
            seat,
            tuple(undamaged_hull(fleets[seat]) for fleets in [*rounds, last]),
            damage[seat],
            kills[seat],
            tuple(NoiseCount(*counted) for counted in noises[seat].most_common()),
        )
        for seat in range(len(last))
    )
    return Summary(len(rounds), tuple(seats))
