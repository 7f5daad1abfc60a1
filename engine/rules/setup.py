"""Dealing, and the deployment that all players make at once and in secret."""

from engine.cards import COMMAND_CARDS, COMMANDERS, SHIPS
from engine.chance import seed_hash
from engine.events import FleetRevealed, GameStarted, ShipDeployed, ShipsDrawn, StarterChosen
from engine.moves import Move, MoveKind
from engine.pieces import HAND_SIZE, SHIPS_DEALT, Ship
from engine.rules import piles, turn
from engine.stacking import StackedDecks
from engine.state import Fleet, State
from engine.terms import ZONES, Deck


def deal(state: State, players: int, stacked: StackedDecks | None) -> None:
    decks = state.decks
    command_deck, state.ship_deck, state.action_deck = (
        piles.shuffle(state, deck, decks.ids(deck), stacked)
        for deck in (Deck.COMMAND, Deck.SHIP, Deck.ACTION)
    )
    command_ships = tuple(command_deck[:players])
    for seat, ship in enumerate(command_ships):
        commander = COMMANDERS[state.rules.card_set][COMMAND_CARDS[ship].ability]
        state.fleets.append(Fleet(seat, commander, Ship(ship, commander.hull), commander.uses))
    commanders = tuple(fleet.commander for fleet in state.fleets)
    by_hand = stacked is not None
    state.emit(GameStarted(seed_hash(state.seed), command_ships, commanders, decks, by_hand))
    count = players * SHIPS_DEALT
    dealt, state.ship_deck = state.ship_deck[:count], state.ship_deck[count:]
    for fleet, share in zip(state.fleets, state.variant.share_out(dealt), strict=True):
        fleet.drawn = share
        state.emit(ShipsDrawn(fleet.seat, len(share), tuple(share)))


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
    tied = state.variant.starters(hulls)
    roll, order = piles.roll(state, tied) if len(tied) > 1 else (None, tied)
    state.emit(StarterChosen(order[0], hulls[order[0]], tuple(tied), roll))
    return order[0]
