"""The turns in which a game turned."""

from collections.abc import Sequence
from itertools import pairwise

from api.reviews.model import Point, Swing
from engine import events as ev

_MOST_SWINGS = 3
_LEAST_SWING = 0.1
_ROUNDING = 0.003
_MOST_HIGHLIGHTS = 2
# The weightiest first.
_HIGHLIGHTS = (
    (ev.PlayerEliminated, ev.FleetWrecked),
    (ev.ShipDestroyed,),
    (ev.ShipPlaced, ev.CardsStolen, ev.HazardLaid, ev.ShipHit),
)


def swings_of(points: Sequence[Point], events: Sequence[ev.Event]) -> tuple[Swing, ...]:
    """The largest, in their order."""
    turns = []
    for before, after in pairwise(points):
        changes = [abs(new - old) for old, new in zip(before.chances, after.chances, strict=True)]
        # Two sides change alike, but for rounding. Then it is told of the one that played.
        seat = max(range(len(changes)), key=lambda n: changes[n] + _ROUNDING * (n == before.seat))
        if changes[seat] >= _LEAST_SWING:
            turns.append((changes[seat], before, after, seat))
    largest = sorted(turns, key=lambda turn: turn[0], reverse=True)[:_MOST_SWINGS]
    return tuple(
        Swing(before, after, seat, _highlights(events, before, after))
        for _, before, after, seat in sorted(largest, key=lambda turn: turn[1].position)
    )


def is_setback(before: Point, after: Point) -> bool:
    return before.seat is not None and after.chances[before.seat] < before.chances[before.seat]


def _highlights(events: Sequence[ev.Event], before: Point, after: Point) -> tuple[int, ...]:
    # If a turn set its own player back, their small successes in it are not what mattered.
    turn = range(before.position, after.position)
    for kinds in _HIGHLIGHTS[:1] if is_setback(before, after) else _HIGHLIGHTS:
        if found := [at + 1 for at in turn if isinstance(events[at], kinds)]:
            return tuple(found[-_MOST_HIGHLIGHTS:])
    return ()
