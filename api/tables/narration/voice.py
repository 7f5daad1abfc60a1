"""The phrases that sentences are built from.

A phrase has its article, and is the same as subject and as object, so any sentence can take it.
"""

from collections.abc import Iterable, Sequence

from api.i18n import N_, series, translations
from api.tables.narration.agreement import CLASSES
from api.tables.narration.names import card_name, ship_title, term
from engine.cards import CARDS, SHIPS, is_command_ship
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
        return self.fill(self._catalogue.gettext(message), values)

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        text = self._catalogue.ngettext(singular, plural, count)
        return self.fill(text, {"count": count, **values})

    def counted(self, message: str, count: int, /, **values: object) -> str:
        """For a message that needs plural forms only in other languages, as damage does."""
        return self.ngettext(message, message, count, **values)

    def naming(self, name: str, message: str, /, **values: object) -> str:
        return self.fill(self.wording(name, message), values)

    def wording(self, name: str, message: str) -> str:
        """The translation that agrees with the card or ship class of this English name."""
        own = self._catalogue.pgettext(name, message)
        return self._catalogue.gettext(message) if own == message else own

    def fill(self, text: str, values: dict[str, object]) -> str:
        return text % values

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
        english, name = CARDS[card].name, self.card(card)
        if seat == you:
            return self.naming(english, "your %(card)s", card=name)
        return self.naming(english, "%(player)s’s %(card)s", player=self.player(seat), card=name)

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
        english, name = CLASSES[SHIPS[ship].ship_class], self.ship(ship)
        if seat == you:
            return self.naming(english, "your %(ship)s", ship=name)
        return self.naming(english, "%(player)s’s %(ship)s", player=self.player(seat), ship=name)

    def fleet_of(self, seat: int | None, you: int | None = None) -> str:
        if seat == you:
            return self.gettext("your fleet")
        return self.gettext("%(player)s’s fleet", player=self.player(seat))
