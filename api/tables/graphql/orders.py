"""The attacks that the caller has lined up, and those that they could add."""

from strawberry import ID

from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card
from api.tables.graphql.decisions import Move
from api.tables.graphql.enums import declare_enum
from api.tables.graphql.game_context import GameContext, InGame
from api.tables.graphql.ships import FleetShip, Ship
from api.tables.model.order_list import OrdersStop
from api.tables.narration.orders import order_label
from api.tables.views.orders import OrdersView, OrderView
from api.web.graphql import declare
from api.web.graphql.declare import field, node
from engine.moves import MoveKind

declare_enum(
    OrdersStop,
    "Why orders have stopped, so that their player is asked.",
    {
        "IMPOSSIBLE": "The next order was no longer legal.",
        "CHOICE": "A Blast hit, and a Direct Hit or an Effect could follow it.",
    },
)


@node
class Order(InGame[OrderView]):
    """A move that the server will make for the caller."""

    id: ID = declare.given("That of the move that it was given with.")
    kind: MoveKind = field("What the move does.", "move.kind")
    seat: int | None = field(
        "The fleet that it is aimed at, or that the target is in.", "move.seat"
    )
    noise: str | None = field("The shooting noise that it will be played with.")
    possible: bool = field("False if, as things stand, the list would stop here.")
    card: ActionCard | None = field("The card that is played.", "move.card", localise=action_card)
    ship: FleetShip | None = field(
        "The ship that fires, rams, sweeps or is repaired.", "move.ship", via=InGame.fleet_ship
    )
    target: Ship | None = field(
        "The opponent's ship that it is aimed at; null once that has left the game.",
        "move.target",
        via=InGame.any_ship,
    )

    def __init__(self, order: OrderView, orders_id: ID, game_context: GameContext) -> None:
        super().__init__(order, game_context)
        self.id = ids.within(orders_id, order.move.key)

    @property
    def label(self) -> str:
        """The order in words, in the caller's language."""
        context = self._game_context
        assert context.view.seat is not None
        return order_label(context.narrator, context.view.seat, self.source.move)


@node
class Orders(InGame[OrdersView]):
    """The caller's secret orders for their next attack. The server plays one every 2 seconds."""

    id: ID = declare.given("Each attack has its own.")
    running: bool = field("Whether they are being played. The caller then has no `decision`.")
    stopped: OrdersStop | None = field(
        "Set when the caller is asked instead. They can `play`, and can call `resumeOrders`."
    )

    def __init__(self, orders: OrdersView, game_context: GameContext) -> None:
        super().__init__(orders, game_context)
        self.id = ids.within(game_context.table_id, orders.key)

    @property
    def given(self) -> list[Order]:
        """Those that are still to be played, in order."""
        return [Order(order, self.id, self._game_context) for order in self.source.given]

    @property
    def moves(self) -> list[Move]:
        """What `giveOrder` takes: every move that would be legal if all earlier orders hit."""
        decision, view = self.source.decision, self.source.plan.view
        return [Move(move, decision, self._game_context, view) for move in decision.moves]
