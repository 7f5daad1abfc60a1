"""What a table says of its people beyond their seats: requests, removals, a pause and the score."""

from datetime import datetime

from strawberry import ID

from api.tables.graphql import ids
from api.tables.model.table import Pause as StoredPause
from api.tables.views.seats import EveningView, RemovalView, RequestView, StandingView
from api.web.graphql.declare import Node, field, given, node
from engine.terms import BotLevel


@node
class RemovedPlayer(Node[RemovalView]):
    """Someone who was removed by the host, a vote or a ban, and stays out until `letBack`."""

    author: int = field("The `Seat.author` that they had.")
    name: str = field("The name that their seat had.")


@node
class SeatRequest(Node[RequestView]):
    """Someone without a seat says that an offline seat is theirs."""

    number: int = field("Pass it to `answerSeatRequest`.", "id")
    name: str = field("The asker's own name, which anyone can choose.")
    seat: int = field("The seat that they ask for.")
    allowed: int = field("How many players have said yes. It takes two.")
    declined: bool = field("Whether a player has said no.")


@node
class Pause(Node[StoredPause]):
    """While it lasts, the clocks and the bots stand still, and moves are refused."""

    seat: int = field("Who paused.")
    name: str = given("That seat's name.")
    since: datetime = field("When it began.", wrap=ids.moment)
    until: datetime | None = field(
        "When it ends by itself, at a public table; null at any other.", wrap=ids.moment
    )

    def __init__(self, pause: StoredPause, name: str) -> None:
        self.source = pause
        self.name = name


@node
class EveningStanding(Node[StandingView]):
    """How one player or bot has done in an evening."""

    name: str = field("Their name at this table, or else in their last game.")
    bot: BotLevel | None = field("Null for a player.")
    seat: int | None = field("Their seat at this table; null if they have none.")
    games: int = field("How many games they had a seat in.")
    wins: int = field("How many of those ended with them in first place.")


@node
class Evening(Node[EveningView]):
    """The games that a group has played in a row, up to a table. Each game has its own table."""

    first_table_id: ID = field("The same at all the evening's tables.", "id")
    games: int = field("How many have finished, with this table's once it has.")
    table_ids: list[ID] = field("Their tables, oldest first: the last 50 at most.", "tables")
    score: list[EveningStanding] = field(
        "Most wins first, and then fewest games.", each=EveningStanding
    )
