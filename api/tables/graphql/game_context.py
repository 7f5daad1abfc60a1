"""What the nodes of one game need in order to describe it to one reader."""

from functools import cached_property

from api.tables.graphql.ships import Fleet, FleetShip, Ship
from api.tables.narration.narrator import Narrator
from api.tables.views.table import TableView
from api.web.graphql.declare import Localised, S
from engine import pieces
from engine.cards import SHIPS
from engine.view import View


class GameContext:
    def __init__(self, table_view: TableView, view: View, scope: str = "") -> None:
        self.table_id = table_view.id
        self.scope = scope or table_view.id
        self.view = view
        self.language = table_view.language
        self.narrator = Narrator(self.language, table_view.names, table_view.command_ships)

    @cached_property
    def fleets(self) -> list[Fleet]:
        team_of = self.view.variant.team_of
        return [
            Fleet(fleet, team_of(fleet.seat), self.scope, self.language)
            for fleet in self.view.fleets
        ]

    @cached_property
    def in_play(self) -> dict[int, Ship]:
        ships = (ship for fleet in self.fleets for ship in (fleet.command_ship, *fleet.ships))
        return {ship.source.id: ship for ship in ships}


class InGame(Localised[S]):
    """A node that names other pieces of its game."""

    def __init__(self, source: S, game_context: GameContext) -> None:
        self.source = source
        self.language = game_context.language
        self._game_context = game_context

    def fleet_ship(self, number: int) -> FleetShip:
        """One in play, or else one that is drawn or discarded."""
        found, scope = self._game_context.in_play.get(number), self._game_context.scope
        if isinstance(found, FleetShip):
            return found
        return FleetShip(pieces.Ship(number, SHIPS[number].hull), scope, self.language)

    def any_ship(self, number: int) -> Ship | None:
        spares = (fleet.spare for fleet in self._game_context.fleets)
        return self._game_context.in_play.get(number) or next(
            (spare for spare in spares if spare and spare.source.id == number), None
        )
