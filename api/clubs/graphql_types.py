"""A club, as one of its members sees it."""

from datetime import datetime
from typing import Annotated

import strawberry
from strawberry import ID

from api import bounds
from api.clubs import view
from api.clubs.model import Sample
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables, Gathering
from api.tables.graphql import ids
from api.tables.graphql.payloads import Payload, Update
from api.tables.graphql.table import Table
from api.web.addresses import share_url
from api.web.graphql.context import Info
from api.web.graphql.declare import Node, about, field, listed, node, nullable, resolver
from engine.terms import BotLevel

# What a field that reads Redis costs, counted in the values that could be sent in that time.
READ_COST = 1_000


@node
class ClubMember(Node[view.MemberView]):
    """A player in a club."""

    name: str = field("No two in a club look alike.")
    is_founder: bool = field(
        "The founder renames and closes the club, and removes members. The role passes on."
    )
    is_me: bool = field("Whether this is the caller.")

    @property
    def id(self) -> ID:
        """In this club only."""
        return ids.within(self.source.club_id, str(self.source.number))


@node
class HeadToHead(Node[view.HeadToHead]):
    """How one member has fared against another."""

    ahead: int = field("The games finished in a better place than the opponent.")
    behind: int = field("The games finished in a worse place.")
    opponent: ClubMember = field("The other member.", wrap=ClubMember)


@node
class RatingPoint(Node[Sample]):
    """A member's rating at one time."""

    game_number: int = field("After this game of the club's, counted from 1.", "games")
    at: datetime = field("When that game ended.", wrap=ids.moment)

    def __init__(self, sample: Sample, number: int) -> None:
        self.source = sample
        self._number = number

    @property
    def rating(self) -> int:
        """As in `ClubStanding`."""
        return self.source.ratings[self._number]


@node
class ClubStanding(Node[view.Standing]):
    """How one member has done in all the club's games since they joined."""

    games: int = field("How many they sat down to, conceded ones included.")
    wins: int = field("How many of those ended with them in first place.")
    rating: int = field(
        "From 1000, by openskill's Plackett-Luce model. Only places among members move it."
    )
    provisional: bool = field("Whether the rating rests on fewer than five rated games.")
    player: ClubMember = field("Whose figures these are.", "member", wrap=ClubMember)

    def __init__(self, club: view.ClubView, standing: view.Standing) -> None:
        self._club = club
        self.source = standing

    @property
    def head_to_head(self) -> list[HeadToHead]:
        """Against each other member."""
        club, member = self._club, self.source.member
        others = (each.member for each in club.standings if each.member != member)
        return [HeadToHead(club.head_to_head(member, other)) for other in others]

    @property
    def history(self) -> list[RatingPoint]:
        """Oldest first. A long history is thinned evenly, and the last point is the present."""
        number = self.source.member.number
        return [RatingPoint(each, number) for each in self._club.samples if number in each.ratings]


@node
class ClubFinisher(Node[view.FinisherView]):
    """A seat in one of a club's games. With neither member nor bot, a guest or a former member."""

    place: int = field("From 1. Partners share one.")
    bot: BotLevel | None = field("Null for a person, even if a bot stood in for them.")
    player: ClubMember | None = field("The member who held the seat.", "member", wrap=ClubMember)


@node
class ClubGame(Node[view.PastGameView]):
    """One of a club's finished games."""

    number: int = field("Counted from 1.")
    table_id: ID | None = field(
        "Its table, which has the replay and lasts while it is listed. Null if it is gone."
    )
    finished_at: datetime = field("When it ended.", wrap=ids.moment)
    finishers: list[ClubFinisher] = field("The best first.", each=ClubFinisher)


@node
class Club(Node[view.ClubView]):
    """A lasting group of players. Only its members see it."""

    id: ID = field("Anyone who knows it can join, unless the club is closed.")
    name: str = field("As a founder typed it, or a neutral one once that player is forgotten.")
    closed: bool = field("Whether newcomers are turned away.")
    game_count: int = field(
        "How many games have been counted. A game is, a moment after its end.", "games"
    )
    expires_at: datetime = field("A year after its last game.", wrap=ids.moment)

    _gathering: Gathering | None = None

    @property
    def members(self) -> list[ClubMember]:
        """In the order in which they joined."""
        return [ClubMember(member) for member in self.source.members.values()]

    @property
    def standings(self) -> list[ClubStanding]:
        """Every member: the highest rating first, and those who have not played last."""
        return [ClubStanding(self.source, standing) for standing in self.source.standings]

    @resolver
    def url(self, info: Info) -> str:
        """The club's page, which is also the invitation."""
        return share_url(info.context.connection, f"/clubs/{self.source.id}")

    @resolver
    async def here(self, info: Info) -> list[ClubMember]:
        """Those at one of its tables, and those who have just asked this or have its page open."""
        return [ClubMember(member) for member in (await self._gather(info)).here]

    @resolver
    async def tables(self, info: Info) -> list[Table]:
        """Its running games, and its lobbies with someone in them, newest first."""
        tables = (await self._gather(info)).tables
        return [Table(table_view) for table_view in tables]

    @resolver
    async def games(
        self,
        info: Info,
        first: Annotated[int, about(f"The last {bounds.CLUB_GAMES_KEPT} are kept.")] = 10,
    ) -> list[ClubGame]:
        """Its finished games, newest first."""
        info.spend(READ_COST)
        games = await info.services[ClubTables].past_games(self.source, first)
        return [ClubGame(game) for game in games]

    @resolver
    async def removed(self, info: Info) -> list[ClubMember]:
        """Those whom the founder can let back. Empty for anyone else."""
        info.spend(READ_COST)
        removed = await info.services[Clubs].removed(self.source)
        return [ClubMember(member) for member in removed]

    async def _gather(self, info: Info) -> Gathering:
        if self._gathering is None:
            info.spend(3 * READ_COST)
            tables = info.services[ClubTables]
            self._gathering = await tables.gathering(info.caller, self.source)
            info.spend(len(self._gathering.tables) * READ_COST // 2)
        return self._gathering


@node
class ClubInvitation(Node[view.ClubLink]):
    """From a club that was founded from the caller's evening. `joinClub` accepts it."""

    club_id: ID = field("For `joinClub`, or for `leaveClub`, which declines.", "id")
    name: str = field("The club's.")


@strawberry.type(description="The club after a change, or a refusal.")
class ClubPayload(Payload):
    club: Club | None = nullable("Null if refused, and after leaving.")


@strawberry.type(description="A club after one or more changes, or a refusal.")
class ClubUpdate(Update):
    club: Club | None = nullable("Null if refused.")
    new_tables: list[Table] = listed("Those opened since the last update. Empty in the first.")
    new_games: list[ClubGame] = listed(
        "Those counted since the last update, oldest first. Empty in the first."
    )
