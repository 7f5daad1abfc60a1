"""Admiral: tries Captain's likeliest moves in games that it determinises, and keeps the best."""

from collections.abc import Sequence
from time import monotonic

from engine.bots.captain import Captain
from engine.bots.search.race import race
from engine.bots.tactics import by_score, options
from engine.cards import CARDS
from engine.events import Event
from engine.moves import Decision, DecisionKind, Move, MoveKind
from engine.terms import BotLevel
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

    def choose(self, view: View, decision: Decision, events: Sequence[Event]) -> Move:
        deadline = monotonic() + self.think_seconds - _SPARE_SECONDS
        return race(view, decision.seat, shortlist(view, decision), self.random, deadline)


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
