"""Ships in play, and their fleets."""

from functools import cached_property
from typing import Any

from strawberry import ID

from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card, action_cards
from api.tables.narration import names
from api.web.graphql.declare import Localised, field, given, interface, node
from api.web.graphql.executor import Cacheable
from engine import pieces
from engine.cards import SHIPS
from engine.terms import Ability, ShipClass, Turret, Zone
from engine.view import FleetView


@node
class Hit(Localised[pieces.Hit]):
    """A Blast that lies under a ship."""

    damage: int = field("The damage that it did.")
    card: ActionCard = field("The Blast, or a Ramming Speed.", localise=action_card)


@node
class Hazard(Localised[pieces.Hazard]):
    """A Minefield or Asteroids that lies on a fleet."""

    played_by: int = field("It goes when this seat's next turn begins.")
    card: ActionCard = field("Which hazard it is.", localise=action_card)


@interface
class Ship(Localised[pieces.Ship]):
    """A command ship or a fleet ship."""

    hull: int = field("The damage that destroys it.")
    name: str = field("In the caller's language.", "id", localise=names.ship_name)

    def __init__(self, ship: pieces.Ship, scope: str, language: str) -> None:
        self.source = ship
        self._scope = scope
        self.language = language

    @property
    def id(self) -> ID:
        """The same for the whole game. In a replay's `Moment`, it is that moment's own."""
        return ids.ship(self._scope, self.source.id)

    @property
    def live_id(self) -> ID:
        """The `id` that it has outside any `Moment`, to follow it from one to the next."""
        return ids.live_ship(self._scope, self.source.id)

    @property
    def damage(self) -> int:
        """Its hits, and what squadrons have done to it in this turn."""
        return self.source.damage

    @property
    def hits(self) -> list[Hit]:
        """The Blasts under it, oldest first."""
        return [Hit(hit, self.language) for hit in self.source.hits]


@node
class CommandShip(Ship):
    """The heart of a fleet. Losing it puts its player out, unless the game is for points."""

    ability: Ability = given("Which command ship it is.")
    uses_left: int | None = given("Null for an ability without limit.")

    def __init__(self, fleet: FleetView, scope: str, language: str) -> None:
        super().__init__(fleet.command_ship, scope, language)
        self._fleet = fleet
        self.ability, self.uses_left = fleet.commander.ability, fleet.uses_left

    @property
    def damage(self) -> int:
        """Its hits and this turn's squadrons; its whole hull once it is destroyed."""
        return self.source.hull if self.destroyed else self.source.damage

    @property
    def destroyed(self) -> bool:
        """True once its player is out, or while its fleet is `wrecked`. It then has no hits."""
        return self._fleet.eliminated or self._fleet.wrecked

    @property
    def ability_text(self) -> str:
        """What its ability does, in the caller's language."""
        return names.ability_text(self._fleet.commander, self.language)


def _printed(description: str, attribute: str) -> Any:
    """A field that is read from the ship's card."""
    return field(description, "id", wrap=lambda ship: getattr(SHIPS[ship], attribute))


@node
class FleetShip(Ship, Cacheable):
    """A ship that fires, manoeuvres and shields its command ship."""

    ship_class: ShipClass = _printed("Its class.", "ship_class")
    speed: int = _printed("How many zones it can move in a turn.", "speed")
    turrets: list[Turret] = _printed("The Blasts that it can fire.", "turrets")
    zone: Zone | None = field("Null while the ship is in no fleet.")
    has_fired: bool = field("Whether it has fired, rammed or swept in this turn.", "fired")

    def __init__(self, ship: pieces.Ship, scope: str, language: str) -> None:
        super().__init__(ship, scope, language)
        self.cache_key = ship, scope, language


@node
class Fleet(Localised[FleetView], Cacheable):
    """All that one seat has on the table."""

    seat: int = field("The number of its seat.")
    eliminated: bool = field("Whether its player is out.")
    wrecked: bool = field(
        "In a game for points: it has lost its command ship, and comes back on its next turn."
    )
    score: int = field("Its points; always 0 unless the game is for points.")
    team: int | None = given("0 for even seats and 1 for odd ones; null in a game without teams.")
    hand_size: int = field("How many action cards its player holds.")
    squadrons_out: list[ActionCard] = field(
        "Squadron cards that return to the hand at the end of this turn.", localise=action_cards
    )

    def __init__(self, fleet: FleetView, team: int | None, scope: str, language: str) -> None:
        self.cache_key = fleet, team, scope, language
        self.team = team
        self.source = fleet
        self._scope = scope
        self.language = language

    @property
    def id(self) -> ID:
        """The same for the whole game. In a replay's `Moment`, it is that moment's own."""
        return ids.within(self._scope, f"fleet{self.source.seat}")

    @cached_property
    def command_ship(self) -> CommandShip:
        """Face up from the start."""
        return CommandShip(self.source, self._scope, self.language)

    @cached_property
    def spare(self) -> CommandShip | None:
        """The command ship that it may take in place of its own, until everyone has chosen."""
        if self.source.spare is None:
            return None
        return CommandShip(self.source.under_spare(), self._scope, self.language)

    @cached_property
    def ships(self) -> list[FleetShip]:
        """Empty for other players' fleets until setup is over."""
        return [FleetShip(ship, self._scope, self.language) for ship in self.source.ships]

    @property
    def hazards(self) -> list[Hazard]:
        """The Minefields and Asteroids that lie on it."""
        return [Hazard(hazard, self.language) for hazard in self.source.hazards]
