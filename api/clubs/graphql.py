"""Reading and changing clubs."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated

import strawberry
from strawberry import ID, UNSET, Parent

from api.clubs.following import ClubFollowing
from api.clubs.founding import Founding
from api.clubs.graphql_types import Club, ClubGame, ClubInvitation, ClubPayload, ClubUpdate
from api.clubs.model import CLUB
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.clubs.view import ClubView
from api.tables.graphql import ids
from api.tables.graphql.options import TableOptionsInput, changes_in
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.graphql.subscriptions import retry_on_outage
from api.tables.graphql.table import Table
from api.text import whole_number
from api.web.graphql.context import Context, Info
from api.web.graphql.declare import LIST_COST, about, node, resolver

ClubId = Annotated[ID, about("A club's id, which is the last part of its link.")]
ClubName = Annotated[str, about("As for a player's name.")]
MemberId = Annotated[ID, about("A `ClubMember`'s id.")]


def _payload(club: ClubView) -> ClubPayload:
    return ClubPayload(club=Club(club))


def _number(member_id: str, club_id: str) -> int | None:
    return whole_number(ids.key_of(member_id, club_id))


@node
class ClubsMutations:
    @resolver
    async def create_table(
        self,
        info: Info,
        options: Annotated[TableOptionsInput | None, about("How to play.")] = UNSET,
        club_id: Annotated[
            ID | None,
            about("A club of the caller's, which lists the table and counts its games."),
        ] = None,
    ) -> TablePayload:
        """The creator is the host and takes seat 0."""
        # This takes the place of the tables' own `createTable`, which has no `clubId`.
        if club_id is not None:
            return changed(
                await info.services[ClubTables].open(info.caller, club_id, changes_in(options)),
            )
        return changed(await info.services.lobby.create(info.caller, changes_in(options)))

    @resolver
    async def create_club(
        self,
        info: Info,
        name: ClubName,
        table_id: Annotated[
            ID | None,
            about(
                "Any table of an evening in which the caller had a seat. Its games count, and "
                "its other players are invited. If it has a club already, a member gets that, "
                "and someone who is invited joins it."
            ),
        ] = None,
    ) -> ClubPayload:
        """The caller is its founder."""
        if table_id is None:
            return _payload(await info.services[Clubs].create(info.caller, name))
        return _payload(await info.services[Founding].found(info.caller, name, table_id))

    @resolver
    async def join_club(self, info: Info, club_id: ClubId) -> ClubPayload:
        """Become a member, or accept an invitation. A former member gets their figures back."""
        return _payload(await info.services[Clubs].join(info.caller, club_id))

    @resolver
    async def leave_club(self, info: Info, club_id: ClubId) -> ClubPayload:
        """Leave, or decline an invitation. The last member to leave ends the club."""
        await info.services[Clubs].leave(info.caller, club_id)
        return ClubPayload()

    @resolver
    async def rename_club(self, info: Info, club_id: ClubId, name: ClubName) -> ClubPayload:
        """For the founder."""
        return _payload(await info.services[Clubs].rename(info.caller, club_id, name))

    @resolver
    async def set_club_closed(
        self,
        info: Info,
        club_id: ClubId,
        closed: Annotated[bool, about("False opens it again.")] = True,
    ) -> ClubPayload:
        """Turn newcomers away. For the founder."""
        return _payload(await info.services[Clubs].set_closed(info.caller, club_id, closed))

    @resolver
    async def make_club_founder(
        self, info: Info, club_id: ClubId, member_id: MemberId
    ) -> ClubPayload:
        """Hand the founder's role to another member. For the founder."""
        number = _number(member_id, club_id)
        return _payload(await info.services[Clubs].hand_on(info.caller, club_id, number))

    @resolver
    async def remove_club_member(
        self, info: Info, club_id: ClubId, member_id: MemberId
    ) -> ClubPayload:
        """They stay out until they are let back. For the founder."""
        number = _number(member_id, club_id)
        return _payload(await info.services[Clubs].remove(info.caller, club_id, number))

    @resolver
    async def let_club_member_back(
        self, info: Info, club_id: ClubId, member_id: MemberId
    ) -> ClubPayload:
        """A removed member is one again, with all their games. For the founder."""
        number = _number(member_id, club_id)
        return _payload(await info.services[Clubs].let_back(info.caller, club_id, number))


@node
class ClubsQueries:
    @resolver
    async def club(self, info: Info, id: ClubId) -> Club | None:
        """Null if there is no such club, or the caller is not a member."""
        found = await info.services[Clubs].find(info.caller, id)
        return Club(found) if found else None

    @resolver
    async def my_clubs(self, info: Info) -> list[Club]:
        """The caller's clubs: first the one that played last."""
        info.spend(LIST_COST)
        return [Club(club) for club in await info.services[Clubs].mine(info.caller)]

    @resolver
    async def my_club_invitations(self, info: Info) -> list[ClubInvitation]:
        """Those that the caller has not answered yet."""
        info.spend(LIST_COST)
        links = await info.services[Clubs].invitations(info.caller)
        return [ClubInvitation(link) for link in links]


@node
class ClubsSubscriptions:
    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="For a member. Opens with the club as it is now, then follows its members, "
        "new tables and results. Changes that come quickly share an update."
    )
    async def club_updates(self, info: Info, club_id: ClubId) -> AsyncGenerator[ClubUpdate, None]:
        context = info.context
        last: ClubView | None = None

        async def follow() -> AsyncGenerator[ClubUpdate, None]:
            nonlocal last
            following = context.services[ClubFollowing]
            async with aclosing(following.follow(context.caller, club_id)) as views:
                async for club in views:
                    tables = await following.new_tables(context.caller, last or club, club)
                    games = await following.new_games(last or club, club)
                    last = club
                    yield ClubUpdate(
                        club=Club(club),
                        new_tables=[Table(each) for each in tables],
                        new_games=[ClubGame(each) for each in games],
                    )

        return retry_on_outage(context, follow, ClubUpdate)


@resolver
async def club_id(table: Parent[Table], info: Info) -> ID | None:
    """The club whose table this is. Null unless the caller is a member."""
    if table.source.origin_kind != CLUB:
        return None
    info.spend(LIST_COST // 10)
    club = await info.services[ClubTables].club_of(info.caller, table.id)
    return ID(club.id) if club else None


async def find_again(context: Context, kept: dict[str, str]) -> Club:
    return Club(await context.services[Clubs].view(context.caller, kept["club"]))
