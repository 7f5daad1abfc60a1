"""Dealing, and the deployment that all players make at once and in secret."""

from engine.cards import COMMAND_CARDS, SHIPS
from engine.chance import seed_hash
from engine.events import (
    DealEvened,
    FleetRevealed,
    GameStarted,
    ShipDeployed,
    ShipPlaced,
    ShipsDrawn,
    StarterChosen,
)
from engine.moves import Move, MoveKind
from engine.pieces import HAND_SIZE, SHIPS_DEALT, Ship
from engine.rules import commanders, piles, turn
from engine.stacking import StackedDecks
from engine.state import Fleet, State
from engine.terms import ZONES, Arrival, Deck


def deal(state: State, players: int, stacked: StackedDecks | None) -> None:
    decks = state.decks
    command_deck, state.ship_deck, state.action_deck = (
        piles.shuffle(state, deck, decks.ids(deck), stacked)
        for deck in (Deck.COMMAND, Deck.SHIP, Deck.ACTION)
    )
    command_ships = tuple(command_deck[:players])
    for seat, ship in enumerate(command_ships):
        commander = state.variant.commanders[COMMAND_CARDS[ship].ability]
        state.fleets.append(Fleet(seat, commander, Ship(ship, commander.hull), commander.uses))
    figures = tuple(fleet.commander for fleet in state.fleets)
    by_hand = stacked is not None
    state.emit(GameStarted(seed_hash(state.seed), command_ships, figures, decks, by_hand))
    if state.variant.offers_spares:
        commanders.offer_spares(state, command_deck[players:])
    first_seat = 0
    if state.variant.even_deal:
        roll, [first_seat, *_] = piles.roll(state, range(players))
        state.emit(DealEvened(first_seat, roll))
    count = players * SHIPS_DEALT
    dealt, state.ship_deck = state.ship_deck[:count], state.ship_deck[count:]
    for fleet, share in zip(state.fleets, state.variant.share_out(dealt, first_seat), strict=True):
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


def redeploy(state: State, fleet: Fleet, move: Move) -> None:
    """A fleet that comes back is placed as a built ship is, since nobody attacks meanwhile."""
    assert move.ship is not None and move.zone is not None
    fleet.drawn.remove(move.ship)
    fleet.ships.append(Ship(move.ship, SHIPS[move.ship].hull, move.zone))
    spare: tuple[int, ...] = ()
    if len(fleet.ships) == len(ZONES):
        spare, fleet.drawn = tuple(fleet.drawn), []
        state.ship_discards += spare
    state.emit(ShipPlaced(fleet.seat, fleet.seat, move.ship, move.zone, Arrival.REDEPLOYED, spare))
    if not fleet.drawn:
        turn.enter_first_phase(state)


def reveal_if_ready(state: State) -> None:
    if deploying(state):
        return
    for fleet in state.living():
        piles.draw_cards(state, fleet, HAND_SIZE + fleet.commander.extra_cards)
    for fleet in state.living():
        fleet.ships = [ship for zone in ZONES for ship in fleet.ships if ship.zone is zone]
        ships = tuple(ship.id for ship in fleet.ships)
        state.emit(FleetRevealed(fleet.seat, ships, tuple(fleet.drawn)))
        state.ship_discards += fleet.drawn
        fleet.drawn = []
    state.first_seat = _choose_starter(state)
    if extra := state.variant.second_move_cards(len(state.fleets)):
        piles.draw_cards(state, state.enemies(state.first_seat)[0], extra)
    turn.begin_round(state)


def _choose_starter(state: State) -> int:
    hulls = {fleet.seat: sum(ship.hull for ship in fleet.ships) for fleet in state.living()}
    tied = state.variant.starters(hulls)
    roll, order = piles.roll(state, tied) if len(tied) > 1 else (None, tied)
    state.emit(StarterChosen(order[0], hulls[order[0]], tuple(tied), roll, state.variant.even_deal))
    return order[0]
