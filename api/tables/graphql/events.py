"""One GraphQL type for each kind of stored event, with its name and its description."""

from collections.abc import Callable, Iterable
from typing import Any, get_args

from strawberry import ID
from strawberry.utils.str_converters import to_camel_case

from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card, action_cards
from api.tables.graphql.options import TableOptions
from api.tables.model.cursors import Entry
from api.tables.model.events import Absence, LogEvent
from api.tables.model.options import Options
from api.tables.narration import names
from api.tables.narration.narrator import Narrator, is_minor, retold
from api.tables.views.table import TableView
from api.web.graphql.declare import interface, node
from engine.pieces import Spare
from engine.terms import Ability, Arrival, BotLevel, Deck, Phase, Zone


class _Reader:
    def __init__(self, table_view: TableView, language: str, scope: str) -> None:
        self.scope = scope or table_view.id
        self.language = language
        self.attempt = table_view.attempt
        self.narrator = Narrator(language, table_view.names, table_view.command_ships)


@node
class ShipRef:
    """Names a ship in an event. The ship may have changed since, or be gone."""

    def __init__(self, number: int, reader: _Reader) -> None:
        self._number = number
        self._reader = reader

    @property
    def id(self) -> ID:
        """The id that it has as a `Ship`: in the live game, or in the event's `Moment`."""
        return ids.ship(self._reader.scope, self._number)

    @property
    def live_id(self) -> ID:
        """The id that it has outside any `Moment`."""
        return ids.live_ship(self._reader.scope, self._number)

    @property
    def name(self) -> str:
        """In the caller's language."""
        return names.ship_name(self._number, self._reader.language)


@interface
class Event:
    """Something that happened. Its types carry the facts as fields."""

    def __init__(self, entry: Entry, reader: _Reader) -> None:
        self._entry = entry
        self._reader = reader

    @property
    def cursor(self) -> str:
        """Pass it as `after` to go on from here."""
        return str(self._entry.cursor)

    @property
    def text(self) -> str:
        """What happened, in the caller's language."""
        event = self._entry.event
        return self._reader.narrator.event(event, retold(event, self._reader.attempt))

    @property
    def minor(self) -> bool:
        """Whether it is bookkeeping, which a log for people can leave out."""
        return is_minor(self._entry.event)


Convert = Callable[[Any, _Reader], object]


def _card(number: int, reader: _Reader) -> ActionCard:
    return action_card(number, reader.language)


def _cards(numbers: Iterable[int], reader: _Reader) -> list[ActionCard]:
    return action_cards(numbers, reader.language)


def _ships(numbers: Iterable[int], reader: _Reader) -> list[ShipRef]:
    return [ShipRef(number, reader) for number in numbers]


def _spares(spares: Iterable[Spare], reader: _Reader) -> list[ShipRef]:
    return _ships((spare.ship for spare in spares), reader)


def _options(options: Options, reader: _Reader) -> TableOptions:
    return TableOptions(options)


def _field_names(stored: Iterable[str], reader: _Reader) -> list[str]:
    return [to_camel_case(name) for name in stored]


# A fact has one type in all the events that have it. GraphQL would otherwise refuse a query
# that asks two kinds of event for it.
_FACTS: dict[str, tuple[object, str, Convert | None]] = {
    "ability": (Ability, "The command ship whose ability it is.", None),
    "absence": (Absence, "Why the player is away.", None),
    "against": (ActionCard, "The card that is answered.", _card),
    "allowed_by": (str, "The name of the player who consented.", None),
    "arrival": (Arrival, "Why the ship is placed.", None),
    "attack_order": (list[int], "As in `Game.attackOrder`.", None),
    "author": (int, "The player, as in `Seat.author`.", None),
    "bot": (BotLevel | None, "The bot's level; null for a player.", None),
    "by_seat": (int | None, "Who caused it; null if it follows from conceding.", None),
    "card": (ActionCard, "The card concerned.", _card),
    "cards": (list[ActionCard] | None, "The cards; null if the caller may not see them.", _cards),
    "changed": (list[str], "The fields of `options` that changed.", _field_names),
    "command_ships": (list[ShipRef], "One for each seat, in seat order.", _ships),
    "count": (int, "How many there are.", None),
    "damage": (int, "The damage that the card stands for.", None),
    "deck": (Deck, "Which pile it is.", None),
    "discarded": (list[ShipRef], "The ships that were not chosen.", _ships),
    "even_deal": (bool, "Whether the deal was even, so that any seat could be drawn.", None),
    "flies_home": (bool, "Whether it is a squadron that returns when the turn ends.", None),
    "from_zone": (Zone, "Where the ship was.", None),
    "hull": (int, "The total hull of the starting fleet.", None),
    "lasting": (bool, "False for a squadron's damage, which ends with the turn.", None),
    "message": (str, "What was said; empty if the speaker is muted or has been forgotten.", None),
    "moves": (int, "How many: the seat's last events of the game that still stood.", None),
    "name": (str, "The name of the player or the bot.", None),
    "noise": (
        str | None,
        'The shooting noise; null if none was made or if muted, and "…" if it was deleted.',
        None,
    ),
    "options": (TableOptions | None, "The new options; null in old logs.", _options),
    "old_name": (str, "What the player was called before.", None),
    "owner": (int, "The seat whose fleet it is.", None),
    "phase": (Phase, "The phase that begins.", None),
    "points": (int, "The hull of the ship that was destroyed.", None),
    "recording": (ID, "Pass it to `Query.recording`. Empty if the seat is muted.", None),
    "removed": (bool, "Whether the host removed the seat.", None),
    "repairs": (ActionCard | None, "The Blast that a Spacedock is to remove.", _card),
    "roll": (int | None, "Which use of chance this was, for checking it; null if none.", None),
    "round": (int, "The round, from 1.", None),
    "score": (int, "The seat's points so far.", None),
    "seat": (int, "The seat that acts, or that the event is about.", None),
    "seed": (str, "The secret that all chance came from.", None),
    "seed_hash": (str, "SHA-256 of the seed, in hexadecimal.", None),
    "ship": (ShipRef | None, "The seat's ship concerned; null if none, or secret.", ShipRef),
    "ships": (list[ShipRef] | None, "The ships; null if the caller may not see them.", _ships),
    "size": (int, "How many cards were shuffled.", None),
    "spares": (list[ShipRef], "One for each seat, in seat order.", _spares),
    "stacked": (bool, "Whether the top of a deck was arranged by hand, as for a lesson.", None),
    "table_id": (ID, "The new table.", None),
    "takers": (list[int], "The seats that get their spare command ship.", None),
    "target": (ShipRef | None, "The ship that is aimed at, if any.", ShipRef),
    "target_seat": (int | None, "The seat that is aimed at, if any.", None),
    "tied": (
        list[int],
        "The seats among which the lot is drawn, if they are several.",
        None,
    ),
    "uses_left": (int | None, "Null for an ability without limit.", None),
    "wanting": (list[int], "The seats that chose their spare command ship.", None),
    "winner": (int, "As in `Game.winner`.", None),
    "zone": (Zone | None, "Where the ship goes; null if the caller may not see it.", None),
}
# A pile's order is never shown. The rest is in `CommandShip`, `Catalogue` and `Game.placings`.
_LEFT_OUT = ("order", "commanders", "decks", "outcome")


def _fact(name: str) -> property:
    kind, description, convert = _FACTS[name]

    def get(self: Event) -> object:
        value = getattr(self._entry.event, name)
        return value if convert is None or value is None else convert(value, self._reader)

    get.__annotations__["return"], get.__doc__ = kind, description
    return property(get)


def _type_for(stored: Any) -> type[Event]:
    facts = {name: _fact(name) for name in stored.__struct_fields__ if name not in _LEFT_OUT}
    namespace = {**facts, "__doc__": stored.__doc__, "__module__": __name__}
    return node(type(stored.__name__, (Event,), namespace))


EVENT_TYPES = {stored: _type_for(stored) for stored in get_args(LogEvent)}


def events_of(
    table_view: TableView, entries: Iterable[Entry], language: str, scope: str = ""
) -> list[Event]:
    reader = _Reader(table_view, language, scope)
    return [EVENT_TYPES[type(entry.event)](entry, reader) for entry in entries]
