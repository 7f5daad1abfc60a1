"""What a player must decide, and the moves that they can choose from."""

from datetime import datetime

import strawberry
from strawberry import ID

from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_card, action_cards
from api.tables.graphql.game_context import GameContext, InGame
from api.tables.graphql.ships import FleetShip, Ship
from api.tables.narration.why_not import why_not
from api.web.graphql.declare import Node, field, given, node, required
from engine import forecast, moves
from engine.moves import DecisionKind, MoveKind
from engine.terms import Zone
from engine.view import View


@node
class Forecast(Node[forecast.Forecast]):
    """What an attack does if nobody cancels it."""

    damage: int = field("The damage that the target takes.")
    destroys: bool = field("Whether that destroys it.")


@node
class Move(InGame[moves.Move]):
    """One complete legal move. Every legal move is listed, so a client needs no rules."""

    kind: MoveKind = field("What the move does.")
    zone: Zone | None = field("Where the ship goes, or the zone of the attack.")
    seat: int | None = field(
        "The fleet that a hazard, a sweep or a theft is aimed at, or that the target is in."
    )
    card: ActionCard | None = field(
        "The card that is played, discarded or taken.", localise=action_card
    )
    cards: list[ActionCard] = field(
        "The cards paid, or the Blast or hazard that is removed or moved.", localise=action_cards
    )
    ship: FleetShip | None = field(
        "The ship that fires, rams, sweeps, moves, is placed or is repaired.", via=InGame.fleet_ship
    )
    target: Ship | None = field(
        "The opponent's ship that the move is aimed at.", via=InGame.any_ship
    )

    def __init__(
        self,
        move: moves.Move,
        decision: moves.Decision,
        game_context: GameContext,
        view: View | None = None,
    ) -> None:
        """`view` is the position that the move is legal in, if that is still to come."""
        super().__init__(move, game_context)
        self._view = view or game_context.view
        self._decision = decision

    @property
    def id(self) -> ID:
        """Pass it to `play`, or to `giveOrder` if it is one of `Orders.moves`."""
        return ids.within(
            ids.within(self._game_context.table_id, self._decision.key), self.source.key
        )

    @property
    def label(self) -> str:
        """The whole move in words, in the caller's language."""
        return self._game_context.narrator.move(self._view, self._decision, self.source)

    @property
    def forecast(self) -> Forecast | None:
        """Null for a move that does no damage."""
        expected = forecast.forecast(self._view, self.source)
        return Forecast(expected) if expected else None


@strawberry.type(description="A card in the hand that no move of the decision uses.")
class BlockedCard:
    card: ActionCard = required("The card.")
    reason: str = required("Why it cannot be played now, in the caller's language.")


@node
class Decision(InGame[moves.Decision]):
    """What the caller must choose now."""

    kind: DecisionKind = field("What it is about.")
    deadline: datetime | None = given(
        "When the caller's time runs out; null if no clock is running."
    )

    def __init__(
        self, decision: moves.Decision, deadline: int | None, game_context: GameContext
    ) -> None:
        super().__init__(decision, game_context)
        self.deadline = ids.moment(deadline) if deadline else None

    @property
    def id(self) -> ID:
        """Changes with each move of this seat and with the stack; not as others pass or deploy."""
        return ids.within(self._game_context.table_id, self.source.key)

    @property
    def prompt(self) -> str:
        """The question in words, in the caller's language."""
        return self._game_context.narrator.prompt(self._game_context.view, self.source)

    @property
    def moves(self) -> list[Move]:
        """Every legal move. Never empty."""
        return [Move(move, self.source, self._game_context) for move in self.source.moves]

    @property
    def blocked_cards(self) -> list[BlockedCard]:
        """The rest of the hand, each card with the reason."""
        view = self._game_context.view
        return [
            BlockedCard(card=action_card(card, self.language), reason=reason)
            for card in view.hand or ()
            if (reason := why_not(view, self.source, card, self.language))
        ]


@strawberry.type(description="What the Captain bot would do.")
class Hint:
    move: Move = required("One of the decision's moves.")
    reason: str = required("Why, in one line and in the caller's language.")
