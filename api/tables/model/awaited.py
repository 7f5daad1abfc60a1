"""Whom a change should notify, if they turn out not to be looking."""

from enum import StrEnum, auto

from api.settings import Settings
from api.tables.model import clocks
from api.tables.model.events import TableResumed
from api.tables.model.table import Status, Table
from api.tables.model.transaction import TableTransaction
from engine.game import Game


class Occasion(StrEnum):
    """These names are stored in the outbox. Features add their own to `Services.judges`."""

    MOVE = auto()
    RESUMED = auto()


def grace_ms(settings: Settings) -> int:
    """How long a notice waits, so that a page that is just loading counts as looking."""
    return int(settings.away_seconds * 1000 / 15)


def awaited(table: Table, game: Game | None) -> dict[str, int]:
    """The people for whom the game is waiting, with their seats."""
    if game is None or table.pause:
        return {}
    seats = clocks.people_asked(table, game)
    return {player: number for number in seats if (player := table.seats[number].player)}


def playing(table: Table) -> dict[str, int]:
    """The people who are still in a game that is running, with their seats."""
    return {
        seat.player: number
        for number, seat in enumerate(table.seats)
        if seat.player and not (table.pause or seat.absence) and table.in_play(number)
    }


def occasions(
    old: Table | None, before: Game | None, tx: TableTransaction
) -> list[tuple[Occasion, str]]:
    table, after = tx.table, tx.game
    if after is None or table.scenario or table.status is not Status.PLAYING:
        return []
    was, now = awaited(old, before) if old else {}, awaited(table, after)
    found = [
        (Occasion.MOVE, player)
        for player, seat in now.items()
        if not (before and player in was and _goes_on(before, after, seat))
    ]
    if old and old.pause:
        resumers = {event.seat for event in tx.events if isinstance(event, TableResumed)}
        others = (p for p, seat in playing(table).items() if p not in now and seat not in resumers)
        found += [(Occasion.RESUMED, player) for player in others]
    return found


def _goes_on(before: Game, after: Game, seat: int) -> bool:
    """The next step of a player's own turn is no new wait."""
    if before.decision_key(seat) == after.decision_key(seat):
        return True
    moved = before.state.fleets[seat].moves_made != after.state.fleets[seat].moves_made
    return moved and before.state.turn == after.state.turn
