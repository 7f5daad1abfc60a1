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
    if state.is_preparing:
        return bool(_own_share(state, Deck.ACTION))
    return bool(state.action_deck or state.action_discards)


def ships_left(state: State) -> bool:
    if state.is_preparing:
        return bool(_own_share(state, Deck.SHIP))
    return bool(state.ship_deck or state.ship_discards)


def cards_to_take(state: State) -> list[int]:
    """The discards that an ability may choose from."""
    stood = state.round_piles
    return (
        [c for c in state.action_discards if c in stood.cards] if stood else state.action_discards
    )


def ships_to_salvage(state: State) -> list[int]:
    stood = state.round_piles
    return [s for s in state.ship_discards if s in stood.ships] if stood else state.ship_discards


def draw_cards(state: State, fleet: Fleet, count: int) -> None:
    if cards := _draw(state, Deck.ACTION, count):
        fleet.hand += cards
        state.emit(CardsDrawn(fleet.seat, len(cards), tuple(cards)))


def draw_ships(state: State, fleet: Fleet, count: int) -> None:
    fleet.drawn = _draw(state, Deck.SHIP, count)
    state.emit(ShipsDrawn(fleet.seat, len(fleet.drawn), tuple(fleet.drawn)))


def top_up(state: State, deck: Deck, size: int) -> None:
    """Only the oldest discards are taken, so that some are left for the abilities."""
    pile, discards = _piles(state, deck)
    if oldest := discards[: max(0, size - len(pile))]:
        pile += shuffle(state, deck, oldest)
        del discards[: len(oldest)]


def _draw(state: State, deck: Deck, count: int) -> list[int]:
    pile, discards = _piles(state, deck)
    if state.is_preparing:
        drawn = _own_share(state, deck)[:count]
        pile[:] = [piece for piece in pile if piece not in drawn]
        return drawn
    if len(pile) < count and discards:
        # The new pile goes under what is left of the old one, which is drawn first.
        pile += shuffle(state, deck, discards)
        discards.clear()
    drawn = pile[:count]
    del pile[:count]
    return drawn


def _piles(state: State, deck: Deck) -> tuple[list[int], list[int]]:
    if deck is Deck.ACTION:
        return state.action_deck, state.action_discards
    return state.ship_deck, state.ship_discards


def _own_share(state: State, deck: Deck) -> list[int]:
    """What the seat that is preparing may still draw."""
    own, (pile, _) = state.active.preparation, _piles(state, deck)
    assert own is not None
    return [piece for piece in (own.cards if deck is Deck.ACTION else own.ships) if piece in pile]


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
