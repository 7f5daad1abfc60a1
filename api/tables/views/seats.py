"""The parts of a table view that are about people. They hold names, never players' ids."""

from collections.abc import Sequence

from msgspec import Struct

from api.tables.model import bot_words, evening, sides, words
from api.tables.model.events import Absence
from api.tables.model.table import Table
from api.tables.views.text_filter import TextFilter
from engine.terms import BotLevel


class SeatView(Struct, frozen=True, gc=False, cache_hash=True):
    number: int
    name: str
    author: int
    # The bot that holds the seat: its own, or the stand-in for an absent player.
    bot: BotLevel | None
    absence: Absence | None
    # A bot is playing the rest of this setup or turn.
    out_of_time: bool
    is_host: bool
    connected: bool
    # Away for so long that the others need not wait.
    gone: bool
    # Between games: kept for a player who has not come over yet, and ready to start.
    reserved: bool
    ready: bool
    program: bool
    team: int | None


class RequestView(Struct, frozen=True):
    id: int
    # The asker's own name, and the seat that they say is theirs.
    name: str
    seat: int
    declined: bool
    # How many players have allowed it.
    allowed: int


class LatecomerView(Struct, frozen=True):
    id: int
    name: str
    is_me: bool


class RemovalView(Struct, frozen=True):
    author: int
    name: str


class StandingView(Struct, frozen=True):
    name: str
    bot: BotLevel | None
    # None for someone who has no seat at this table.
    seat: int | None
    games: int
    wins: int


class EveningView(Struct, frozen=True):
    id: str
    games: int
    tables: tuple[str, ...]
    score: tuple[StandingView, ...]


def seats_of(table: Table, present: frozenset[str], names: Sequence[str]) -> tuple[SeatView, ...]:
    return tuple(
        SeatView(
            number,
            names[number],
            seat.author,
            table.bot_at(number) if seat.absence else seat.bot,
            seat.absence,
            table.out_of_time(number),
            seat.player is not None and seat.player == table.host,
            seat.player is None or seat.player in present,
            seat.gone and seat.player not in present,
            seat.reserved and seat.player not in present,
            seat.ready,
            seat.program,
            sides.side_of(table, number),
        )
        for number, seat in enumerate(table.seats)
    )


def evening_of(table: Table, text: TextFilter, language: str) -> EveningView:
    so_far = evening.so_far(table)
    seated = {evening.standing_of(so_far.score, seat): n for n, seat in enumerate(table.seats)}
    score = []
    for standing in so_far.score:
        number = seated.get(standing)
        if number is not None:
            name = text.seat_names[number]
        elif standing.bot:
            name = bot_words.bot_name(standing.name, language)
        else:
            name = text.name(standing.name, missing=text.name(words.name_of_player(standing.key)))
        score.append(StandingView(name, standing.bot, number, standing.games, standing.wins))
    return EveningView(so_far.id, so_far.games, so_far.tables, tuple(score))
