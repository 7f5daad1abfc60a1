"""Admiral: tries the likeliest moves in games that it determinises, and keeps the best."""

from collections.abc import Iterator, Sequence
from time import monotonic

from engine.bots.captain import Captain
from engine.bots.duel.hands import odds_of_holding
from engine.bots.duel.inputs import is_duel
from engine.bots.duel.judge import duel_chance
from engine.bots.duel.network import fitted
from engine.bots.duel.plans import is_planned, rated_plans
from engine.bots.search.evaluate import evaluate
from engine.bots.search.race import TRIFLE, Plan, race
from engine.bots.tactics import by_score, options
from engine.cards import CARDS
from engine.determinise import Game, determinise
from engine.events import Event
from engine.moves import Decision, DecisionKind, Move, MoveKind
from engine.terms import BotLevel, Phase
from engine.view import View

_WIDTH = 8
# Kept back for the determinised game that is under way when time runs out.
_SPARE_SECONDS = 0.02
# Captain is trusted with these decisions, and with discards that it rates this highly.
_ROUTINE = frozenset({DecisionKind.DEPLOY, DecisionKind.TAKE})
_CLEAR_DISCARD = 0.9
# In log odds: a formation that the network rates this far behind its best is not tried.
_FAR_BEHIND = 0.3


class Admiral(Captain):
    level = BotLevel.ADMIRAL

    def __init__(self, seed: int | None = None, think_seconds: float = 1.0) -> None:
        super().__init__(seed)
        self.think_seconds = think_seconds

    def choose(self, view: View, decision: Decision, events: Sequence[Event]) -> Move:
        deadline = monotonic() + self.think_seconds - _SPARE_SECONDS
        moves = shortlist(view, decision)
        if monotonic() >= deadline:
            return moves[0]
        if is_planned(view, decision) and moves[0].kind is not MoveKind.USE_ABILITY:
            field = _planned_field(view, decision, moves)
        else:
            field = {(move,): TRIFLE * (move is moves[0]) for move in moves}
        judge = duel_chance if is_duel(view) else evaluate
        # The rest of a plan is worked out again at the next decision, as no bot keeps anything.
        return race(decision.seat, field, self._worlds(view), judge, deadline)[0]

    def _worlds(self, view: View) -> Iterator[Game]:
        odds = None
        if is_duel(view) and view.round > 1 and view.seat is not None:
            [foe] = view.variant.others(view.fleets, view.seat)
            odds = odds_of_holding(foe)
        while True:
            yield determinise(view, self.random, odds)


def needs_thought(view: View, decision: Decision) -> bool:
    return is_planned(view, decision) or len(shortlist(view, decision)) > 1


def _planned_field(view: View, decision: Decision, moves: list[Move]) -> dict[Plan, float]:
    """The network is trusted to deploy and to discard. Its formations race Captain's moves."""
    rated = rated_plans(view, decision, fitted())
    best, *others = sorted(rated, key=rated.__getitem__, reverse=True)[: _WIDTH // 2]
    if view.phase is not Phase.MANEUVER:
        return {best: 0}
    close = [plan for plan in (best, *others) if rated[plan] > rated[best] - _FAR_BEHIND]
    return dict.fromkeys(close, TRIFLE) | {(move,): 0 for move in moves[: _WIDTH // 2]}


def shortlist(view: View, decision: Decision) -> list[Move]:
    """The moves to weigh, Captain's first. With only one, there is nothing to think about."""
    rated = sorted(options(view, decision), key=by_score, reverse=True)
    best = rated[0]
    if decision.kind in _ROUTINE or (
        best.move.kind is MoveKind.DISCARD and best.score > _CLEAR_DISCARD
    ):
        return [best.move]
    # Twin cards have moves of their own, but one of them is enough to try.
    distinct: dict[object, Move] = {}
    for option in rated:
        move = option.move
        face = None if move.card is None else (CARDS[move.card].kind, CARDS[move.card].resources)
        distinct.setdefault(
            (move.kind, face, move.ship, move.target, move.seat, move.zone, move.cards), move
        )
    moves = list(distinct.values())
    stops = (MoveKind.END_PHASE, MoveKind.PASS)
    return moves[:_WIDTH] + [move for move in moves[_WIDTH:] if move.kind in stops]
