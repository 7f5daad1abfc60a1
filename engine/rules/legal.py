"""The one generator of legal moves. A move is legal if it is listed here."""

from collections.abc import Callable

from engine.cards import BLASTS, CARDS, SQUADRONS
from engine.moves import END_PHASE, PASS, DecisionKind, Move
from engine.pieces import Opening, Placing, Played
from engine.rules import (
    abilities,
    blasts,
    building,
    commanders,
    direct_hit,
    drawing,
    hazards,
    maneuver,
    placing,
    preparation,
    responses,
    setup,
    squadrons,
    targeting,
)
from engine.rules.tactics import TACTICS
from engine.state import Fleet, State
from engine.terms import CardKind, Phase
from engine.traits import in_minefield

# The cards of the Attack phase that ships carry to a target. `TACTICS` has the others.
WEAPONS: dict[CardKind, Callable[[Fleet, int, targeting.Targets], list[Move]]] = {
    **dict.fromkeys(BLASTS, blasts.shots),
    **dict.fromkeys(SQUADRONS, squadrons.launches),
    CardKind.RAMMING_SPEED: blasts.rams,
}
# Looking a member up on its enum is slow, and this one is needed for every move.
_SETUP = Phase.SETUP


def waiting_for(state: State) -> list[int]:
    if state.asked:
        return state.asked[:]
    if state.winner is not None:
        return []
    if state.is_preparing:
        return preparation.preparing(state)
    if state.turn:
        return [state.active_seat]
    return commanders.choosing(state) or setup.deploying(state)


def offer(state: State, fleet: Fleet) -> tuple[DecisionKind, list[Move]]:
    """The decision of a fleet that the game waits for."""
    if not state.frames:
        if fleet.spare:
            return DecisionKind.TAKE, commanders.choices(fleet)
        if state.phase is _SETUP:
            return DecisionKind.DEPLOY, setup.deployments(fleet)
        return DecisionKind.TURN, _turn_moves(state, fleet)
    frame = state.frames[-1]
    if isinstance(frame, Played):
        return DecisionKind.RESPOND, [*responses.answers(state, fleet, frame), PASS]
    if isinstance(frame, Opening):
        return DecisionKind.FOLLOW_UP, [*direct_hit.follow_ups(state, fleet, frame), PASS]
    if isinstance(frame, Placing):
        return DecisionKind.PLACE, placing.placements(state, fleet, frame)
    return DecisionKind.TAKE, [*abilities.takes(state), PASS]


def withheld(state: State, fleet: Fleet) -> list[Move]:
    """What the fleet is not offered for its teammates' sake. A recorded game may hold these."""
    if state.frames or not (state.rules.teams and state.phase is Phase.ATTACK):
        return []
    return [m for m in _attacks(state, fleet) if hazards.harms_teammate(state, fleet.seat, m)]


def _turn_moves(state: State, fleet: Fleet) -> list[Move]:
    phase = state.phase
    may_end = True
    if phase is Phase.MANEUVER:
        moves = maneuver.maneuvers(fleet)
        may_end = maneuver.may_end(fleet)
    elif phase is Phase.ATTACK:
        moves = _attacks(state, fleet)
        if state.rules.teams:
            moves = [move for move in moves if not hazards.harms_teammate(state, fleet.seat, move)]
    elif phase is Phase.DISCARD:
        moves = drawing.discards(fleet)
    elif phase is Phase.DRAW:
        moves = drawing.draws(state, fleet)
        # Where everyone waits for the slowest, nobody is asked whether they want their cards.
        may_end = not (moves and state.order)
    else:
        moves = building.builds(state, fleet)
    moves += abilities.offers(state, fleet, phase)
    if may_end:
        moves.append(END_PHASE)
    return moves


def _attacks(state: State, fleet: Fleet) -> list[Move]:
    moves: list[Move] = []
    mined = in_minefield(fleet.hazards)
    targets = None
    for card in fleet.hand:
        kind = CARDS[card].kind
        if kind in TACTICS:
            moves += TACTICS[kind].offers(state, fleet, card)
        elif kind in WEAPONS and not mined:
            targets = targets or targeting.targets(state, fleet)
            moves += WEAPONS[kind](fleet, card, targets)
    return moves + hazards.sweeps(state, fleet)
