"""Reading, changing and following tournaments."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Annotated, Any

import strawberry
from strawberry import ID, UNSET, Parent

from api.tables.graphql import ids
from api.tables.graphql.subscriptions import retry_on_outage
from api.tables.graphql.table import Table
from api.text import whole_number
from api.tournaments.director import CLUB
from api.tournaments.graphql_types import (
    Tournament,
    TournamentPayload,
    TournamentSettingsInput,
    TournamentTable,
    TournamentUpdate,
    settings_in,
)
from api.tournaments.model import TOURNAMENT
from api.tournaments.service import Tournaments
from api.tournaments.view import TournamentView, news_since
from api.web.graphql.context import Context, Info
from api.web.graphql.declare import LIST_COST, about, node, resolver

TournamentId = Annotated[ID, about("A tournament's id, which is the last part of its link.")]
PlayerId = Annotated[ID, about("A `TournamentPlayer`'s id.")]
Settings = Annotated[TournamentSettingsInput | None, about("How it is played.")]
RoundNumber = Annotated[int | None, about("Only if it is this round, from 1: safe to repeat.")]


def _payload(view: TournamentView | None) -> TournamentPayload:
    return TournamentPayload(tournament=Tournament(view) if view else None)


def _number(player_id: str, tournament_id: str) -> int | None:
    return whole_number(ids.key_of(player_id, tournament_id))


@node
class TournamentsMutations:
    @resolver
    async def create_tournament(
        self,
        info: Info,
        name: Annotated[str, about("As for a player's name.")],
        settings: Settings = UNSET,
        club_id: Annotated[
            ID | None, about("A club of the caller's, which lists it and counts its games.")
        ] = None,
    ) -> TournamentPayload:
        """The caller is its organiser, and plays only after `joinTournament`."""
        tournaments = info.services[Tournaments]
        return _payload(await tournaments.create(info.caller, name, settings_in(settings), club_id))

    @resolver
    async def change_tournament(
        self,
        info: Info,
        tournament_id: TournamentId,
        name: Annotated[str | None, about("A new name.")] = None,
        settings: Settings = UNSET,
    ) -> TournamentPayload:
        """For the organiser. The settings can change until the first round begins."""
        change = info.services[Tournaments].change_plan
        return _payload(await change(info.caller, tournament_id, name, settings_in(settings)))

    @resolver
    async def join_tournament(
        self,
        info: Info,
        tournament_id: TournamentId,
        program: Annotated[bool, about("Tells the others that the caller is a program.")] = False,
    ) -> TournamentPayload:
        """The next round seats the caller. Whoever has dropped out comes back with their points."""
        return _payload(await info.services[Tournaments].join(info.caller, tournament_id, program))

    @resolver
    async def leave_tournament(self, info: Info, tournament_id: TournamentId) -> TournamentPayload:
        """A stand-in finishes the caller's game, and no later round seats them."""
        return _payload(await info.services[Tournaments].leave(info.caller, tournament_id))

    @resolver
    async def start_round(
        self, info: Info, tournament_id: TournamentId, round: RoundNumber = None
    ) -> TournamentPayload:
        """Draw the next round, or the final, and start its games. For the organiser."""
        start = info.services[Tournaments].start_round
        return _payload(await start(info.caller, tournament_id, round))

    @resolver
    async def end_round(
        self, info: Info, tournament_id: TournamentId, round: RoundNumber = None
    ) -> TournamentPayload:
        """End the round's unfinished games as they stand. For the organiser."""
        end = info.services[Tournaments].end_round
        return _payload(await end(info.caller, tournament_id, round))

    @resolver
    async def end_tournament(self, info: Info, tournament_id: TournamentId) -> TournamentPayload:
        """End the round, and play no more. Before the first round, delete it. For the organiser."""
        return _payload(await info.services[Tournaments].end(info.caller, tournament_id))

    @resolver
    async def remove_tournament_player(
        self, info: Info, tournament_id: TournamentId, player_id: PlayerId
    ) -> TournamentPayload:
        """They forfeit their running game, and leave the standings. For the organiser."""
        number = _number(player_id, tournament_id)
        return _payload(await info.services[Tournaments].remove(info.caller, tournament_id, number))

    @resolver
    async def let_tournament_player_back(
        self, info: Info, tournament_id: TournamentId, player_id: PlayerId
    ) -> TournamentPayload:
        """A removed player plays on, with their points. For the organiser."""
        let_back = info.services[Tournaments].let_back
        number = _number(player_id, tournament_id)
        return _payload(await let_back(info.caller, tournament_id, number))

    @resolver
    async def correct_result(
        self,
        info: Info,
        tournament_id: TournamentId,
        round: Annotated[int, about("Counted from 1.")],
        table: Annotated[int, about("A `TournamentTable`'s number.")],
        placings: Annotated[
            list[list[ID]],
            about(
                "The places from first to last, each with the ids of the players who share it. "
                "Whoever is left out counts as absent."
            ),
        ],
    ) -> TournamentPayload:
        """Everyone sees that it was corrected, and how it was played. For the organiser."""
        numbers = [[_number(each, tournament_id) for each in sharing] for sharing in placings]
        correct = info.services[Tournaments].correct
        return _payload(await correct(info.caller, tournament_id, round, table, numbers))


@node
class TournamentsQueries:
    @resolver
    async def tournament(self, info: Info, id: TournamentId) -> Tournament | None:
        """Null if there is no such tournament."""
        info.spend(LIST_COST // 10)
        found = await info.services[Tournaments].find(info.caller, id)
        return Tournament(found) if found else None

    @resolver
    async def my_tournaments(self, info: Info) -> list[Tournament]:
        """The newest ten that the caller organises or has joined."""
        info.spend(LIST_COST)
        return [Tournament(each) for each in await info.services[Tournaments].mine(info.caller)]


@node
class TournamentsSubscriptions:
    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="Opens with the tournament as it is now, then follows who joins, each round "
        "and each result. Changes that come quickly share an update."
    )
    async def tournament_updates(
        self, info: Info, tournament_id: TournamentId
    ) -> AsyncGenerator[TournamentUpdate, None]:
        context = info.context
        last: TournamentView | None = None

        async def follow() -> AsyncGenerator[TournamentUpdate, None]:
            nonlocal last
            tournaments = context.services[Tournaments]
            async with aclosing(tournaments.follow(context.caller, tournament_id)) as views:
                async for view in views:
                    (seated, decided), last = news_since(last or view, view), view
                    yield TournamentUpdate(
                        tournament=Tournament(view),
                        new_tables=[TournamentTable(view, each) for each in seated],
                        new_results=[TournamentTable(view, each) for each in decided],
                    )

        return retry_on_outage(context, follow, TournamentUpdate)


@resolver
async def tournament_id(table: Parent[Table], info: Info) -> ID | None:
    """The tournament whose table this is. Null unless the caller plays in it or runs it."""
    if table.source.origin_kind != TOURNAMENT:
        return None
    info.spend(LIST_COST // 10)
    found = await info.services[Tournaments].at_table(info.caller, table.id)
    return ID(found.id) if found else None


@resolver
async def tournaments(club: Parent[Any], info: Info) -> list[Tournament]:
    """The newest five that its members have held for it."""
    info.spend(LIST_COST // 2)
    found = await info.services[Tournaments].of_club(info.caller, club.id)
    return [Tournament(each) for each in found]


def club_fields(kind: str) -> list[Any]:
    return [tournaments] if kind == CLUB else []


async def find_again(context: Context, kept: dict[str, str]) -> Tournament:
    return Tournament(await context.services[Tournaments].view(context.caller, kept["tournament"]))
