"""How each decision of a duel is made.

The network rates the plans that it knows. Formations and attacks are tried to the turn's end. What
is still close then races on through the other fleet's turn.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from math import exp
from random import Random
from typing import NamedTuple

from engine.bots.base import RECENT_EVENTS
from engine.bots.duel.attacks import distinct_attacks, likely_worlds, weigh
from engine.bots.duel.hands import odds_of_holding, shown_cards
from engine.bots.duel.network import fitted
from engine.bots.duel.plans import is_planned, rated_plans
from engine.bots.search.race import TRIFLE, Plan, favouring_first, race
from engine.determinise import Game, determinise
from engine.events import Event
from engine.moves import Decision, Move, MoveKind
from engine.terms import Phase
from engine.view import View


class _Final(NamedTuple):
    """A race of the best `plans` whose chance is within `margin`, for `work` moves played."""

    plans: int
    margin: float
    work: int


_FINALS = {
    Phase.BUILD: _Final(4, 0.05, 700),
    Phase.MANEUVER: _Final(4, 0.03, 800),
    Phase.ATTACK: _Final(2, 0.03, 250),
}
# The most formations that are tried: the network's, and those that Captain's moves begin.
_FORMATIONS, _CAPTAINS = 20, 3
# In log odds: a formation that the network rates this far behind its best is not tried.
_FAR_BEHIND = 0.5


def weighs_all(view: View, decision: Decision) -> bool:
    """Whether even the moves that Captain gives no thought to are tried."""
    attacking = view.active_seat == decision.seat and view.phase is Phase.ATTACK
    return attacking and len(decision.moves) > 1


class DuelDecision:
    def __init__(
        self, view: View, decision: Decision, events: Sequence[Event], random: Random
    ) -> None:
        self._view, self._decision, self._random = view, decision, random
        [self._foe] = view.variant.others(view.fleets, decision.seat)
        self._shown = shown_cards(events[-RECENT_EVENTS:], self._foe.seat)
        self._odds = odds_of_holding(self._foe, view)

    def best_plan(self, moves: list[Move], deadline: float) -> Plan:
        """`moves` are Captain's likeliest."""
        view, decision = self._view, self._decision
        field = favouring_first(moves)
        # The network knows no ability but the one that builds.
        uses_ability = moves[0].kind is MoveKind.USE_ABILITY and view.phase is not Phase.BUILD
        if is_planned(view, decision) and not uses_ability:
            rated = rated_plans(view, decision, self._shown, fitted())
            if view.phase is not Phase.MANEUVER:
                return self._final({plan: _chance(rated[plan]) for plan in rated}, deadline)
            field = _formations(rated, moves)
        elif weighs_all(view, decision):
            field |= {(move,): 0 for move in distinct_attacks(decision) if (move,) not in field}
        elif view.phase is not Phase.MANEUVER:
            return race(decision.seat, field, self._worlds(), self._judge, deadline)
        worlds = likely_worlds(view, self._foe, self._odds, self._shown, self._random)
        return self._final(weigh(decision.seat, field, worlds, self._judge, deadline), deadline)

    def _final(self, chances: dict[Plan, float], deadline: float) -> Plan:
        """The chances found so far count as much as those of the race."""
        final = _FINALS.get(self._view.phase, _Final(1, 0, 0))
        # Equal chances are one result, reached in another order.
        plans = {chance: plan for plan, chance in reversed(chances.items())}
        best = sorted(plans, reverse=True)[: final.plans]
        field = {plans[chance]: chance for chance in best if chance >= best[0] - final.margin}
        seat, worlds = self._decision.seat, self._worlds()
        return race(seat, field, worlds, self._judge, deadline, final.work, turns=2)

    def _worlds(self) -> Iterator[Game]:
        return (determinise(self._view, self._random, self._odds, self._shown) for _ in count())

    def _judge(self, game: Game, seat: int) -> float:
        if outcome := game.state.outcome:
            return seat in outcome.placings[0]
        shown = self._shown.intersection(game.state.fleets[self._foe.seat].hand)
        return _chance(fitted().judge(game.view(seat), shown))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _formations(rated: dict[Plan, float], moves: list[Move]) -> dict[Plan, float]:
    plans = sorted(rated, key=rated.__getitem__, reverse=True)[:_FORMATIONS]
    field = {plan: TRIFLE for plan in plans if rated[plan] > rated[plans[0]] - _FAR_BEHIND}
    return field | {(move,): 0 for move in moves[:_CAPTAINS] if (move,) not in field}
