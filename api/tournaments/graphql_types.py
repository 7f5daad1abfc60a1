"""A tournament, as anyone with its link sees it."""

from datetime import datetime
from functools import cached_property
from typing import Any

import strawberry
from strawberry import ID, UNSET

from api.tables.graphql import ids
from api.tables.graphql.enums import declare_enum
from api.tables.graphql.options import TableOptions, TableOptionsInput, changes_in
from api.tables.graphql.payloads import Payload, Update
from api.tables.graphql.table import Table
from api.tournaments import view
from api.tournaments.model import Participation, TournamentStatus
from api.tournaments.plan import Plan
from api.tournaments.service import Tournaments
from api.tournaments.spreadsheet import standings_csv
from api.web.addresses import share_url
from api.web.graphql.context import Info
from api.web.graphql.declare import LIST_COST, Node, S, field, listed, node, nullable, resolver

declare_enum(
    TournamentStatus,
    "Where a tournament stands.",
    {
        "OPEN": "People are joining, and no round has begun.",
        "PLAYING": "A round is going on.",
        "BETWEEN_ROUNDS": "A round is over, and another follows.",
        "FINISHED": "No round follows. Results can still be corrected.",
    },
)
declare_enum(
    Participation,
    "Whether the next round seats a player.",
    {
        "ACTIVE": "It does.",
        "WITHDRAWN": "They have left, or missed a game. `joinTournament` brings them back.",
        "REMOVED": "The organiser has removed them. Others see no name.",
    },
)


class InTournament(Node[S]):
    """A part of a tournament. Its players' ids, and which is the caller, follow from the whole."""

    def __init__(self, tournament: view.TournamentView, source: S) -> None:
        self.tournament, self.source = tournament, source

    def entrant(self, player: view.EntrantView) -> "TournamentPlayer":
        return TournamentPlayer(self.tournament, player)


@node
class TournamentPlayer(InTournament[view.EntrantView]):
    """Someone who has joined a tournament."""

    name: str = field("No two in a tournament look alike.")
    participation: Participation = field("Whether they play on.")
    program: bool = field("Whether they say that they are a program.")

    @property
    def id(self) -> ID:
        """In this tournament only."""
        return ids.within(self.tournament.id, str(self.source.number))

    @property
    def is_me(self) -> bool:
        """Whether this is the caller."""
        return (me := self.tournament.me) is not None and me.number == self.source.number


@node
class TournamentStanding(InTournament[view.Standing]):
    """How one player has done. The final comes first, then points, wins, opponents and the lot."""

    place: int = field("From 1. Before the first round, the order of joining.")
    points: float = field("The sum of `TournamentSeat.points`, rounded to two decimals.")
    wins: int = field("First places at a table, without the final.")
    opponent_points: float = field("The mean of their opponents' points in other games.")
    games: int = field("The games that they came to, without the final.")
    player: TournamentPlayer = field("Whose figures these are.", via=InTournament.entrant)


@node
class TournamentSeat(InTournament[view.SeatResult]):
    """One player at one table of a round."""

    place: int | None = field("From 1. Null during the game, and for someone who did not come.")
    played_place: int | None = field("As `place`, before any correction.")
    points: float | None = field(
        "10 times the share of the others that they have beaten. Null during the game, and in "
        "a final."
    )
    player: TournamentPlayer = field("Whose seat it is.", via=InTournament.entrant)


@node
class TournamentTable(InTournament[view.PairingView]):
    """One table of one round."""

    round: int = field("Counted from 1.")
    number: int = field("Counted from 1 in each round.")
    table_id: ID | None = field("Null for the moment in which the round is being seated.")
    is_over: bool = field("Whether its result has been counted.")
    corrected_at: datetime | None = field("When the organiser changed its result.", wrap=ids.moment)

    @property
    def seats(self) -> list[TournamentSeat]:
        """By their numbers at the table."""
        return [TournamentSeat(self.tournament, seat) for seat in self.source.seats]

    @resolver
    async def table(self, info: Info) -> Table | None:
        """The game, with its live scores. Null before it is seated, and once it has expired."""
        info.spend(LIST_COST // 20)
        table_id = self.source.table_id
        found = await info.services.access.find(info.caller, table_id) if table_id else None
        return Table(found) if found else None


@node
class TournamentRound(InTournament[view.RoundView]):
    """A round that has begun."""

    number: int = field("Counted from 1.")
    is_final: bool = field("Whether it is the one table of the best.")
    started_at: datetime = field("When it was drawn.", wrap=ids.moment)
    ends_at: datetime = field("When unfinished games end as they stand.", wrap=ids.moment)
    ended_at: datetime | None = field("When its last result came.", wrap=ids.moment)

    @property
    def tables(self) -> list[TournamentTable]:
        """After the first round, the best players' tables come first."""
        return [TournamentTable(self.tournament, table) for table in self.source.tables]


@node
class TournamentSettings(Node[Plan]):
    """What the organiser has chosen."""

    options: TableOptions = field("How each table plays.", wrap=TableOptions)
    table_size: int = field("Some tables may have one fewer. Tables of two may have one of three.")
    rounds: int = field("Without the final.")
    final: bool = field("Whether one table of the best follows the rounds.")
    round_seconds: int = field("After this long, a round's games end as they stand.")
    break_seconds: int | None = field("Until the next round starts by itself; null if it does not.")


def _given(description: str) -> Any:
    return strawberry.field(description=description, default=UNSET)


@strawberry.input(description="Whatever is left out takes its default, or stays as it is.")
class TournamentSettingsInput:
    options: TableOptionsInput | None = _given("FRIENDLY by default. Neither teams nor public.")
    table_size: int | None = _given("2 to 8; 4 by default.")
    rounds: int | None = _given("1 to 10, without the final; 3 by default.")
    final: bool | None = _given("Whether one table of the best follows; false by default.")
    round_seconds: int | None = _given("10 to 14400; 1800 by default.")
    break_seconds: int | None = _given(
        "0 to 3600; 60 by default. With an explicit null, only `startRound` starts a round."
    )


def settings_in(given: TournamentSettingsInput | None) -> dict[str, object]:
    changes = {
        name: value
        for name, value in (vars(given) if given else {}).items()
        if value is not UNSET and (value is not None or name == "break_seconds")
    }
    return changes | {"options": changes_in(given.options if given else None)}


@node
class Tournament(Node[view.TournamentView]):
    """Rounds of games for 4 to 200 players. Anyone who knows its id sees it, and can join."""

    id: ID = field("The last part of its link.")
    name: str = field("As its organiser typed it, or a neutral one once they are forgotten.")
    status: TournamentStatus = field("Where it stands.")
    settings: TournamentSettings = field("How it is played.", "plan", wrap=TournamentSettings)
    next_round_at: datetime | None = field("When a round will start by itself.", wrap=ids.moment)
    takes_newcomers: bool = field("True until the last round before the final begins.")
    player_count: int = field("How many the next round would seat.")
    i_am_organiser: bool = field("Whether the caller runs it.", "can_manage")

    @property
    def me(self) -> TournamentPlayer | None:
        """Null unless the caller has joined."""
        return TournamentPlayer(self.source, self.source.me) if self.source.me else None

    @property
    def my_table_id(self) -> ID | None:
        """The table at which the caller's game is going on."""
        table = self.source.my_table
        return ID(table.table_id) if table and table.table_id else None

    @property
    def standings(self) -> list[TournamentStanding]:
        """Everyone who has joined and has not been removed, the best first."""
        return [TournamentStanding(self.source, each) for each in self.source.standings]

    @cached_property
    def rounds(self) -> list[TournamentRound]:
        """Those that have begun, oldest first."""
        return [TournamentRound(self.source, each) for each in self.source.rounds]

    @property
    def latest_round(self) -> TournamentRound | None:
        """The one that is going on, or else the last that was played."""
        return self.rounds[-1] if self.rounds else None

    @property
    def removed(self) -> list[TournamentPlayer]:
        """Those whom the organiser can let back. Empty for anyone else."""
        return [TournamentPlayer(self.source, each) for each in self.source.removed]

    @resolver
    def url(self, info: Info) -> str:
        """Its page, which is also the invitation. Add `/screen` for the room's screen."""
        return share_url(info.context.connection, f"/tournaments/{self.source.id}")

    @resolver
    def standings_csv(self, info: Info) -> str:
        """The file that its page offers."""
        info.spend(LIST_COST)
        return standings_csv(self.source)

    @resolver
    async def club_id(self, info: Info) -> ID | None:
        """The club that holds it. Null unless the caller is a member."""
        info.spend(LIST_COST // 10)
        found = await info.services[Tournaments].club_of(info.caller, self.source)
        return ID(found[0].id) if found else None


@strawberry.type(description="The tournament after a change, or a refusal.")
class TournamentPayload(Payload):
    tournament: Tournament | None = nullable("Null if refused, and once it is deleted.")


@strawberry.type(description="A tournament after one or more changes, or a refusal.")
class TournamentUpdate(Update):
    tournament: Tournament | None = nullable("Null if refused.")
    new_tables: list[TournamentTable] = listed(
        "Those seated since the last update. Empty in the first."
    )
    new_results: list[TournamentTable] = listed(
        "Those finished or corrected since the last update. Empty in the first."
    )
