"""Reporting, blocking and removing players."""

from datetime import datetime
from typing import Annotated

from strawberry import ID

from api.moderation.blocks import Blocks, BlockView
from api.moderation.service import Moderation
from api.players.graphql import done
from api.players.groups import either_group
from api.players.guests import Caller
from api.tables.graphql import ids
from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import GuestPayload, TablePayload, changed
from api.text import whole_number
from api.web.graphql.context import Info
from api.web.graphql.declare import LIST_COST, Node, about, field, node, resolver

Author = Annotated[
    int, about("A seat's or a message's `author`, or a latecomer's `number` + 1,000,000.")
]


@node
class BlockedPlayer(Node[BlockView]):
    """Someone whom the caller is never matched with."""

    id: ID = field("For `unblockPlayer`. It is not the player's own id.")
    name: str = field("At the table where they were blocked, for as long as that exists.")
    since: datetime = field("When they were blocked.", "at", wrap=ids.moment)


@node
class ModerationMutations:
    @resolver
    async def report_player(
        self,
        info: Info,
        table_id: TableId,
        author: Author,
        only_name: Annotated[bool, about("True if it is just their name that is wrong.")] = False,
    ) -> TablePayload:
        """Tell the site's operator. The report keeps their name, and what they last said."""
        moderation = info.services[Moderation]
        return changed(await moderation.report_player(info.caller, table_id, author, only_name))

    @resolver
    async def report_event(
        self,
        info: Info,
        table_id: TableId,
        cursor: Annotated[str, about("That of a `ChatSaid`, or of a `BlastFired` with a noise.")],
    ) -> TablePayload:
        """Tell the site's operator of a message or a noise. The report keeps it."""
        moderation = info.services[Moderation]
        return changed(await moderation.report_event(info.caller, table_id, ids.cursor(cursor)))

    @resolver
    async def report_group_name(
        self,
        info: Info,
        club_id: Annotated[ID | None, about("Give this or `tournamentId`.")] = None,
        tournament_id: Annotated[ID | None, about("Give this or `clubId`.")] = None,
    ) -> GuestPayload:
        """Tell the site's operator of a club's or a tournament's name. The report keeps it."""
        report = info.services[Moderation].report_group_name
        return await done(info, lambda caller: report(caller, either_group(club_id, tournament_id)))

    @resolver
    async def report_member_name(
        self,
        info: Info,
        member_id: Annotated[ID, about("A `ClubMember`'s or a `TournamentPlayer`'s id.")],
        club_id: Annotated[ID | None, about("Give this or `tournamentId`.")] = None,
        tournament_id: Annotated[ID | None, about("Give this or `clubId`.")] = None,
    ) -> GuestPayload:
        """Tell the site's operator of a player's name in a club or a tournament."""

        async def report(caller: Caller) -> None:
            group_id = either_group(club_id, tournament_id)
            number = whole_number(ids.key_of(member_id, group_id.id))
            await info.services[Moderation].report_member_name(caller, group_id, number)

        return await done(info, report)

    @resolver
    async def block_player(self, info: Info, table_id: TableId, author: Author) -> TablePayload:
        """Never be matched with this player again, and mute them here. They cannot tell."""
        return changed(await info.services[Moderation].block(info.caller, table_id, author))

    @resolver
    async def unblock_player(
        self, info: Info, id: Annotated[ID, about("From `myBlockedPlayers`.")]
    ) -> GuestPayload:
        """Allow being matched with them again."""
        return await done(info, lambda caller: info.services[Blocks].remove(caller, id))

    @resolver
    async def remove_player(self, info: Info, table_id: TableId, author: Author) -> TablePayload:
        """Give a player's seat in a running game to a bot for good, and hide their text.

        For the host. At a `matched` table it is a vote, and takes most of its people. The game
        then counts for the removed player only if the bot wins it, and is no win for those who
        removed them.
        """
        return changed(await info.services[Moderation].remove(info.caller, table_id, author))


@node
class ModerationQueries:
    @resolver
    async def my_blocked_players(self, info: Info) -> list[BlockedPlayer]:
        """Newest first."""
        info.spend(LIST_COST)
        return list(map(BlockedPlayer, await info.services[Blocks].mine(info.caller)))
