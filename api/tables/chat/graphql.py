"""Chat, reactions and muting."""

from typing import Annotated

from strawberry import Parent

from api import bounds
from api.tables.graphql.enums import declare_enum
from api.tables.graphql.ids import SeatNumber, TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.graphql.table import Table
from api.tables.model import reactions as model
from api.tables.model.reactions import ReactionKind
from api.web.graphql.context import Info
from api.web.graphql.declare import Node, about, field, given, node, resolver

declare_enum(
    ReactionKind,
    "What a player can show with one tap.",
    {
        "CHEER": "Well played!",
        "LAUGH": "Ha ha!",
        "GASP": "Wow!",
        "CRY": "Oh no!",
        "RAGE": "Grrr!",
    },
)


@node
class Reaction(Node[model.Reaction]):
    """A seat's latest reaction. Reactions are no events, and earlier ones are not kept."""

    seat: int = given("Who reacted.")
    kind: ReactionKind = field("How.")
    number: int = field("Counts the seat's reactions in this game, so a higher one is new.")

    def __init__(self, seat: int, reaction: model.Reaction) -> None:
        self.source, self.seat = reaction, seat


@resolver
def reactions(table: Parent[Table]) -> list[Reaction]:
    """The latest of each seat that the caller has not muted. `tableUpdates` pushes a new one."""
    return [Reaction(*each) for each in table.source.reactions]


@node
class ChatMutations:
    @resolver
    async def say(
        self,
        info: Info,
        table_id: TableId,
        message: Annotated[str, about(f"Up to {bounds.CHAT_LENGTH} characters.")],
    ) -> TablePayload:
        """Chat, from a seat. It arrives as a `ChatSaid` event, for spectators too."""
        return changed(await info.services.chat.say(info.caller, table_id, message))

    @resolver
    async def react(
        self, info: Info, table_id: TableId, kind: Annotated[ReactionKind, about("What to show.")]
    ) -> TablePayload:
        """Show a reaction over the caller's fleet, during a game or after it."""
        return changed(await info.services.chat.react(info.caller, table_id, kind))

    @resolver
    async def mute_author(
        self,
        info: Info,
        table_id: TableId,
        author: Annotated[int, about("The `author` of a seat or of a chat message.")],
        muted: Annotated[bool, about("False to hear them again.")] = True,
    ) -> TablePayload:
        """As `muteSeat`, for a player who may have moved to another seat, or left."""
        return changed(await info.services.chat.mute(info.caller, table_id, author, muted))

    @resolver
    async def mute_seat(
        self,
        info: Info,
        table_id: TableId,
        seat: SeatNumber,
        muted: Annotated[bool, about("False to hear them again.")] = True,
    ) -> TablePayload:
        """Hide a player's chat, noises, recordings and reactions. The caller needs no seat.

        It holds if either leaves and sits down again. Nobody else can tell.
        """
        return changed(await info.services.chat.mute_seat(info.caller, table_id, seat, muted))
