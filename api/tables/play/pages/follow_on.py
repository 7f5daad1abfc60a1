"""The moves that a click implies, beyond the one it names. Each is taken from the legal ones."""

from api.tables.play.service import FollowOn
from api.tables.play.suggestions import suggest
from engine.moves import DRAW, END_PHASE, Decision, DecisionKind, Move, MoveKind
from engine.terms import Phase
from engine.view import View


def is_idle(decision: Decision) -> bool:
    return decision.moves == (END_PHASE,)


def _skip_idle(view: View, decision: Decision) -> Move | None:
    if decision.moves == (DRAW,):
        return DRAW
    if not is_idle(decision):
        return None
    # A player who could not attack at all is told so, and the page then ends the turn.
    fleet = view.fleets[decision.seat]
    attacked = fleet.squadrons_out or any(ship.fired for ship in fleet.ships)
    return END_PHASE if view.phase is not Phase.ATTACK or attacked else None


def _deploy(view: View, decision: Decision) -> Move | None:
    if decision.kind is DecisionKind.DEPLOY:
        advice = suggest(view, decision)
        return advice.move if advice else None
    return _skip_idle(view, decision)


def _draw(view: View, decision: Decision) -> Move | None:
    if view.phase is Phase.DRAW:
        return DRAW if DRAW in decision.moves else _end_phase(decision)
    return _skip_idle(view, decision)


def _take(view: View, decision: Decision) -> Move | None:
    if view.phase is Phase.DRAW and (ability := Move(MoveKind.USE_ABILITY)) in decision.moves:
        return ability
    return _skip_idle(view, decision)


def _build(view: View, decision: Decision) -> Move | None:
    return _end_phase(decision) if view.phase is Phase.DRAW else _skip_idle(view, decision)


def _attack(view: View, decision: Decision) -> Move | None:
    return None if view.phase is Phase.ATTACK else _end_phase(decision)


def _end_phase(decision: Decision) -> Move | None:
    return END_PHASE if END_PHASE in decision.moves else None


# By the value of the posted field `then`.
FOLLOW_ONS: dict[str, FollowOn] = {
    "": _skip_idle,
    "deploy": _deploy,
    "draw": _draw,
    "take": _take,
    "build": _build,
    "attack": _attack,
}
