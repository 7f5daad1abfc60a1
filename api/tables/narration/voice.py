"""The phrases that sentences are built from.

A German phrase is the same as subject and as object, so that any sentence can take it.
"""

from collections.abc import Iterable, Sequence

from api.i18n import N_, series, translations
from api.tables.narration.names import card_name, ship_title, term
from engine.cards import CARDS, is_command_ship
from engine.terms import Zone

_ZONES = {
    Zone.YELLOW: N_("the yellow zone"),
    Zone.GREEN: N_("the green zone"),
    Zone.RED: N_("the red zone"),
    Zone.BLUE: N_("the blue zone"),
}


class Voice:
    """Speaks one language about one table. Where given, `you` is the seat that is spoken to."""

    def __init__(self, language: str, names: Sequence[str] = ()) -> None:
        self.language = language
        self.names = names
        self._catalogue = translations(language)

    def gettext(self, message: str, /, **values: object) -> str:
        return self._catalogue.gettext(message) % values

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        return self._catalogue.ngettext(singular, plural, count) % {"count": count, **values}

    def series(self, items: Iterable[str]) -> str:
        return series(items, self.language)

    def player(self, seat: int | None) -> str:
        assert seat is not None
        return self.names[seat]

    def zone(self, zone: Zone | None) -> str:
        assert zone is not None
        return self._catalogue.gettext(_ZONES[zone])

    def card(self, card: int | None) -> str:
        assert card is not None
        return card_name(card, self.language)

    def cards(self, cards: Iterable[int]) -> str:
        return self.series(map(self.card, cards))

    def exact_card(self, card: int | None) -> str:
        """With its resource symbols, which tell it from other cards of its name."""
        assert card is not None
        symbols = " + ".join(term(symbol, self.language) for symbol in CARDS[card].resources)
        return f"{self.card(card)} ({symbols})" if symbols else self.card(card)

    def card_of(self, seat: int, card: int, you: int | None = None) -> str:
        if seat == you:
            return self.gettext("your %(card)s", card=self.card(card))
        return self.gettext("%(player)s’s %(card)s", player=self.player(seat), card=self.card(card))

    def ship(self, ship: int | None) -> str:
        assert ship is not None
        return ship_title(ship, self.language)

    def ships(self, ships: Iterable[int]) -> str:
        return self.series(map(self.ship, ships))

    def ship_of(self, seat: int | None, ship: int | None, you: int | None = None) -> str:
        assert ship is not None
        _ = self.gettext
        if is_command_ship(ship):
            if seat == you:
                return _("your command ship")
            return _("%(player)s’s command ship", player=self.player(seat))
        if seat == you:
            return _("your %(ship)s", ship=self.ship(ship))
        return _("%(player)s’s %(ship)s", player=self.player(seat), ship=self.ship(ship))

    def fleet_of(self, seat: int | None, you: int | None = None) -> str:
        if seat == you:
            return self.gettext("your fleet")
        return self.gettext("%(player)s’s fleet", player=self.player(seat))
