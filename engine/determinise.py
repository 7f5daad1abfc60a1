"""Games that could lie behind a view, for bots that look ahead. Nothing here is given a secret."""

from random import Random

from engine.cards import CARDS, SHIPS
from engine.game import Game
from engine.pieces import Ship
from engine.rules.payments import for_a_ship as ship_payments
from engine.rules.perform import settle
from engine.rules.setup import SHIPS_DEALT
from engine.state import Fleet, State
from engine.terms import ZONES, Phase
from engine.view import View

__all__ = ["Game", "determinise", "ship_payments"]


def determinise(view: View, random: Random) -> Game:
    """A playable game that looks like `view`, with whatever it hides dealt afresh."""
    state = State(
        view.rules,
        f"{random.getrandbits(128):x}",
        action_discards=list(view.action_discards),
        ship_discards=list(view.ship_discards),
        phase=view.phase,
        round=view.round,
        turn=view.turn,
        first_seat=view.first_seat or 0,
        active_seat=view.active_seat or 0,
        winner=view.winner,
        frames=list(view.frames),
        opening=view.opening,
    )
    state.fleets = [
        Fleet(
            seen.seat,
            seen.commander,
            seen.command_ship,
            seen.uses_left,
            list(seen.ships),
            squadrons_out=list(seen.squadrons_out),
            hazards=list(seen.hazards),
            eliminated=seen.eliminated,
        )
        for seen in view.fleets
    ]
    _deal_cards(state, view, random)
    _deal_ships(state, view, random)
    # Works out who may answer a waiting card, which hangs on the hands just dealt.
    settle(state)
    state.outbox.clear()
    return Game(state)


def _deal_cards(state: State, view: View, random: Random) -> None:
    seen = {*(view.hand or ()), *view.action_discards, *(played.card for played in view.stack)}
    for fleet in view.fleets:
        seen.update(fleet.squadrons_out, [hazard.card for hazard in fleet.hazards])
        seen.update([hit.card for ship in (*fleet.ships, fleet.command_ship) for hit in ship.hits])
    unseen = state.action_deck = _shuffled_rest(len(CARDS), seen, random)
    for fleet in view.fleets:
        own = fleet.seat == view.seat
        hand = list(view.hand or ()) if own else _take(unseen, fleet.hand_size)
        state.fleets[fleet.seat].hand = hand


def _deal_ships(state: State, view: View, random: Random) -> None:
    seen = {*view.drawn, *view.ship_discards}
    seen.update([ship.id for fleet in view.fleets for ship in fleet.ships])
    unseen = _shuffled_rest(len(SHIPS), seen, random)
    state.ship_deck = _take(unseen, view.ship_deck_size)
    for fleet in state.living():
        if fleet.seat == view.seat:
            fleet.drawn = list(view.drawn)
        elif view.phase is Phase.SETUP:
            placed = _take(unseen, view.fleets[fleet.seat].ship_count)
            zones = random.sample(ZONES, len(placed))
            fleet.ships = [Ship(s, SHIPS[s].hull, z) for s, z in zip(placed, zones, strict=True)]
            fleet.drawn = _take(unseen, SHIPS_DEALT - len(placed))
        elif fleet.seat == view.active_seat:
            fleet.drawn = _take(unseen, len(unseen))
    # The ships of players who conceded during setup.
    state.ship_discards += unseen


def _shuffled_rest(total: int, seen: set[int], random: Random) -> list[int]:
    rest = [number for number in range(total) if number not in seen]
    random.shuffle(rest)
    return rest


def _take(pile: list[int], count: int) -> list[int]:
    taken = pile[:count]
    del pile[:count]
    return taken
