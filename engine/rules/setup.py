"""Dealing, and the deployment that all players make at once and in secret."""

from engine.cards import CARDS, COMMAND_CARDS, COMMANDERS, SHIPS
from engine.chance import seed_hash
from engine.events import FleetRevealed, GameStarted, ShipDeployed, StarterChosen
from engine.moves import Move, MoveKind
from engine.pieces import HAND_SIZE, Ship
from engine.rules import piles, turn
from engine.state import Fleet, State
from engine.terms import ZONES, Deck

SHIPS_DEALT = 6


def deal(state: State, players: int) -> None:
    command_ships = piles.shuffle(state, Deck.COMMAND, COMMAND_CARDS)[:players]
    state.ship_deck = piles.shuffle(state, Deck.SHIP, range(len(SHIPS)))
    state.action_deck = piles.shuffle(state, Deck.ACTION, range(len(CARDS)))
    for seat, ship in enumerate(command_ships):
        commander = COMMANDERS[state.rules.card_set][COMMAND_CARDS[ship].ability]
        state.fleets.append(Fleet(seat, commander, Ship(ship, commander.hull), commander.uses))
    commanders = tuple(fleet.commander for fleet in state.fleets)
    state.emit(GameStarted(seed_hash(state.seed), tuple(command_ships), commanders))
    for fleet in state.fleets:
        piles.draw_ships(state, fleet, SHIPS_DEALT)


def deploying(state: State) -> list[int]:
    return [fleet.seat for fleet in state.living() if len(fleet.ships) < len(ZONES)]


def deployments(fleet: Fleet) -> list[Move]:
    taken = {ship.zone for ship in fleet.ships}
    return [
        Move(MoveKind.PLACE_SHIP, ship=ship, zone=zone)
        for ship in fleet.drawn
        for zone in ZONES
        if zone not in taken
    ]


def deploy(state: State, fleet: Fleet, move: Move) -> None:
    assert move.ship is not None
    fleet.drawn.remove(move.ship)
    fleet.ships.append(Ship(move.ship, SHIPS[move.ship].hull, move.zone))
    state.emit(ShipDeployed(fleet.seat, move.ship, move.zone))
    reveal_if_ready(state)


def reveal_if_ready(state: State) -> None:
    if deploying(state):
        return
    for fleet in state.living():
        piles.draw_cards(state, fleet, HAND_SIZE)
    for fleet in state.living():
        fleet.ships = [ship for zone in ZONES for ship in fleet.ships if ship.zone is zone]
        ships = tuple(ship.id for ship in fleet.ships)
        state.emit(FleetRevealed(fleet.seat, ships, tuple(fleet.drawn)))
        state.ship_discards += fleet.drawn
        fleet.drawn = []
    state.first_seat = _choose_starter(state)
    state.round = 1
    turn.begin(state, state.first_seat)


def _choose_starter(state: State) -> int:
    hulls = {fleet.seat: sum(ship.hull for ship in fleet.ships) for fleet in state.living()}
    lowest = min(hulls.values())
    tied = [seat for seat, hull in hulls.items() if hull == lowest]
    roll, order = piles.roll(state, tied) if len(tied) > 1 else (None, tied)
    state.emit(StarterChosen(order[0], lowest, tuple(tied), roll))
    return order[0]
