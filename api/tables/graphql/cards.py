"""The printed cards."""

from collections.abc import Iterable
from functools import cache

from strawberry import ID

from api.tables.narration import names
from api.web.graphql.declare import Localised, Node, field, given, node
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
    id: ID = given("Tells the card from its twins.")
    name: str = given("In the caller's language.")
    text: str = given("What the card does, in the caller's language.")
    damage: int | None = given("The printed damage of a Blast or a squadron.")

    def __init__(self, number: int, language: str) -> None:
        self.cache_key = number, language
        self.source = CARDS[number]
        self.id = ID(f"c{number}")
        self.name = names.card_name(number, language)
        self.text = names.card_text(number, language)
        self.damage = self.source.damage or None


@cache
def action_card(number: int, language: str) -> ActionCard:
    return ActionCard(number, language)


def action_cards(numbers: Iterable[int], language: str) -> list[ActionCard]:
    return [action_card(number, language) for number in numbers]


@node
class ShipCard(Localised[cards.ShipCard]):
    """A fleet ship as it is printed."""

    ship_class: ShipClass = field("Its class.")
    hull: int = field("The damage that destroys it.")
    speed: int = field("How many zones it can move in a turn.")
    turrets: list[Turret] = field("The Blasts that it can fire.")
    name: str = field(
        "In the caller's language. No two ships have the same.", "id", localise=names.ship_name
    )
    text: str = field(
        "What a carrier or a minesweeper can do besides; empty for other ships.",
        "id",
        localise=names.ship_text,
    )


@node
class CommandCard(Localised[Commander]):
    """A command ship as it is printed."""

    ability: Ability = field("Which one it is.")
    hull: int = field("The damage that destroys it.")
    uses: int | None = field("How often the ability can be used in a game; null if without limit.")
    name: str = field("In the caller's language.", "ability", localise=names.term)

    @property
    def text(self) -> str:
        """Its ability, in the caller's language."""
        return names.ability_text(self.source, self.language)


@node
class Catalogue(Localised[Rules]):
    """Every card in the box."""

    @property
    def action_cards(self) -> list[ActionCard]:
        """The action deck, one entry for each physical card."""
        return action_cards(range(len(CARDS)), self.language)

    @property
    def fleet_ships(self) -> list[ShipCard]:
        """The ship deck."""
        return [ShipCard(ship, self.language) for ship in SHIPS.values()]

    @property
    def command_ships(self) -> list[CommandCard]:
        """The command ships, with the figures of the chosen card set or format."""
        return [CommandCard(each, self.language) for each in commanders_for(self.source).values()]
