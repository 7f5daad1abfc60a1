"""Clubs and tournaments, as other features see them. No feature needs to import another."""

from collections.abc import Awaitable, Callable, Mapping
from typing import NamedTuple

from api.i18n import N_
from api.refusals import RefusalCode, Refused, ignoring
from api.storage.connection import RedisConnection
from api.storage.following import NUDGE


class GroupId(NamedTuple):
    # "club" or "tournament". It is also the kind of origin that the group's tables have.
    kind: str
    id: str

    @property
    def path(self) -> str:
        return f"/{self.kind}s/{self.id}"

    @property
    def channel(self) -> str:
        """Where its changes are published."""
        return f"mb:{self.kind}-changed:{self.id}"


def either_group(club_id: str | None, tournament_id: str | None) -> GroupId:
    given = {"club": club_id, "tournament": tournament_id}
    found = [GroupId(kind, id) for kind, id in given.items() if id is not None]
    if len(found) != 1:
        raise Refused(RefusalCode.INVALID_INPUT, N_("Name either a club or a tournament."))
    return found[0]


def no_such_group() -> Refused:
    message = N_("There is no such club or tournament, or you are not in it.")
    return Refused(RefusalCode.NOT_FOUND, message)


class Member(NamedTuple):
    name: str
    # The same person in each of their browsers.
    players: tuple[str, ...]


class Group(NamedTuple):
    name: str
    # By a number that stays theirs.
    members: Mapping[int, Member]
    # The player who runs it.
    manager: str | None
    # Whether those who have its link see it without joining.
    is_open_to_view: bool = False
    is_over: bool = False
    # The player who chose its name, if one did.
    named_by: str | None = None
    # Those who have dropped out, and whose names it still shows.
    former: Mapping[int, Member] = {}

    def number_of(self, player: str | None) -> int | None:
        return next((n for n, member in self.members.items() if player in member.players), None)

    def is_shown_to(self, player: str | None) -> bool:
        return self.is_open_to_view or self.number_of(player) is not None


class Groups:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection
        # By kind, how to look one up. A feature that has groups adds its own.
        self.finders: dict[str, Callable[[str], Awaitable[Group | None]]] = {}
        # How the operator deletes one. Each gives False if there is none.
        self.deleters: dict[str, Callable[[str], Awaitable[bool]]] = {}
        # How the operator gives one a neutral name. Each refuses if there is none.
        self.name_resetters: dict[str, Callable[[str], Awaitable[None]]] = {}
        # Each is given a player whose name the operator resets, for where a new name does not go.
        self.name_hiders: list[Callable[[str], Awaitable[None]]] = []
        # Each is given a player whom the operator bans.
        self.on_ban: list[Callable[[str], Awaitable[None]]] = []

    async def find(self, group_id: GroupId) -> Group | None:
        finder = self.finders.get(group_id.kind)
        return await finder(group_id.id) if finder else None

    async def shown_to(self, player: str | None, group_id: GroupId) -> Group:
        group = await self.find(group_id)
        if not (group and group.is_shown_to(player)):
            raise no_such_group()
        return group

    async def nudge(self, group_id: GroupId) -> None:
        """Tells the group's followers that something which is shown with it has changed."""
        with ignoring(RefusalCode.UNAVAILABLE):
            await self._connection.command("PUBLISH", group_id.channel, NUDGE)
