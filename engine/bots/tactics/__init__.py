"""Rules of thumb that rate the moves of a decision. Every level starts from these ratings."""

from collections.abc import Callable
from operator import attrgetter

from engine.bots.reasons import Reason
from engine.bots.tactics import abilities, answers, attack, follow_up, formation, supply
from engine.bots.tactics.situation import Option, Situation
from engine.moves import Decision, DecisionKind, Move
from engine.terms import Phase
from engine.view import View

Tactic = Callable[[Situation, tuple[Move, ...]], list[Option]]

_TACTICS: dict[DecisionKind | Phase, Tactic] = {
    DecisionKind.DEPLOY: formation.deployments,
    DecisionKind.PLACE: formation.placements,
    DecisionKind.TAKE: supply.takes,
    DecisionKind.FOLLOW_UP: follow_up.follow_ups,
    DecisionKind.RESPOND: answers.answers,
    Phase.DISCARD: supply.discards,
    Phase.DRAW: supply.draws,
    Phase.BUILD: supply.builds,
    Phase.MANEUVER: formation.maneuvers,
    Phase.ATTACK: attack.attacks,
}
by_score = attrgetter("score")


def options(view: View, decision: Decision) -> list[Option]:
    """The moves worth a thought, never none. Whichever of them are played, the turn ends."""
    if len(decision.moves) == 1:
        return [Option(0, decision.moves[0], Reason.ONLY_MOVE)]
    tactic = _TACTICS[view.phase if decision.kind is DecisionKind.TURN else decision.kind]
    now = Situation(view, decision.seat)
    return (abilities.choices if now.me.spare else tactic)(now, decision.moves)


def best_option(view: View, decision: Decision) -> Option:
    """Captain's move. Hints show it to people, with its reason."""
    return max(options(view, decision), key=by_score)
