"""What is worth announcing in a game for points: a new leader, and the last round."""

from collections.abc import Container, Sequence

from msgspec import Struct

from engine import events as ev
from engine.options import Preparation
from engine.variant import Side
from engine.view import View


class NewLeader(Struct, frozen=True):
    side: Side


class LastRound(Struct, frozen=True):
    pass


def leader_of(view: View) -> Side | None:
    """The side that has more points than any other that is still in the game."""
    return _leader(view, [fleet.score for fleet in view.fleets], view.exits)


def announcements(view: View, events: Sequence[ev.Fact]) -> dict[int, NewLeader | LastRound]:
    """By the index of the event that brings each. The events are the last ones before `view`."""
    found: dict[int, NewLeader | LastRound] = {}
    if not view.variant.for_points:
        return found
    scores, out = [fleet.score for fleet in view.fleets], set(view.exits)
    for index, event in reversed(list(enumerate(events))):
        if isinstance(event, ev.PointsScored | ev.PlayerEliminated):
            after = _leader(view, scores, out)
            if isinstance(event, ev.PointsScored):
                scores[event.seat] -= event.points
            else:
                out.discard(event.seat)
            if after and after != _leader(view, scores, out):
                found[index] = NewLeader(after)
        elif _begins_last_round(view, event, out):
            # If the first player concedes in their turn, the next one only seems to begin it.
            found = {at: each for at, each in found.items() if each != LastRound()}
            found[index] = LastRound()
    return found


def _leader(view: View, scores: Sequence[int], out: Container[int]) -> Side | None:
    sides = [side for side in view.variant.sides(len(scores)) if any(s not in out for s in side)]
    ranked = sorted(((sum(scores[seat] for seat in side), side) for side in sides), reverse=True)
    return ranked[0][1] if len(ranked) > 1 and ranked[0][0] > ranked[1][0] else None


def _begins_last_round(view: View, event: ev.Fact, out: Container[int]) -> bool:
    if isinstance(event, ev.PreparationStarted):
        return event.round == view.rules.rounds
    if not isinstance(event, ev.TurnStarted) or event.round != view.rules.rounds:
        return False
    if view.rules.preparation is Preparation.TOGETHER:
        return False
    players, first = len(view.fleets), view.first_seat or 0
    order = [(first + step) % players for step in range(players)]
    return all(seat in out for seat in order[: order.index(event.seat)])
