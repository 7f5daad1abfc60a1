"""Decks that are arranged by hand, for a lesson or a set position."""

from msgspec import Struct

from engine.terms import Deck


class StackedDecks(Struct, frozen=True):
    """The ids that lie on top of each deck, top first. The rest is shuffled beneath them."""

    command_ships: tuple[int, ...] = ()
    ships: tuple[int, ...] = ()
    actions: tuple[int, ...] = ()

    def arrange(self, deck: Deck, order: list[int]) -> list[int]:
        tops = {Deck.COMMAND: self.command_ships, Deck.SHIP: self.ships, Deck.ACTION: self.actions}
        top = tops[deck]
        rest = [number for number in order if number not in top]
        if len(top) + len(rest) != len(order):
            raise ValueError(f"{list(top)} repeats a card, or has one that the {deck} deck lacks")
        return [*top, *rest]
