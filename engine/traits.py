"""What ships and cards can do, with the abilities that are always on. Needs no secrets."""

from collections.abc import Iterable

from engine.cards import CARDS, SHIPS, Commander, is_command_ship
from engine.pieces import Hazard, Ship
from engine.terms import Ability, CardKind, ShipClass, Turret
from engine.view import FleetView


def is_carrier(ship: int, commander: Commander) -> bool:
    card = SHIPS[ship]
    return card.ship_class is ShipClass.CARRIER or (
        card.speed == 1 and commander.ability is Ability.BZZGZZRT
    )


def is_minesweeper(ship: int, commander: Commander) -> bool:
    card = SHIPS[ship]
    return card.ship_class is ShipClass.MINESWEEPER or (
        card.speed == 2 and commander.ability is Ability.BZZGZZRT
    )


def has_carrier(fleet: FleetView) -> bool:
    return any(is_carrier(ship.id, fleet.commander) for ship in fleet.ships)


def has_minesweeper(fleet: FleetView) -> bool:
    return any(is_minesweeper(ship.id, fleet.commander) for ship in fleet.ships)


def turrets_of(ships: Iterable[Ship]) -> list[Turret]:
    return [turret for ship in ships for turret in SHIPS[ship.id].turrets]


def shot_damage(card: int, ship: int | None) -> int:
    if CARDS[card].kind is CardKind.RAMMING_SPEED:
        assert ship is not None
        return SHIPS[ship].speed
    return CARDS[card].damage


def squadron_damage(card: int, defender: Commander, target: int) -> int:
    halved = defender.ability is Ability.GLORP and not is_command_ship(target)
    return CARDS[card].damage // 2 if halved else CARDS[card].damage


def ships_drawn_to_build(commander: Commander) -> int:
    return commander.cards if commander.ability is Ability.MHEE_YOW_MEEX else 1


def cards_drawn_for_wreck(commander: Commander, wreck: int) -> int:
    if commander.ability is not Ability.RECYCLONS:
        return 0
    return commander.bounty if is_command_ship(wreck) else commander.cards


def in_minefield(hazards: Iterable[Hazard]) -> bool:
    return bool(hazards) and _lies_under(hazards, CardKind.MINEFIELD)


def in_asteroids(hazards: Iterable[Hazard]) -> bool:
    return bool(hazards) and _lies_under(hazards, CardKind.ASTEROIDS)


def _lies_under(hazards: Iterable[Hazard], kind: CardKind) -> bool:
    return any(CARDS[hazard.card].kind is kind for hazard in hazards)
