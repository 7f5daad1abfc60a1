"""One GraphQL type for each kind of stored event, with its name and its description."""

from collections.abc import Iterable
from typing import Any, get_args

from strawberry import ID
from strawberry.utils.str_converters import to_camel_case

from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card, action_cards
from api.tables.graphql.options import TableOptions
from api.tables.model.cursors import Entry
from api.tables.model.events import Absence, LogEvent
from api.tables.narration import names
from api.tables.narration.narrator import Narrator, is_minor, retold
from api.tables.views.table import TableView
from api.web.graphql.declare import Localised, field, interface, node
from engine.pieces import Spare
from engine.terms import Ability, Arrival, BotLevel, Deck, Phase, Zone


class _Reader:
    def __init__(self, table_view: TableView, scope: str) -> None:
        self.scope = scope or table_view.id
        self.language = table_view.language
        self.attempt = table_view.attempt
        self.narrator = Narrator(self.language, table_view.names, table_view.command_ships)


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
class Event(Localised[LogEvent]):
    """Something that happened. Its types carry the facts as fields."""

    def __init__(self, entry: Entry, reader: _Reader) -> None:
        self._cursor, self.source = entry
        self.language = reader.language
        self._reader = reader

    @property
    def cursor(self) -> str:
        """Pass it as `after` to go on from here."""
        return str(self._cursor)

    @property
    def text(self) -> str:
        """What happened, in the caller's language."""
        return self._reader.narrator.event(self.source, retold(self.source, self._reader.attempt))

    @property
    def minor(self) -> bool:
        """Whether it is bookkeeping, which a log for people can leave out."""
        return is_minor(self.source)

    def ship_ref(self, number: int) -> ShipRef:
        return ShipRef(number, self._reader)

    def ship_refs(self, numbers: Iterable[int]) -> list[ShipRef]:
        return [ShipRef(number, self._reader) for number in numbers]

    def spare_refs(self, spares: Iterable[Spare]) -> list[ShipRef]:
        return self.ship_refs(spare.ship for spare in spares)


class _Facts:
    """The fields that the types of event choose from.

    A fact has one type in all the events that have it. GraphQL would otherwise refuse a query that
    asks two kinds of event for it.
    """

    ability: Ability = field("The command ship whose ability it is.")
    absence: Absence = field("Why the player is away.")
    against: ActionCard = field("The card that is answered.", localise=action_card)
    allowed_by: str = field("The name of the player who consented.")
    arrival: Arrival = field("Why the ship is placed.")
    attack_order: list[int] = field("As in `Game.attackOrder`.")
    author: int = field("The player, as in `Seat.author`.")
    bot: BotLevel | None = field("The bot's level; null for a player.")
    by_seat: int | None = field("Who caused it; null if it follows from conceding.")
    card: ActionCard = field("The card concerned.", localise=action_card)
    cards: list[ActionCard] | None = field(
        "The cards; null if the caller may not see them.", localise=action_cards
    )
    changed: list[str] = field("The fields of `options` that changed.", each=to_camel_case)
    command_ships: list[ShipRef] = field("One for each seat, in seat order.", via=Event.ship_refs)
    count: int = field("How many there are.")
    damage: int = field("The damage that the card stands for.")
    deck: Deck = field("Which pile it is.")
    discarded: list[ShipRef] = field("The ships that were not chosen.", via=Event.ship_refs)
    even_deal: bool = field("Whether the deal was even, so that any seat could be drawn.")
    flies_home: bool = field("Whether it is a squadron that returns when the turn ends.")
    from_zone: Zone = field("Where the ship was.")
    hull: int = field("The total hull of the starting fleet.")
    lasting: bool = field("False for a squadron's damage, which ends with the turn.")
    message: str = field("What was said; empty if the speaker is muted or has been forgotten.")
    moves: int = field("How many: the seat's last events of the game that still stood.")
    name: str = field("The name of the player or the bot.")
    noise: str | None = field(
        'The shooting noise; null if none was made or if muted, and "…" if it was deleted.'
    )
    options: TableOptions | None = field("The new options; null in old logs.", wrap=TableOptions)
    old_name: str = field("What the player was called before.")
    owner: int = field("The seat whose fleet it is.")
    phase: Phase = field("The phase that begins.")
    points: int = field("The hull of the ship that was destroyed.")
    recording: ID = field("Pass it to `Query.recording`. Empty if the seat is muted.")
    removed: bool = field("Whether the host removed the seat.")
    repairs: ActionCard | None = field(
        "The Blast that a Spacedock is to remove.", localise=action_card
    )
    roll: int | None = field("Which use of chance this was, for checking it; null if none.")
    round: int = field("The round, from 1.")
    score: int = field("The seat's points so far.")
    seat: int = field("The seat that acts, or that the event is about.")
    seed: str = field("The secret that all chance came from.")
    seed_hash: str = field("SHA-256 of the seed, in hexadecimal.")
    ship: ShipRef | None = field(
        "The seat's ship concerned; null if none, or secret.", via=Event.ship_ref
    )
    ships: list[ShipRef] | None = field(
        "The ships; null if the caller may not see them.", via=Event.ship_refs
    )
    size: int = field("How many cards were shuffled.")
    spares: list[ShipRef] = field("One for each seat, in seat order.", via=Event.spare_refs)
    stacked: bool = field("Whether the top of a deck was arranged by hand, as for a lesson.")
    table_id: ID = field("The new table.")
    takers: list[int] = field("The seats that get their spare command ship.")
    target: ShipRef | None = field("The ship that is aimed at, if any.", via=Event.ship_ref)
    target_seat: int | None = field("The seat that is aimed at, if any.")
    tied: list[int] = field("The seats among which the lot is drawn, if they are several.")
    uses_left: int | None = field("Null for an ability without limit.")
    wanting: list[int] = field("The seats that chose their spare command ship.")
    winner: int = field("As in `Game.winner`.")
    zone: Zone | None = field("Where the ship goes; null if the caller may not see it.")


# A pile's order is never shown. The rest is in `CommandShip`, `Catalogue` and `Game.placings`.
_LEFT_OUT = ("order", "commanders", "decks", "outcome")


def _type_for(stored: Any) -> type[Event]:
    facts = {name: vars(_Facts)[name] for name in stored.__struct_fields__ if name not in _LEFT_OUT}
    namespace = {**facts, "__doc__": stored.__doc__, "__module__": __name__}
    namespace["__annotations__"] = _Facts.__annotations__
    return node(type(stored.__name__, (Event,), namespace))


EVENT_TYPES = {stored: _type_for(stored) for stored in get_args(LogEvent)}


def events_of(table_view: TableView, entries: Iterable[Entry], scope: str = "") -> list[Event]:
    reader = _Reader(table_view, scope)
    return [EVENT_TYPES[type(entry.event)](entry, reader) for entry in entries]
