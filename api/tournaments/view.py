"""A tournament as anyone with its link sees it. It shows no player's id."""

import zlib
from functools import cached_property
from typing import NamedTuple

from api.storage.clock import now_ms
from api.storage.formats import encode
from api.tables.model.words import ANONYMOUS
from api.tournaments import standings
from api.tournaments.model import Entrant, Pairing, Participation, Round, Tournament


def time_until(moment: int) -> int:
    """In milliseconds, by the server's clock."""
    return moment - now_ms()


class EntrantView(NamedTuple):
    number: int
    name: str
    participation: Participation
    program: bool


class Standing(NamedTuple):
    place: int
    player: EntrantView
    games: int
    points: float
    wins: int
    opponent_points: float


class SeatResult(NamedTuple):
    player: EntrantView
    # Each is None while the game goes on, and for someone who was absent.
    place: int | None
    played_place: int | None
    # None while the game goes on, and in a final.
    points: float | None


class PairingView(NamedTuple):
    round: int
    number: int
    # None for the moment in which the round is being seated.
    table_id: str | None
    seats: tuple[SeatResult, ...]
    is_over: bool
    corrected_at: int | None

    @property
    def by_place(self) -> list[SeatResult]:
        return sorted(self.seats, key=lambda seat: seat.place or len(self.seats) + 1)


class RoundView(NamedTuple):
    number: int
    is_final: bool
    started_at: int
    ends_at: int
    ended_at: int | None
    tables: tuple[PairingView, ...]


class Board:
    """One version of a tournament. All its readers in a process share it."""

    def __init__(self, stored: Tournament) -> None:
        self.stored = stored

    @cached_property
    def version(self) -> str:
        return f"{zlib.crc32(encode(self.stored)):x}"

    @cached_property
    def players(self) -> dict[int, EntrantView]:
        """A name may be why someone was removed, so it is then hidden."""
        return {
            each.number: entrant_view(each, hide=each.participation is Participation.REMOVED)
            for each in self.stored.entrants
        }

    @cached_property
    def standings(self) -> list[Standing]:
        """Before the first round, in the order of joining, which keeps the draw a secret."""
        tallies = standings.ranked(self.stored)
        if not self.stored.rounds:
            tallies.sort(key=lambda each: each.entrant.number)
        return [
            Standing(
                place,
                self.players[each.entrant.number],
                each.games,
                round(float(each.points), 2),
                each.wins,
                round(float(each.opponents), 2),
            )
            for place, each in enumerate(tallies, 1)
        ]

    @cached_property
    def rounds(self) -> list[RoundView]:
        return [
            RoundView(
                number,
                each.is_final,
                each.started_at,
                each.ends_at,
                each.ended_at,
                tuple(self._pairing(number, each, *table) for table in enumerate(each.pairings, 1)),
            )
            for number, each in enumerate(self.stored.rounds, 1)
        ]

    def _pairing(self, number: int, round_: Round, table: int, pairing: Pairing) -> PairingView:
        places, played = standings.places_of(pairing.placings), standings.places_of(pairing.played)
        points, is_over = standings.points_at(pairing), pairing.played is not None
        seats = tuple(
            SeatResult(
                self.players[each],
                places.get(each),
                played.get(each),
                round(float(points.get(each, 0)), 2) if is_over and not round_.is_final else None,
            )
            for each in pairing.seats
        )
        table_id = pairing.table_id if round_.seated else None
        return PairingView(number, table, table_id, seats, is_over, pairing.corrected_at)


def entrant_view(entrant: Entrant, hide: bool = False) -> EntrantView:
    name = ANONYMOUS if hide else entrant.name
    return EntrantView(entrant.number, name, entrant.participation, entrant.program)


class TournamentView:
    def __init__(self, board: Board, player: str | None) -> None:
        stored = board.stored
        self.board = board
        self.id = stored.id
        self.name = stored.name
        self.plan = stored.plan
        self.status = stored.status
        self.is_being_seated = stored.running is not None and not stored.running.seated
        self.next_round_at = stored.next_round_at
        self.takes_newcomers = stored.takes_newcomers
        self.can_manage = player is not None and player == stored.organiser
        self._player, self._entrant = player, stored.entrant_of(player)
        self.me = entrant_view(self._entrant) if self._entrant else None

    @property
    def standings(self) -> list[Standing]:
        return self.board.standings

    @property
    def rounds(self) -> list[RoundView]:
        return self.board.rounds

    @property
    def player_count(self) -> int:
        """Those whom the next round would seat."""
        return len(self.board.stored.active)

    @property
    def my_standing(self) -> Standing | None:
        return next((each for each in self.standings if each.player == self.me), None)

    @cached_property
    def my_table(self) -> PairingView | None:
        """Where the caller's game is going on."""
        me = self._entrant
        if not me or me.player != self._player or me.participation is Participation.REMOVED:
            return None
        tables = self.rounds[-1].tables if self.board.stored.running else ()
        playing = (table for table in tables if table.table_id and not table.is_over)
        return next((t for t in playing if any(s.player == self.me for s in t.seats)), None)

    @property
    def removed(self) -> list[EntrantView]:
        """Those whom the organiser can let back. Nobody else is shown them."""
        entrants = self.board.stored.entrants if self.can_manage else ()
        return [entrant_view(e) for e in entrants if e.participation is Participation.REMOVED]


def news_since(
    old: TournamentView, new: TournamentView
) -> tuple[list[PairingView], list[PairingView]]:
    """The tables that have been seated since then, and those that have a new result."""
    known = {
        table.table_id: (table.is_over, table.corrected_at)
        for round_ in old.rounds
        for table in round_.tables
    }
    tables = [table for round_ in new.rounds for table in round_.tables if table.table_id]
    return (
        [each for each in tables if each.table_id not in known],
        [t for t in tables if t.is_over and known.get(t.table_id) != (True, t.corrected_at)],
    )
