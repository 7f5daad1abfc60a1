"""Fighters and Bombers: attacking and intercepting."""

from engine.cards import CARDS, SQUADRONS
from engine.events import ShipHit, SquadronLaunched
from engine.moves import Move, MoveKind
from engine.pieces import Played
from engine.rules import damage, stack
from engine.rules.targeting import Targets
from engine.state import Fleet, State
from engine.terms import ZONES, CardKind, Zone
from engine.traits import in_minefield, is_carrier, squadron_damage


def launches(fleet: Fleet, card: int, targets: Targets) -> list[Move]:
    carriers = _carrier_zones(fleet)
    if not carriers:
        return []
    anywhere = CARDS[card].kind is CardKind.FIGHTER
    # By target, since several empty zones expose the same command ship.
    moves = {
        target: Move(MoveKind.LAUNCH, card, None, target, seat, zone)
        for zone in ZONES
        if anywhere or zone in carriers
        for target, seat in targets[zone]
    }
    return list(moves.values())


def launch(state: State, fleet: Fleet, move: Move) -> None:
    assert move.card is not None and move.target is not None and move.seat is not None
    stack.push(state, Played(fleet.seat, move.card, None, move.target, move.seat))
    state.emit(SquadronLaunched(fleet.seat, move.card, move.target, move.seat))


def is_attacking(played: Played) -> bool:
    return CARDS[played.card].kind in SQUADRONS and not played.is_answer


def can_intercept(fleet: Fleet, played: Played) -> bool:
    return (
        played.target_seat == fleet.seat
        and is_attacking(played)
        and bool(_carrier_zones(fleet))
        and not in_minefield(fleet.hazards)
    )


def arrive(state: State, played: Played) -> None:
    if played.is_answer:
        _intercept(state, played)
    else:
        _strike(state, played)


def _intercept(state: State, played: Played) -> None:
    against_bomber = CARDS[state.top(Played).card].kind is CardKind.BOMBER
    stack.spend(state, played, flies_home=against_bomber)
    stack.cancel_top(state, played.seat)


def _strike(state: State, played: Played) -> None:
    defender = state.fleet_at(played.target_seat)
    target = defender.ship(played.target)
    dealt = squadron_damage(played.card, defender.commander, target.id)
    target = defender.change(target.id, squadron_damage=target.squadron_damage + dealt)
    state.fleets[played.seat].squadrons_out.append(played.card)
    state.emit(ShipHit(played.seat, played.card, target.id, defender.seat, dealt, False))
    damage.destroy_if_wrecked(state, defender, target, played.seat)


def _carrier_zones(fleet: Fleet) -> list[Zone | None]:
    return [ship.zone for ship in fleet.ships if is_carrier(ship.id, fleet.commander)]
