"""A game as one reader sees it."""

from typing import Annotated

from strawberry import ID, UNSET

from api import throttle
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card, action_cards
from api.tables.graphql.decisions import Decision, Forecast
from api.tables.graphql.game_context import GameContext, InGame
from api.tables.graphql.orders import Orders
from api.tables.graphql.ships import Fleet, FleetShip, Ship
from api.tables.views.table import TableView
from api.web.graphql.context import Info
from api.web.graphql.declare import about, field, node, resolver
from engine import bot_view, forecast
from engine.events import Event
from engine.highlights.race import leader_of
from engine.pieces import Played
from engine.terms import Phase, Termination
from engine.view import View

# Counted in the values that could be sent in that time.
_BOT_VIEW_COST = 100


@node
class PlayedCard(InGame[Played]):
    """A card on the stack, which waits for answers."""

    seat: int = field("Who played it.")
    target_seat: int | None = field(
        "The fleet that it is aimed at; for an answer, the seat whose card it answers."
    )
    card: ActionCard = field("The card.", localise=action_card)
    target: Ship | None = field(
        "The ship that the card is aimed at; answers have none.", via=InGame.any_ship
    )

    @property
    def forecast(self) -> Forecast | None:
        """Null for a card that does no damage."""
        expected = forecast.forecast(self._game_context.view, self.source)
        return Forecast(expected) if expected else None


@node
class Game(InGame[View]):
    """The cards on the table, as far as the caller may see them."""

    round: int = field("Counts from 1; it is 0 during setup.")
    last_round: int | None = field(
        "The round after which a game for points ends; null in any other game.", "rules.rounds"
    )
    truce: bool = field("Whether a truce protects the command ships in this round.", "in_truce")
    phase: Phase = field(
        "The phase of the active seat's turn. It is SETUP again while a fleet comes back."
    )
    active_seat: int | None = field(
        "Whose turn it is; null during setup and after the game. While everyone prepares at once, "
        "it is the caller's seat until that is ready, and otherwise null."
    )
    preparing: list[int] = field(
        "The seats that are still preparing in secret, or choosing their command ship."
    )
    attack_order: list[int] = field(
        "With `preparation: TOGETHER`, all seats in the order of this round's attacks. A fleet "
        "that is out or wrecked is passed over. Empty otherwise, and during setup.",
        "order",
    )
    winner: int | None = field(
        "Set once the game is over. Of a team, it is who scored most or struck last."
    )
    action_deck_size: int = field("How many action cards are left to draw before a shuffle.")
    ship_deck_size: int = field("How many fleet ships are left to draw before a shuffle.")
    hand: list[ActionCard] | None = field(
        "The caller's hand; null for a spectator.", localise=action_cards
    )
    action_discards: list[ActionCard] = field(
        "The action discard pile, oldest first.", localise=action_cards
    )

    def __init__(self, game_context: GameContext, live: TableView | None) -> None:
        super().__init__(game_context.view, game_context)
        self._live = live

    @property
    def id(self) -> ID:
        """One for the live game, and one for each `Moment` of its replay."""
        return ids.within(self._game_context.scope, "game")

    @property
    def leader(self) -> list[int] | None:
        """The seat, or a team's seats, with the most points. Null while the best are level."""
        side = leader_of(self.source)
        return list(side) if side else None

    @property
    def placings(self) -> list[list[int]] | None:
        """The places from first to last, each with its seats; null until the game is over."""
        outcome = self.source.outcome
        return [list(place) for place in outcome.placings] if outcome else None

    @property
    def termination(self) -> Termination | None:
        """Why the game ended; null until it has."""
        return self.source.outcome.termination if self.source.outcome else None

    @property
    def fleets(self) -> list[Fleet]:
        """One for each seat, in seat order."""
        return self._game_context.fleets

    @property
    def decision(self) -> Decision | None:
        """What the caller must decide now, if anything."""
        if self._live and (decision := self._live.decision):
            return Decision(decision, self._live.deadline, self._game_context)
        return None

    @property
    def orders(self) -> Orders | None:
        """Null unless the caller has a fleet and an attack to come. It is private."""
        orders = self._live.orders if self._live else None
        return Orders(orders, self._game_context) if orders else None

    @property
    def stack(self) -> list[PlayedCard]:
        """Played cards that still wait for answers, oldest first."""
        return [PlayedCard(played, self._game_context) for played in self.source.stack]

    @property
    def ship_discards(self) -> list[FleetShip]:
        """The ship discard pile, oldest first. Empty until setup is over."""
        return [self.fleet_ship(ship) for ship in self.source.ship_discards]

    @resolver
    async def bot_view(
        self,
        info: Info,
        format: Annotated[int, about("The document's format. There is only 1.")] = 1,
        after: Annotated[str | None, about("The `cursor` of the last such document.")] = UNSET,
    ) -> str | None:
        """The caller's view, decision and events as one JSON document, in the simulator's terms.

        Its moves are in the order of `decision.moves`. Null in a replay's `Moment`.
        """
        if format != bot_view.FORMAT:
            message = N_("This server does not know format %(format)s of a bot's view.")
            raise Refused(RefusalCode.INVALID_INPUT, message, format=format)
        if (live := self._live) is None:
            return None
        cursor = ids.cursor(after or "0")
        lost = not await live.continues(cursor)
        start = 0 if lost else cursor.position
        info.spend(_BOT_VIEW_COST + (live.cursor - start) // 3)
        events = [
            entry.event for entry in await live.events(start) if isinstance(entry.event, Event)
        ]
        await throttle.take_turn()
        return bot_view.write(
            bot_view.BotView(format, self.source, live.decision, events, str(live.end), lost)
        )
