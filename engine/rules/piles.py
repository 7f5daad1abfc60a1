"""Shuffling, drawing, paying and stealing."""

from collections.abc import Iterable

from engine.chance import shuffled
from engine.events import CardsDrawn, CardsStolen, DeckShuffled, ResourcesPaid, ShipsDrawn
from engine.stacking import StackedDecks
from engine.state import Fleet, State
from engine.terms import Deck


def roll(state: State, items: Iterable[int]) -> tuple[int, list[int]]:
    """The one source of chance: the roll's number, and the items in random order."""
    number = state.rolls
    state.rolls += 1
    return number, shuffled(items, state.seed, number)


def shuffle(
    state: State, deck: Deck, items: Iterable[int], stacked: StackedDecks | None = None
) -> list[int]:
    number, order = roll(state, items)
    if stacked:
        order = stacked.arrange(deck, order)
    state.emit(DeckShuffled(deck, len(order), number, tuple(order)))
    return order


def cards_left(state: State) -> bool:
    return bool(state.action_deck or state.action_discards)


def ships_left(state: State) -> bool:
    return bool(state.ship_deck or state.ship_discards)


def draw_cards(state: State, fleet: Fleet, count: int) -> None:
    if cards := _draw(state, Deck.ACTION, state.action_deck, state.action_discards, count):
        fleet.hand += cards
        state.emit(CardsDrawn(fleet.seat, len(cards), tuple(cards)))


def draw_ships(state: State, fleet: Fleet, count: int) -> None:
    fleet.drawn = _draw(state, Deck.SHIP, state.ship_deck, state.ship_discards, count)
    state.emit(ShipsDrawn(fleet.seat, len(fleet.drawn), tuple(fleet.drawn)))


def _draw(state: State, deck: Deck, pile: list[int], discards: list[int], count: int) -> list[int]:
    if len(pile) < count and discards:
        # The new pile goes under what is left of the old one, which is drawn first.
        pile += shuffle(state, deck, discards)
        discards.clear()
    drawn = pile[:count]
    del pile[:count]
    return drawn


def discard(state: State, fleet: Fleet, card: int) -> None:
    fleet.hand.remove(card)
    state.action_discards.append(card)


def pay(state: State, fleet: Fleet, cards: tuple[int, ...]) -> None:
    for card in cards:
        discard(state, fleet, card)
    state.emit(ResourcesPaid(fleet.seat, cards))


def steal(state: State, thief: Fleet, victim: Fleet, most: int) -> None:
    if not victim.hand:
        return
    number, order = roll(state, victim.hand)
    cards = order[:most]
    for card in cards:
        victim.hand.remove(card)
    thief.hand += cards
    state.emit(CardsStolen(thief.seat, victim.seat, len(cards), number, tuple(cards)))
