"""How long a game would take people, at a fixed time for each decision and each shot shown.

Decisions that are asked at once are made at once. One with a single move takes no time, nor does a
card that a person is not asked about by default. As at a table, a shot that is being shown holds
up the next order, but not a person's next decision.
"""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean, median

from msgspec import Struct

from api.commands.simulate.ordering import captains_orders, moves_covered
from engine import events as ev
from engine.game import Game
from engine.moves import PASS, Decision, DecisionKind, Move
from engine.questions import asks_only_the_side, touches_side
from engine.view import View

# Giving orders costs as much as playing the game, and more games would change no figure by much.
TIMED_GAMES = 500
# Each of these is shown for as long as a shot.
_SHOWN = (
    *ev.SHOT_EVENTS,
    ev.CardPlayed,
    ev.CardAnswered,
    ev.HazardSwept,
    ev.AbilityUsed,
    ev.FleetPrepared,
)


class Timing(Struct, frozen=True):
    """Of one game, in seconds."""

    total: float
    setup: float
    rounds: int
    shots: int
    # For each player and round, the longest stretch with nothing to decide.
    waits: tuple[float, ...]


class Pace(Struct, frozen=True):
    games: int
    decision_seconds: float
    shot_seconds: float
    game_minutes: float
    round_seconds: float
    shots_a_round: float
    # A player's longest stretch in a round: the median, and the median of each game's longest.
    usual_wait_seconds: float
    longest_wait_seconds: float


class _Busy(Struct, frozen=True, order=True):
    start: float
    end: float
    round: int


def pace_of(timings: list[Timing], decision_seconds: float, shot_seconds: float) -> Pace:
    rounds = sum(timing.rounds for timing in timings)
    return Pace(
        len(timings),
        decision_seconds,
        shot_seconds,
        round(fmean(timing.total for timing in timings) / 60, 1),
        round(sum(timing.total - timing.setup for timing in timings) / rounds, 1),
        round(sum(timing.shots for timing in timings) / rounds, 2),
        round(median(wait for timing in timings for wait in timing.waits), 1),
        round(median(max(timing.waits) for timing in timings), 1),
    )


class Stopwatch:
    """Makes the moves of one game, and times them."""

    def __init__(self, game: Game, decision_seconds: float, shot_seconds: float) -> None:
        self._game = game
        self._decision_seconds, self._shot_seconds = decision_seconds, shot_seconds
        # When the table last changed for everyone, when that has been shown, and when setup ended.
        self._now = self._shown = self._setup = 0.0
        self._shots = 0
        # By seat, in the order of time.
        self._busy = [[_Busy(0, 0, 0)] for _ in game.state.fleets]
        # By seat, when it could have begun to give this round's orders, and what it saw then.
        self._chances: defaultdict[int, list[tuple[float, View]]] = defaultdict(list)
        # How many more of the attacker's moves their orders cover.
        self._ordered: float = 0

    def apply(self, decision: Decision, move: Move, noise: str | None) -> list[ev.Event]:
        game, seat, state = self._game, decision.seat, self._game.state
        asks = len(decision.moves) > 1
        if decision.kind is DecisionKind.RESPOND:
            asks &= move != PASS or not asks_only_the_side(state.rules) or touches_side(state, seat)
        elif self._ordered:
            asks, self._ordered = False, self._ordered - 1
        if not asks and decision.kind is DecisionKind.TURN and not state.is_preparing:
            self._now = max(self._now, self._shown)
        busy = self._busy[seat]
        start = max(self._now, busy[-1].end)
        if asks:
            busy.append(_Busy(start, start + self._decision_seconds, state.round))
        events = game.apply(seat, move, noise)
        if state.is_preparing and seat not in game.preparing():
            self._chances[seat].append((max(start, busy[-1].end), game.view(seat)))
        if not all(isinstance(event, ev.ShipDeployed) for event in events):
            self._show(events)
        return events

    def timing(self) -> Timing:
        state = self._game.state
        waits: defaultdict[tuple[int, int], float] = defaultdict(float)
        for fleet, busy in zip(state.fleets, self._busy, strict=True):
            # Someone who is out waits for nothing.
            end = [] if fleet.eliminated else [_Busy(self._now, self._now, state.round)]
            for before, after in pairwise(busy + end):
                if after.round:
                    key = fleet.seat, after.round
                    waits[key] = max(waits[key], after.start - before.end)
        return Timing(self._now, self._setup, state.round, self._shots, tuple(waits.values()))

    def _show(self, events: list[ev.Event]) -> None:
        self._now = max(self._now, *(busy[-1].end for busy in self._busy))
        for event in events:
            self._shots += isinstance(event, ev.SHOT_EVENTS)
            if isinstance(event, _SHOWN):
                self._shown = self._now + self._shot_seconds
            elif isinstance(event, ev.StarterChosen):
                self._setup = self._now
            elif isinstance(event, ev.PreparationStarted):
                self._chances.clear()
                self._ordered = 0
            elif isinstance(event, ev.TurnStarted) and (order := self._game.state.order):
                self._ordered = moves_covered(self._game, event.seat, self._give_orders(event.seat))
                for seat in order[order.index(event.seat) + 1 :]:
                    self._chances[seat].append((self._now, self._game.view(seat)))

    def _give_orders(self, seat: int) -> list[Move]:
        """From the latest position that leaves time for them all, or else as many as fit."""
        busy = self._busy[seat]
        given: list[Move] = []
        slots: list[_Busy] = []
        for since, view in reversed(self._chances[seat]):
            given, slots = captains_orders(view), self._free_slots(busy, since)
            if len(given) <= len(slots):
                break
        busy += slots[: len(given)]
        busy.sort()
        return given[: len(slots)]

    def _free_slots(self, busy: list[_Busy], since: float) -> list[_Busy]:
        """The decisions that would have fitted between the seat's others, from `since` to now."""
        round_, seconds = self._game.state.round, self._decision_seconds
        slots = []
        for other in (*(b for b in busy if b.end > since), _Busy(self._now, self._now, round_)):
            while since + seconds <= other.start:
                slots.append(_Busy(since, since + seconds, round_))
                since += seconds
            since = max(since, other.end)
        return slots
