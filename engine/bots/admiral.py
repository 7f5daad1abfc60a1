"""Admiral: tries the likeliest moves in games that it determinises, and keeps the best."""

from collections.abc import Sequence
from itertools import count
from time import monotonic

from engine.bots.captain import Captain
from engine.bots.duel.inputs import is_duel
from engine.bots.duel.plans import is_planned
from engine.bots.duel.thinking import DuelDecision, weighs_all
from engine.bots.search.evaluate import evaluate
from engine.bots.search.race import Plan, favouring_first, race
from engine.bots.tactics import by_score, options
from engine.cards import CARDS
from engine.determinise import determinise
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


class Admiral(Captain):
    level = BotLevel.ADMIRAL

    def __init__(self, seed: int | None = None, think_seconds: float = 1.0) -> None:
        super().__init__(seed)
        self.think_seconds = think_seconds
        # What is left of its last plan, and the turn and phase that it is for.
        self.planned: Plan = ()
        self._planned_for = 0, Phase.SETUP

    def choose(self, view: View, decision: Decision, events: Sequence[Event]) -> Move:
        plan, now = self.planned, (view.turn, view.phase)
        if not (plan and now == self._planned_for and plan[0] in decision.moves):
            plan = self._plan(view, decision, events)
        self.planned, self._planned_for = plan[1:], now
        return plan[0]

    def _plan(self, view: View, decision: Decision, events: Sequence[Event]) -> Plan:
        deadline = monotonic() + self.think_seconds - _SPARE_SECONDS
        moves = shortlist(view, decision)
        if monotonic() >= deadline:
            return (moves[0],)
        if is_duel(view):
            return DuelDecision(view, decision, events, self.random).best_plan(moves, deadline)
        worlds = (determinise(view, self.random) for _ in count())
        return race(decision.seat, favouring_first(moves), worlds, evaluate, deadline)


def needs_thought(view: View, decision: Decision) -> bool:
    if is_duel(view) and (is_planned(view, decision) or weighs_all(view, decision)):
        return True
    return len(shortlist(view, decision)) > 1


def shortlist(view: View, decision: Decision) -> list[Move]:
    """The moves to weigh, Captain's first. With only one, there is nothing to think about."""
    rated = sorted(options(view, decision), key=by_score, reverse=True)
    best = rated[0]
    if decision.kind in _ROUTINE or (
        best.move.kind is MoveKind.DISCARD and best.score > _CLEAR_DISCARD
    ):
        return [best.move]
    # A search would line up against fleets that are about to move, and does worse than Captain.
    if view.preparing and view.phase is Phase.MANEUVER:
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
