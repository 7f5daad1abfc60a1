"""The printed cards."""

from collections.abc import Iterable
from functools import cache, cached_property

from strawberry import ID

from api.tables.graphql import ids
from api.tables.narration import names
from api.web.graphql.declare import Node, field, node
from api.web.graphql.executor import Cacheable
from engine import cards
from engine.cards import CARDS, SHIPS, Commander, commanders_for
from engine.options import Rules
from engine.terms import Ability, CardKind, Resource, ShipClass, Turret


@node
class ActionCard(Node[cards.ActionCard], Cacheable):
    """One physical action card. It keeps its id for the whole game, and in every game."""

    kind: CardKind = field("What the card is.")
    resources: list[Resource] = field("The symbols that it pays with.")
    turret: Turret | None = field("The turret that a Blast needs.")

    def __init__(self, number: int, language: str) -> None:
        self.cache_key = number, language
        self.source = CARDS[number]
        self._language = language

    @cached_property
    def id(self) -> ID:
        """Tells the card from its twins."""
        return ids.card(self.source.id)

    @cached_property
    def name(self) -> str:
        """In the caller's language."""
        return names.card_name(self.source.id, self._language)

    @cached_property
    def text(self) -> str:
        """What the card does, in the caller's language."""
        return names.card_text(self.source.id, self._language)

    @cached_property
    def damage(self) -> int | None:
        """The printed damage of a Blast or a squadron."""
        return self.source.damage or None


@cache
def action_card(number: int, language: str) -> ActionCard:
    return ActionCard(number, language)


def action_cards(numbers: Iterable[int], language: str) -> list[ActionCard]:
    return [action_card(number, language) for number in numbers]


@node
class ShipCard(Node[cards.ShipCard]):
    """A fleet ship as it is printed."""

    ship_class: ShipClass = field("Its class.")
    hull: int = field("The damage that destroys it.")
    speed: int = field("How many zones it can move in a turn.")
    turrets: list[Turret] = field("The Blasts that it can fire.")

    def __init__(self, number: int, language: str) -> None:
        self.source = SHIPS[number]
        self._language = language

    @property
    def name(self) -> str:
        """In the caller's language. No two ships have the same."""
        return names.ship_name(self.source.id, self._language)

    @property
    def text(self) -> str:
        """What a carrier or a minesweeper can do besides; empty for other ships."""
        return names.ship_text(self.source.id, self._language)


@node
class CommandCard(Node[Commander]):
    """A command ship as it is printed."""

    ability: Ability = field("Which one it is.")
    hull: int = field("The damage that destroys it.")
    uses: int | None = field("How often the ability can be used in a game; null if without limit.")

    def __init__(self, commander: Commander, language: str) -> None:
        self.source = commander
        self._language = language

    @property
    def name(self) -> str:
        """In the caller's language."""
        return names.term(self.source.ability, self._language)

    @property
    def text(self) -> str:
        """Its ability, in the caller's language."""
        return names.ability_text(self.source, self._language)


@node
class Catalogue:
    """Every card in the box."""

    def __init__(self, rules: Rules, language: str) -> None:
        self._rules = rules
        self._language = language

    @property
    def action_cards(self) -> list[ActionCard]:
        """The action deck, one entry for each physical card."""
        return action_cards(range(len(CARDS)), self._language)

    @property
    def fleet_ships(self) -> list[ShipCard]:
        """The ship deck."""
        return [ShipCard(ship, self._language) for ship in SHIPS]

    @property
    def command_ships(self) -> list[CommandCard]:
        """The command ships, with the figures of the chosen card set or format."""
        return [CommandCard(each, self._language) for each in commanders_for(self._rules).values()]
