"""Why a card in the hand has no move. This only explains: the engine's move list decides."""

from api.i18n import N_
from api.tables.narration.names import term
from api.tables.narration.voice import Voice
from engine.cards import CARDS, EFFECTS, SHIPS, SHOTS, SQUADRONS, ActionCard, is_command_ship
from engine.determinise import ship_payments
from engine.moves import Decision
from engine.options import Targeting
from engine.pieces import FLEET_LIMIT, Opening, Placing, Played, Taking
from engine.terms import Ability, CardKind, Phase, Target
from engine.traits import has_carrier, in_asteroids, in_minefield
from engine.view import FleetView, View

_MINED = N_("Your fleet is stuck in a Minefield.")
_NO_CARRIER = N_("You have no carrier.")
_FLEET_FULL = N_("Your fleet is full.")
_ANSWERS = {
    CardKind.EVASIVE_ACTION: N_("It only answers a Blast, squadron or Direct Hit aimed at you."),
    CardKind.TEMPORAL_FLUX: N_("It only answers a card that an opponent has just played."),
}
_NO_TARGET = {
    Target.NOTHING: N_("It would do nothing just now."),
    Target.OWN_SHIP: N_("None of your ships needs it."),
    Target.OWN_BLAST: N_("None of your fleet ships has a Blast to repair."),
}


def why_not(view: View, decision: Decision | None, card: int, language: str) -> str:
    """Empty if the decision has a move that plays the card, discards it or pays with it."""
    if view.seat is None:
        raise ValueError("a spectator holds no cards")
    if decision and any(move.card == card or card in move.cards for move in decision.moves):
        return ""
    printed = CARDS[card]
    reason = _reason(view, view.fleets[view.seat], decision, printed)
    return Voice(language).gettext(reason, turret=printed.turret and term(printed.turret, language))


def _reason(view: View, fleet: FleetView, decision: Decision | None, card: ActionCard) -> str:
    if view.phase is Phase.OVER:
        return N_("The game is over.")
    if card.kind in _ANSWERS:
        return _ANSWERS[card.kind]
    if decision is None:
        if view.preparing:
            return N_("The others are still preparing.")
        if view.active_seat == fleet.seat:
            return N_("The others may still answer.")
        return N_("It is not your turn.")
    match frame := view.frames[-1] if view.frames else None:
        case Played():
            return _no_answer(fleet, frame, card)
        case Opening():
            return _no_follow_up(frame, card)
        case Placing():
            return N_("Place the ship first.")
        case Taking():
            return N_("Finish taking Blasts first.")
    if view.phase is Phase.BUILD and (card.resources or card.kind is CardKind.REINFORCEMENTS):
        return _no_build(view, fleet, card)
    if card.kind is CardKind.REINFORCEMENTS:
        return N_("It is played in your Build phase.")
    if view.phase is not Phase.ATTACK:
        return N_("It is played in your Attack phase.")
    if card.kind in SHOTS or card.kind in SQUADRONS:
        return _no_attack(view, fleet, card)
    return _no_tactic(view, fleet, card)


def _no_answer(fleet: FleetView, played: Played, card: ActionCard) -> str:
    if card.kind is not CardKind.FIGHTER:
        return N_("It cannot answer this card.")
    attacked = played.target_seat == fleet.seat and not played.is_answer
    if not (attacked and CARDS[played.card].kind in SQUADRONS):
        return N_("A Fighter only intercepts a squadron that attacks you.")
    return _MINED if has_carrier(fleet) else _NO_CARRIER


def _no_follow_up(opening: Opening, card: ActionCard) -> str:
    if card.turret:
        return N_("The ship that hit has no %(turret)s turret.")
    if card.kind not in EFFECTS:
        return N_("Only a Blast or a Direct Hit Effect can follow a Direct Hit.")
    if card.kind is CardKind.BRIDGE_HIT:
        return N_("The target’s owner has no cards.")
    return N_("It only works on fleet ships.") if is_command_ship(opening.target) else _FLEET_FULL


def _no_build(view: View, fleet: FleetView, card: ActionCard) -> str:
    if fleet.ship_count >= FLEET_LIMIT:
        return _FLEET_FULL
    payments = ship_payments(list(view.hand or ()))
    if card.kind is CardKind.REINFORCEMENTS or any(card.id in cards for cards in payments):
        return N_("There are no ships left to build.")
    return N_("It completes no set of three equal or three different symbols.")


def _no_attack(view: View, fleet: FleetView, card: ActionCard) -> str:
    if in_minefield(fleet.hazards):
        return _MINED
    if card.turret:
        armed = [ship for ship in fleet.ships if card.turret in SHIPS[ship.id].turrets]
        if not armed:
            return N_("None of your ships has a %(turret)s turret.")
        if all(ship.fired for ship in armed):
            return N_("All your ships with a %(turret)s turret have fired.")
    elif card.kind in SQUADRONS:
        if not has_carrier(fleet):
            return _NO_CARRIER
    elif not any(SHIPS[ship.id].speed for ship in fleet.ships):
        return N_("You have no ship that is fast enough to ram.")
    prey = view.variant.prey(view.variant.enemies(view.fleets, fleet.seat))
    if not prey:
        return N_("A fleet that is coming back cannot be attacked until its turn.")
    if view.in_truce and not all(in_asteroids(other.hazards) for other in prey):
        return N_("There is no fleet ship to aim at, and the truce protects command ships.")
    if view.rules.targeting is Targeting.ANYONE and not any(f.wrecked for f in view.fleets):
        return N_("Every opponent is hiding in Asteroids.")
    return N_("Every opponent within your reach is hiding in Asteroids.")


def _no_tactic(view: View, fleet: FleetView, card: ActionCard) -> str:
    if card.kind is CardKind.STRATEGIC_ALLOCATION:
        return N_("There are no cards left to draw.")
    if card.target is not Target.SHIP_JUST_HIT:
        return _NO_TARGET.get(card.target, N_("It has no target just now."))
    if card.kind is CardKind.DIRECT_HIT and view.opening:
        return N_("You hold no Blast or Direct Hit Effect that could follow it.")
    needs_no_direct_hit = fleet.commander.ability is Ability.ALPHA_MAZONS and fleet.uses_left != 0
    if card.kind in EFFECTS and not needs_no_direct_hit:
        return N_("It needs a Direct Hit first.")
    if view.opening:
        return _no_follow_up(view.opening, card)
    return N_("It is played right after your Blast hits a ship that survives.")
