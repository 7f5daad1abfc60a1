"""Cadet: any move that does some good, with no plan behind it."""

from collections.abc import Sequence

from engine.bots.captain import Captain
from engine.bots.reasons import Reason
from engine.bots.tactics import by_score, options
from engine.bots.tactics.situation import GAME
from engine.events import Event
from engine.moves import Decision, Move
from engine.terms import BotLevel
from engine.view import View

# The chance that Cadet overlooks all moves with this reason.
_OVERLOOKS = {
    Reason.LINE_UP: 1.0,
    Reason.SHORE_UP: 0.7,
    Reason.UNUSABLE: 0.25,
    Reason.CANCEL: 0.5,
    Reason.INSIST: 0.5,
    Reason.INTERCEPT: 0.3,
    Reason.SET_UP: 0.5,
}
# Of these, only the best is sensible.
_OBVIOUS = frozenset({Reason.COVER, Reason.SCATTER, Reason.TAKE_BLASTS, Reason.DIRECT_HIT})


class Cadet(Captain):
    level = BotLevel.CADET

    def choose(self, view: View, decision: Decision, events: Sequence[Event]) -> Move:
        rated = options(view, decision)
        best = max(rated, key=by_score)
        if best.score <= 0 or best.score > GAME / 2 or best.reason in _OBVIOUS:
            return best.move
        attention = self.random.random()
        noticed = [o for o in rated if o.score > 0 and attention >= _OVERLOOKS.get(o.reason, 0)]
        if noticed:
            return self.random.choice(noticed).move
        return next((option for option in rated if option.score == 0), best).move
