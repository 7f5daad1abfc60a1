"""Holding a tournament, and playing in one."""

from collections.abc import AsyncGenerator, Awaitable, Callable, Mapping, Sequence
from contextlib import aclosing
from typing import Any

from cachetools import TTLCache

from api.i18n import N_
from api.players.groups import Group, GroupId, Member
from api.players.guests import Caller, Player
from api.players.index import PlayerIndex
from api.refusals import RefusalCode, Refused, ignoring, unavailable
from api.services import Services
from api.storage.clock import now_ms
from api.storage.following import Followers
from api.storage.rate_limits import Rate
from api.text import clean_name
from api.tournaments import entries, rounds
from api.tournaments.director import CLUB, Director
from api.tournaments.model import (
    NEUTRAL_NAME,
    TOURNAMENT,
    Participation,
    Tournament,
    TournamentStatus,
)
from api.tournaments.plan import Plan
from api.tournaments.repository import LISTED_IN_A_CLUB, TournamentRepository, new_tournament_id
from api.tournaments.view import Board, TournamentView

MOST_LISTED = 10
# A player is taken out of the tournaments before these, as if they had been forgotten.
_KEPT_FOR_A_PLAYER = 1_000
_Edit = Callable[[Tournament], Awaitable[None] | None]


class Tournaments:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.repository = TournamentRepository(services.connection, services.settings.away_seconds)
        authors = services.repository.authors
        self.index = PlayerIndex(
            self.repository, "tournaments", authors, entries.forget, _KEPT_FOR_A_PLAYER
        )
        self.director = Director(self.repository, self.index, services)
        self._boards: TTLCache[str, Board] = TTLCache(100, ttl=600)
        self._followers = Followers(
            services.pubsub, self.repository.channel, self._board, lambda: services.watchers.closing
        )

    async def view(self, caller: Caller, tournament_id: str) -> TournamentView:
        return TournamentView(await self._board(tournament_id), caller.id)

    async def find(self, caller: Caller, tournament_id: str) -> TournamentView | None:
        with ignoring(RefusalCode.NOT_FOUND):
            return await self.view(caller, tournament_id)
        return None

    async def follow(
        self, caller: Caller, tournament_id: str
    ) -> AsyncGenerator[TournamentView, None]:
        """The tournament now and after each change, until the process stops."""
        if not self.repository.is_id(tournament_id):
            self.repository.missing(tournament_id)
        async with aclosing(self._followers.follow(tournament_id)) as boards:
            async for board in boards:
                yield TournamentView(board, caller.id)

    async def mine(self, caller: Caller) -> list[TournamentView]:
        """The newest of those that the caller organises or plays in."""
        ids = await self.index.of(caller.signed_in().id)
        found = await self._readable(caller, ids[: 2 * MOST_LISTED])
        return [each for each in found if each.me or each.can_manage][:MOST_LISTED]

    async def of_club(self, caller: Caller, club_id: str) -> list[TournamentView]:
        """Newest first. The caller must be known to be a member."""
        ids = await self.repository.of_club(club_id)
        return await self._readable(caller, ids, LISTED_IN_A_CLUB)

    async def club_of(self, caller: Caller, view: TournamentView) -> tuple[GroupId, Group] | None:
        """None for anyone but a member: the club's id would let them in."""
        if club_id := view.board.stored.club:
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                club = GroupId(CLUB, club_id)
                return club, await self._services.groups.shown_to(caller.id, club)
        return None

    async def at_table(self, caller: Caller, table_id: str) -> TournamentView | None:
        """None for an outsider. A game's link gets shared, and the tournament's lets anyone in."""
        table = (await self._services.repository.load(table_id)).table
        view = await self.find(caller, table.origin_id(TOURNAMENT) or "")
        is_seated = table.seat_of(caller.id) is not None
        return view if view and (is_seated or view.me or view.can_manage) else None

    async def create(
        self, caller: Caller, name: str, changes: Mapping[str, Any], club_id: str | None = None
    ) -> TournamentView:
        """The caller organises it, and plays only if they join."""
        services, attempt = self._services, caller.attempt
        organiser, id = (await services.guests.current(caller)).id, new_tournament_id(attempt)
        plan, seed = Plan().changed(changes), attempt.secret("lot", 16)
        tournament = Tournament(id, clean_name(name), organiser, plan, now_ms(), seed, club_id)
        if club_id is not None:
            await services.groups.shown_to(organiser, GroupId(CLUB, club_id))
        await services.rate_limiter.spend(Rate.DAILY_TOURNAMENTS_BY_ADDRESS, caller.address)
        await self.index.add(organiser, id)
        if not (await self.repository.create(id, tournament) or attempt.is_repeat):
            raise unavailable()
        await self.index.confirm(organiser, id)
        if club_id:
            await self.repository.add_to_club(club_id, id)
            await services.groups.nudge(GroupId(CLUB, club_id))
        return await self.view(caller, id)

    async def check_admission(self, caller: Caller, tournament_id: str) -> Tournament:
        tournament = await self.repository.read(tournament_id)
        entries.check_admission(tournament, caller.id)
        return tournament

    async def join(
        self, caller: Caller, tournament_id: str, program: bool = False
    ) -> TournamentView:
        player = await self._services.guests.current(caller)
        before = await self.check_admission(caller, tournament_id)
        if before.entrant_of(player.id) is None:
            # Nobody asks for a round's tables, so each player pays for their share of them here.
            tables = -(-before.plan.rounds // before.plan.table_size)
            limiter = self._services.rate_limiter
            await limiter.spend(Rate.DAILY_TABLES_BY_ADDRESS, caller.address, tables)
        await self.index.add(player.id, tournament_id)
        tournament = await self._change(
            caller, tournament_id, lambda each: entries.join(each, player.id, player.name, program)
        )
        await self.index.confirm(player.id, tournament_id)
        return self._view_of(caller, tournament)

    async def leave(self, caller: Caller, tournament_id: str) -> TournamentView:
        """A stand-in finishes the caller's game."""
        player = caller.signed_in().id
        tournament = await self._change(
            caller, tournament_id, lambda each: entries.withdraw(each, player)
        )
        view = self._view_of(caller, tournament)
        if view.my_table and view.my_table.table_id:
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.NOT_SEATED):
                await self._services.lobby.leave(caller, view.my_table.table_id)
        return view

    async def change_plan(
        self, caller: Caller, tournament_id: str, name: str | None, changes: Mapping[str, Any]
    ) -> TournamentView:
        def change(tournament: Tournament) -> None:
            plan = tournament.plan.changed(changes)
            if tournament.rounds and plan != tournament.plan:
                message = N_("The settings cannot change once the first round has begun.")
                raise Refused(RefusalCode.ALREADY_STARTED, message)
            tournament.plan = plan
            tournament.name = tournament.name if name is None else clean_name(name)

        view = await self._manage(caller, tournament_id, change)
        await self.index.confirm(caller.signed_in().id, tournament_id)
        return view

    async def start_round(
        self, caller: Caller, tournament_id: str, number: int | None = None
    ) -> TournamentView:
        """With its `number`, asking for a round that has begun changes nothing."""

        async def start(tournament: Tournament) -> None:
            if number is None or number == len(tournament.rounds) + 1:
                await self.director.start_round(tournament)
            else:
                rounds.pairing_at(tournament, number, 1)

        return await self._manage(caller, tournament_id, start, advance=True)

    async def end_round(
        self, caller: Caller, tournament_id: str, number: int | None = None
    ) -> TournamentView:
        """Its games end as they stand. With its `number`, a late request ends no later round."""

        def end(tournament: Tournament) -> None:
            if number is not None:
                rounds.pairing_at(tournament, number, 1)
            if tournament.running and number in (None, len(tournament.rounds)):
                tournament.running.called = True

        return await self._manage(caller, tournament_id, end, advance=True)

    async def end(self, caller: Caller, tournament_id: str) -> TournamentView | None:
        """No further round is played. Before the first, this deletes it, and gives None."""

        def end(tournament: Tournament) -> None:
            tournament.deleted = not tournament.rounds
            tournament.stopped |= tournament.status is not TournamentStatus.FINISHED
            if tournament.running:
                tournament.running.called = True

        view = await self._manage(caller, tournament_id, end, advance=True)
        return None if view.board.stored.deleted else view

    async def remove(
        self, caller: Caller, tournament_id: str, number: int | None
    ) -> TournamentView:
        """They forfeit their running game, and leave the standings and their tables."""
        view = await self._manage(
            caller, tournament_id, lambda each: entries.remove(each, number), advance=True
        )
        await self.director.expel(view.board.stored, number)
        return view

    async def let_back(
        self, caller: Caller, tournament_id: str, number: int | None
    ) -> TournamentView:
        return await self._manage(caller, tournament_id, lambda t: entries.let_back(t, number))

    async def correct(
        self,
        caller: Caller,
        tournament_id: str,
        round_number: int | None,
        table: int | None,
        placings: Sequence[Sequence[int | None]],
    ) -> TournamentView:
        def correct(tournament: Tournament) -> None:
            rounds.correct(rounds.pairing_at(tournament, round_number, table), placings, now_ms())

        return await self._manage(caller, tournament_id, correct)

    async def delete(self, tournament_id: str) -> bool:
        """For the site's host. False if there is none. Its games go on as tables of their own."""

        def delete(tournament: Tournament) -> None:
            tournament.deleted = True

        with ignoring(RefusalCode.NOT_FOUND):
            return (await self.repository.change(tournament_id, delete)).deleted
        return False

    async def reset_name(self, tournament_id: str) -> None:
        """For the site's operator."""

        def reset(tournament: Tournament) -> None:
            tournament.name = NEUTRAL_NAME

        await self.repository.change(tournament_id, reset)

    async def export(self, caller: Caller) -> list[dict[str, object]]:
        """All that is stored about the caller."""
        found = await self._readable(caller, await self.index.of(caller.signed_in().id))
        return [_exported(each) for each in found if each.me or each.can_manage]

    async def rename(self, player: Player) -> None:
        await self.index.change_all(
            player.id, lambda each: entries.rename(each, player.id, player.name), 2 * MOST_LISTED
        )

    async def hide_name(self, player: str) -> None:
        """For the operator. Unlike a new name, this reaches finished tournaments too."""
        await self.index.change_all(player, lambda each: entries.hide_name(each, player))

    async def withdraw(self, player: str) -> None:
        """For the operator, so that no table waits for someone who is banned."""
        await self.index.change_all(player, lambda each: entries.withdraw(each, player))

    async def group(self, tournament_id: str) -> Group | None:
        if (tournament := await self.repository.find(tournament_id)) is None:
            return None
        members, withdrawn = (
            {
                e.number: Member(e.name, e.browsers)
                for e in tournament.entrants
                if e.participation is how
            }
            for how in (Participation.ACTIVE, Participation.WITHDRAWN)
        )
        is_over = tournament.status is TournamentStatus.FINISHED
        organiser = tournament.organiser
        return Group(tournament.name, members, organiser, True, is_over, organiser, withdrawn)

    async def _board(self, tournament_id: str) -> Board:
        return self._board_of(await self.repository.read(tournament_id))

    def _board_of(self, tournament: Tournament) -> Board:
        board = self._boards.get(tournament.id)
        if board is None or board.stored != tournament:
            board = self._boards[tournament.id] = Board(tournament)
        return board

    def _view_of(self, caller: Caller, tournament: Tournament) -> TournamentView:
        return TournamentView(self._board_of(tournament), caller.id)

    async def _readable(
        self, caller: Caller, ids: Sequence[str], most: int | None = None
    ) -> list[TournamentView]:
        found: list[TournamentView] = []
        for id in ids:
            if len(found) != most:
                with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                    found.append(await self.view(caller, id))
        return found

    async def _change(self, caller: Caller, tournament_id: str, edit: _Edit) -> Tournament:
        limiter = self._services.rate_limiter
        await limiter.spend(Rate.GROUP_CHANGES_BY_PLAYER, caller.signed_in().id)
        receipt = caller.attempt.next_receipt(tournament_id)
        return await self.repository.change(tournament_id, edit, receipt)

    async def _manage(
        self, caller: Caller, tournament_id: str, edit: _Edit, advance: bool = False
    ) -> TournamentView:
        def as_organiser(tournament: Tournament) -> Awaitable[None] | None:
            entries.must_organise(tournament, caller.signed_in().id)
            return edit(tournament)

        tournament = await self._change(caller, tournament_id, as_organiser)
        if advance:
            tournament = await self.director.advance(tournament)
        return self._view_of(caller, tournament)


def _exported(view: TournamentView) -> dict[str, object]:
    me, standing = view.me, view.my_standing
    return {
        "id": view.id,
        "name": view.name,
        "organiser": view.can_manage,
        "entry": me and {"name": me.name, "participation": me.participation},
        "place": standing.place if standing and view.rounds else None,
        "results": [
            {"round": table.round, "table": table.table_id, "place": s.place, "points": s.points}
            for round_ in view.rounds
            for table in round_.tables
            for s in table.seats
            if me and s.player.number == me.number
        ],
    }
