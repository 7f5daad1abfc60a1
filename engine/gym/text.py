"""A seat's view as lines of text. The numbers are those in the actions' names."""

from engine.cards import CARDS, COMMAND_CARDS, SHIPS
from engine.pieces import Ship
from engine.terms import ZONES
from engine.view import View


def describe(view: View, names: list[str]) -> str:
    lines = [f"Round {view.round}, {view.phase.lower()}"]
    for fleet in view.fleets:
        state = "out" if fleet.eliminated else f"{fleet.hand_size} cards"
        state += f", {fleet.score} points" if view.rules.rounds else ""
        marker = "*" if fleet.seat == view.active_seat else " "
        lines.append(f"{marker} {names[fleet.seat]}: {_ship(fleet.command_ship)}, {state}")
        for zone in ZONES:
            if ships := [_ship(ship) for ship in fleet.ships if ship.zone is zone]:
                lines.append(f"    {zone.lower():6}  {', '.join(ships)}")
        if fleet.hazards:
            lines.append(f"    hazards {', '.join(_card(each.card) for each in fleet.hazards)}")
    rows = {
        "Played": [_card(played.card) for played in view.stack],
        "Hand": [_card(card) for card in view.hand or ()],
        "To place": [f"{SHIPS[ship].name} [{ship}]" for ship in view.drawn],
        "Won by": [names[seat] for seat in view.outcome.placings[0]] if view.outcome else [],
    }
    return "\n".join(lines + [f"{label}: {', '.join(row)}" for label, row in rows.items() if row])


def _ship(ship: Ship) -> str:
    name = (COMMAND_CARDS.get(ship.id) or SHIPS[ship.id]).name
    return f"{name} [{ship.id}] {max(0, ship.hull - ship.damage)}/{ship.hull}"


def _card(card: int) -> str:
    return f"{CARDS[card].name} [{card}]"
