"""Reading and changing the dates of clubs and tournaments."""

from datetime import UTC, datetime
from typing import Annotated, Any

import strawberry
from strawberry import ID, Parent

from api import throttle
from api.dates.calendar import calendar_of
from api.dates.repository import group_of
from api.dates.service import Dates, DateView
from api.players.groups import GroupId, either_group
from api.tables.graphql import ids
from api.tables.graphql.payloads import Payload
from api.web.addresses import share_url
from api.web.graphql.context import Context, Info
from api.web.graphql.declare import LIST_COST, Node, about, field, node, nullable, resolver

ClubId = Annotated[ID | None, about("The club whose date it is. Give this or `tournamentId`.")]
TournamentId = Annotated[ID | None, about("The tournament whose date it is.")]


@node
class GroupDate(Node[DateView]):
    """When a club or a tournament meets. Answers hold for the one meeting at `startsAt`."""

    id: ID = field("One for each club or tournament.")
    starts_at: datetime = field(
        "The next meeting, or the one that began within the last two hours.", wrap=ids.moment
    )
    coming: list[str] = field("The names of the members who have said yes.")
    not_coming: list[str] = field("The names of those who have said no.")
    my_answer: bool | None = field("Whether the caller comes; null if they have not said.")
    time_zone: str = field(
        "A weekly date keeps its hour in this zone, across a change of daylight saving time.",
        "schedule.zone",
    )
    weekly: bool = field("False for a single meeting.", "schedule.weekly")

    @resolver
    async def calendar(self, info: Info) -> str:
        """The text of an .ics file."""
        info.spend(3 * LIST_COST)
        url = share_url(info.context.connection, self.source.group_id.path)
        return (await throttle.in_thread(lambda: calendar_of(self.source, url))).decode()


@strawberry.type(description="The date after a change, or a refusal.")
class DatePayload(Payload):
    date: GroupDate | None = nullable("Null if refused, and once it is called off.")


def _node(view: DateView | None) -> GroupDate | None:
    return GroupDate(view) if view else None


@node
class DatesMutations:
    @resolver
    async def set_date(
        self,
        info: Info,
        start: Annotated[str, about("On the zone's own clock, as in 2030-05-17T19:30.")],
        time_zone: Annotated[str, about("As in Europe/Berlin.")],
        weekly: Annotated[bool, about("Whether it comes again each week.")] = False,
        club_id: ClubId = None,
        tournament_id: TournamentId = None,
    ) -> DatePayload:
        """For a club's founder or a tournament's organiser. It starts no game by itself."""
        group_id = either_group(club_id, tournament_id)
        view = await info.services[Dates].set(info.caller, group_id, start, time_zone, weekly)
        return DatePayload(date=_node(view))

    @resolver
    async def cancel_date(
        self, info: Info, club_id: ClubId = None, tournament_id: TournamentId = None
    ) -> DatePayload:
        """For a club's founder or a tournament's organiser."""
        await info.services[Dates].cancel(info.caller, either_group(club_id, tournament_id))
        return DatePayload()

    @resolver
    async def answer_date(
        self,
        info: Info,
        coming: Annotated[bool, about("Whoever says no gets no reminder.")],
        club_id: ClubId = None,
        tournament_id: TournamentId = None,
        starts_at: Annotated[datetime | None, about("Only if this is still the meeting.")] = None,
    ) -> DatePayload:
        """Say whether the caller comes to the next meeting. For members."""
        group_id = either_group(club_id, tournament_id)
        at = _milliseconds(starts_at) if starts_at else None
        view = await info.services[Dates].answer(info.caller, group_id, coming, at)
        return DatePayload(date=_node(view))


def _milliseconds(moment: datetime) -> int:
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()) * 1000


def group_fields(kind: str) -> list[Any]:
    async def date(group: Parent[Any], info: Info) -> GroupDate | None:
        """When it meets next. Null if no date is set, or the date has passed."""
        info.spend(LIST_COST // 5)
        return _node(await info.services[Dates].find(info.caller, GroupId(kind, group.id)))

    return [resolver(date)]


async def find_again(context: Context, kept: dict[str, str]) -> GroupDate | None:
    return _node(await context.services[Dates].find(context.caller, group_of(kept["date"])))
