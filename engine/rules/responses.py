"""Answering a played card: who is asked, Evasive Action and Temporal Flux."""

from engine.cards import CARDS, SHOTS
from engine.events import CardAnswered
from engine.moves import Move, MoveKind
from engine.options import ResponseMode
from engine.pieces import Played
from engine.rules import abilities, squadrons, stack
from engine.state import Fleet, State
from engine.terms import CardKind, Phase

_ANSWERS = frozenset({CardKind.TEMPORAL_FLUX, CardKind.EVASIVE_ACTION, CardKind.FIGHTER})
_EVADABLE = SHOTS | {CardKind.DIRECT_HIT}


def who_is_asked(state: State, played: Played) -> list[int]:
    if state.order and state.phase is not Phase.ATTACK:
        return []  # Nobody can answer what is prepared in secret.
    sealed = state.rules.responses is ResponseMode.SEALED
    return [
        fleet.seat
        for fleet in state.enemies(played.seat)
        if fleet.hand and (sealed or answers(state, fleet, played))
    ]


def answers(state: State, fleet: Fleet, played: Played) -> list[Move]:
    return [
        Move(MoveKind.RESPOND, card)
        for card in fleet.hand
        if (kind := CARDS[card].kind) in _ANSWERS and _can_answer(fleet, kind, played)
    ] + abilities.offers(state, fleet, None)


def _can_answer(fleet: Fleet, kind: CardKind, played: Played) -> bool:
    if kind is CardKind.FIGHTER:
        return squadrons.can_intercept(fleet, played)
    if kind is CardKind.EVASIVE_ACTION:
        return played.target_seat == fleet.seat and (
            CARDS[played.card].kind in _EVADABLE or squadrons.is_attacking(played)
        )
    return True


def respond(state: State, fleet: Fleet, move: Move) -> None:
    assert move.card is not None
    against = state.top(Played)
    stack.push(state, Played(fleet.seat, move.card, target_seat=against.seat, is_answer=True))
    state.emit(CardAnswered(fleet.seat, move.card, against.card, against.seat))


def evade(state: State, played: Played) -> None:
    stack.spend(state, played)
    stack.cancel_top(state, played.seat, flies_home=squadrons.is_attacking(state.top(Played)))


def flux(state: State, played: Played) -> None:
    stack.spend(state, played)
    stack.cancel_top(state, played.seat)
