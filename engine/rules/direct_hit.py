"""Direct Hit, and the four Effects that may follow it."""

from engine.cards import CARDS, EFFECTS, SHIPS, is_command_ship
from engine.moves import Move, MoveKind
from engine.pieces import Opening, Placing, Played
from engine.rules import damage, piles, stack
from engine.state import Fleet, State
from engine.terms import Arrival, CardKind

BRIDGE_HIT_CARDS = 3


def direct_hits(state: State, fleet: Fleet, card: int) -> list[Move]:
    opening = state.opening
    if opening is None or not follow_ups(state, fleet, opening):
        return []
    return [Move(MoveKind.PLAY_CARD, card, opening.ship, opening.target, opening.target_seat)]


def open_up(state: State, played: Played) -> None:
    assert played.ship is not None and played.target is not None and played.target_seat is not None
    stack.spend(state, played)
    state.frames.append(Opening(played.ship, played.target, played.target_seat))


def follow_ups(state: State, fleet: Fleet, opening: Opening) -> list[Move]:
    ship = fleet.ship(opening.ship)
    return [
        Move(MoveKind.FIRE, card, ship.id, opening.target, opening.target_seat, ship.zone)
        for card in fleet.hand
        if CARDS[card].turret in SHIPS[ship.id].turrets
    ] + effects(state, fleet, opening, MoveKind.PLAY_CARD)


def effects(state: State, fleet: Fleet, opening: Opening, kind: MoveKind) -> list[Move]:
    return [
        Move(kind, card, target=opening.target, seat=opening.target_seat)
        for card in fleet.hand
        if CARDS[card].kind in EFFECTS and _can_work(state, fleet, CARDS[card].kind, opening)
    ]


def _can_work(state: State, fleet: Fleet, effect: CardKind, opening: Opening) -> bool:
    match effect:
        case CardKind.BOARDING_PARTY:
            return not is_command_ship(opening.target) and fleet.has_room()
        case CardKind.CONCUSSIVE_BLAST:
            return not is_command_ship(opening.target)
        case CardKind.BRIDGE_HIT:
            return bool(state.fleets[opening.target_seat].hand)
    return True


def catastrophic_damage(state: State, played: Played) -> None:
    stack.spend(state, played)
    defender = state.fleet_at(played.target_seat)
    damage.destroy(state, defender, defender.ship(played.target), played.seat)


def boarding_party(state: State, played: Played) -> None:
    stack.spend(state, played)
    defender = state.fleet_at(played.target_seat)
    state.frames.append(Placing(Arrival.BOARDED, defender.seat, (defender.ship(played.target).id,)))


def concussive_blast(state: State, played: Played) -> None:
    stack.spend(state, played)
    defender = state.fleet_at(played.target_seat)
    zone = defender.ship(played.target).zone
    ships = tuple(ship.id for ship in defender.ships if ship.zone is zone)
    state.frames.append(Placing(Arrival.SCATTERED, defender.seat, ships))


def bridge_hit(state: State, played: Played) -> None:
    stack.spend(state, played)
    thief, victim = state.fleets[played.seat], state.fleet_at(played.target_seat)
    piles.steal(state, thief, victim, BRIDGE_HIT_CARDS)
