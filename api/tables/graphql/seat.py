"""A seat at a table."""

from strawberry import ID

from api.tables.graphql import ids
from api.tables.model.events import Absence
from api.tables.views.seats import SeatView
from api.web.graphql.declare import Node, field, given, node
from api.web.graphql.executor import Cacheable
from engine.terms import BotLevel


@node
class Seat(Node[SeatView], Cacheable):
    """A place at a table, for a player or a bot."""

    number: int = field("From 0. Until the game starts, seats move up when one is left.")
    team: int | None = field("0 or 1 at a table with teams. It stays when others leave the lobby.")
    name: str = field("No two at a table look alike.")
    bot: BotLevel | None = field(
        "The bot that holds the seat, as its own or as a stand-in; null for a player."
    )
    program: bool = field(
        "Whether its player joined as a program. Such a seat never inherits the host's role."
    )
    is_host: bool = field(
        "The host adds bots, removes seats, sets the options and starts the game."
    )
    absence: Absence | None = field("Set while a stand-in bot holds the seat for its player.")
    out_of_time: bool = field("Whether a bot is playing the rest of this setup or turn.")
    connected: bool = field(
        "Whether its player has the table's page or a `tableUpdates` open. True for a bot."
    )
    gone: bool = field(
        "Whether its player has been away for so long that `giveSeatToBot` is allowed."
    )
    reserved: bool = field(
        "Between games: kept for a player who has not come over from the last table yet."
    )
    ready: bool = field("Between games: whether its player wants to start.")
    author: int = field("Marks this seat's chat, and does not change when seats move up.")
    muted: bool = given("Whether the caller has muted this seat.")
    id: ID = given("Stays the same when seats move up or change places.")

    def __init__(self, seat: SeatView, muted: bool, table_id: str) -> None:
        self.cache_key = seat, muted, table_id
        self.source = seat
        self.muted = muted
        self.id = ids.within(table_id, f"seat{seat.author}")
