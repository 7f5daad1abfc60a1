"""Carrying out a legal move, then every card that nobody is left to answer."""

from collections.abc import Callable

from engine.cards import CARDS, SHOTS, SQUADRONS
from engine.events import FollowUpPassed
from engine.moves import Move, MoveKind
from engine.pieces import Opening, Played
from engine.rules import (
    abilities,
    blasts,
    building,
    commanders,
    direct_hit,
    drawing,
    ending,
    hazards,
    maneuver,
    placing,
    responses,
    setup,
    squadrons,
    stack,
    turn,
)
from engine.rules.tactics import TACTICS
from engine.state import Fleet, State
from engine.terms import CardKind, Phase

# What each card does once it has left the stack uncancelled.
RESOLUTIONS: dict[CardKind, Callable[[State, Played], None]] = {
    **dict.fromkeys(SHOTS, blasts.hit),
    **dict.fromkeys(SQUADRONS, squadrons.arrive),
    **{kind: tactic.resolve for kind, tactic in TACTICS.items()},
    CardKind.CATASTROPHIC_DAMAGE: direct_hit.catastrophic_damage,
    CardKind.BOARDING_PARTY: direct_hit.boarding_party,
    CardKind.CONCUSSIVE_BLAST: direct_hit.concussive_blast,
    CardKind.BRIDGE_HIT: direct_hit.bridge_hit,
    CardKind.REINFORCEMENTS: building.reinforce,
    CardKind.EVASIVE_ACTION: responses.evade,
    CardKind.TEMPORAL_FLUX: responses.flux,
}


def perform(state: State, fleet: Fleet, move: Move, noise: str | None) -> None:
    fleet.moves_made += 1
    if state.order and state.phase is Phase.ATTACK and move.kind is not MoveKind.USE_ABILITY:
        state.attack_begun = True
    # A Direct Hit must be the very next move, and it has one follow-up.
    state.opening = None
    following_up = bool(state.frames) and isinstance(state.frames[-1], Opening)
    if following_up:
        state.frames.pop()
    if move.kind is MoveKind.FIRE:
        blasts.fire(state, fleet, move, noise)
    elif fleet.spare:
        commanders.choose(state, fleet, move)
    elif following_up and move.kind is MoveKind.PASS:
        # Unlike a pass on a card, this one changes what everybody sees.
        state.emit(FollowUpPassed(fleet.seat))
    else:
        _MOVES[move.kind](state, fleet, move)
    if state.frames:
        settle(state)


def settle(state: State) -> None:
    while state.frames and isinstance(played := state.frames[-1], Played):
        if state.asked is None:
            state.asked = responses.who_is_asked(state, played)
        if state.asked:
            return
        RESOLUTIONS[CARDS[played.card].kind](state, stack.pop(state))
        ending.end_if_won(state)


def _place_ship(state: State, fleet: Fleet, move: Move) -> None:
    if state.frames:
        placing.place(state, fleet, move)
    else:
        (setup.redeploy if state.turn else setup.deploy)(state, fleet, move)


def _pass(state: State, fleet: Fleet, move: Move) -> None:
    if state.asked:
        state.asked.remove(fleet.seat)
    else:
        abilities.stop_taking(state)


_MOVES: dict[MoveKind, Callable[[State, Fleet, Move], None]] = {
    MoveKind.PLACE_SHIP: _place_ship,
    MoveKind.DISCARD: drawing.discard,
    MoveKind.DRAW: drawing.draw,
    MoveKind.BUILD: building.build,
    MoveKind.MANEUVER: maneuver.maneuver,
    MoveKind.LAUNCH: squadrons.launch,
    MoveKind.PLAY_CARD: stack.play,
    MoveKind.SWEEP: hazards.sweep,
    MoveKind.USE_ABILITY: abilities.use,
    MoveKind.TAKE_CARD: abilities.take,
    MoveKind.RESPOND: responses.respond,
    MoveKind.PASS: _pass,
    MoveKind.END_PHASE: lambda state, fleet, move: turn.end_phase(state),
}
