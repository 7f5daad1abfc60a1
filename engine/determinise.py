"""Games that could lie behind a view, for bots that look ahead. Nothing here is given a secret."""

from collections.abc import Collection, Sequence
from functools import cache
from math import log
from random import Random
from typing import Any, get_origin

from msgspec import Struct
from msgspec.structs import fields

from engine.cards import SHIPS
from engine.game import Game
from engine.pieces import SHIPS_DEALT, Ship
from engine.rules.payments import for_a_ship as ship_payments
from engine.rules.perform import settle
from engine.state import Fleet, State
from engine.terms import ZONES, Deck, Phase
from engine.view import FleetView, View

__all__ = ["Game", "determinise", "ship_payments", "unseen_cards"]


def determinise(
    view: View, random: Random, odds: Sequence[float] | None = None, shown: Collection[int] = ()
) -> Game:
    """A playable game that looks like `view`, with whatever it hides dealt afresh.

    `odds` says for each card how likely it is, next to the others, to be in a hidden hand. The
    `shown` cards are sure to be in it, which only says whose if there is one such hand.

    What the others prepare in secret cannot be guessed. For a seat that is preparing, they stay
    as they are, and it goes straight on to the round's first attack.
    """
    state = State(seed=f"{random.getrandbits(128):x}", **_shared(view, State))
    state.fleets = [Fleet(**_shared(seen, Fleet)) for seen in view.fleets]
    if view.preparing:
        state.order = tuple(sorted(state.order, key=lambda seat: seat != view.seat))
    _deal_cards(state, view, random, odds, shown)
    _deal_ships(state, view, random)
    # Works out who may answer a waiting card, which hangs on the hands just dealt.
    settle(state)
    state.outbox.clear()
    return Game(state)


def _shared(seen: View | FleetView, whole: type[Struct]) -> dict[str, Any]:
    """The fields that a view has in common with what it is a view of. None is "not yet"."""
    return {
        name: list(value) if is_list else value
        for name, is_list, required in _common_fields(type(seen), whole)
        if (value := getattr(seen, name)) is not None or required
    }


@cache
def _common_fields(part: type[Struct], whole: type[Struct]) -> list[tuple[str, bool, bool]]:
    return [
        (field.name, get_origin(field.type) is list, field.required)
        for field in fields(whole)
        if field.name in part.__struct_fields__
    ]


def unseen_cards(view: View) -> list[int]:
    """The action cards that are in the deck or in a hidden hand."""
    seen = {*(view.hand or ()), *view.action_discards, *(played.card for played in view.stack)}
    for fleet in view.fleets:
        seen.update(fleet.squadrons_out, [hazard.card for hazard in fleet.hazards])
        seen.update([hit.card for ship in (*fleet.ships, fleet.command_ship) for hit in ship.hits])
    return [card for card in view.decks.ids(Deck.ACTION) if card not in seen]


def _deal_cards(
    state: State, view: View, random: Random, odds: Sequence[float] | None, shown: Collection[int]
) -> None:
    unseen = state.action_deck = unseen_cards(view)
    random.shuffle(unseen)
    if odds:
        # A weighted shuffle: a card comes first in proportion to its odds.
        unseen.sort(key=lambda card: -log(1 - random.random()) / odds[card])
    if shown:
        unseen.sort(key=shown.__contains__, reverse=True)
    for fleet in view.fleets:
        own = fleet.seat == view.seat
        hand = list(view.hand or ()) if own else _take(unseen, fleet.hand_size)
        state.fleets[fleet.seat].hand = hand
    if odds:
        random.shuffle(unseen)


def _deal_ships(state: State, view: View, random: Random) -> None:
    seen = {*view.drawn, *view.ship_discards}
    seen.update([ship.id for fleet in view.fleets for ship in fleet.ships])
    unseen = [ship for ship in view.decks.ids(Deck.SHIP) if ship not in seen]
    random.shuffle(unseen)
    state.ship_deck = _take(unseen, view.ship_deck_size)
    for fleet in state.living():
        if fleet.seat == view.seat:
            fleet.drawn = list(view.drawn)
        elif view.phase is Phase.SETUP and not view.turn:
            placed = _take(unseen, view.fleets[fleet.seat].ship_count)
            zones = random.sample(ZONES, len(placed))
            fleet.ships = [Ship(s, SHIPS[s].hull, z) for s, z in zip(placed, zones, strict=True)]
            fleet.drawn = _take(unseen, SHIPS_DEALT - len(placed))
        elif fleet.seat == view.active_seat:
            fleet.drawn = _take(unseen, len(unseen))
    # The ships of players who conceded during setup.
    state.ship_discards += unseen


def _take(pile: list[int], count: int) -> list[int]:
    taken = pile[:count]
    del pile[:count]
    return taken
