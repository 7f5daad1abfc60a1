"""Who is at a table and who has gone, and what follows from it.

A program need not keep a connection open, so someone who has never had one is judged by their
requests, and more leniently.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from api import bounds
from api.tables.model import seating
from api.tables.model.events import Absence
from api.tables.model.table import Seat, Status, Table
from api.tables.model.transaction import TableTransaction

# A phase clock this long says that players come and go between their moves.
_SLOW_CLOCK_SECONDS = 3_600


class LastSeen(NamedTuple):
    at: int
    # Whether they have ever had one of the table's pages, or a subscription to it, open.
    has_connected: bool


@dataclass(frozen=True)
class Attendance:
    """One table's attendance at one moment. Times are milliseconds, and players are ids."""

    table: Table
    now: int
    # Someone who has not been seen for this long is away. After twice as long they have gone.
    away_ms: int
    present: frozenset[str]
    seen: Mapping[str, LastSeen]
    # At the evening's previous table, where people may still be reading the replay.
    seen_before: Mapping[str, LastSeen] = field(default_factory=dict)

    def has_connected(self, player: str | None) -> bool:
        last_seen = self.seen.get(player or "")
        return player in self.present or bool(last_seen and last_seen.has_connected)

    def unseen_for(self, player: str | None) -> int:
        if player in self.present:
            return 0
        last_seen = self.seen.get(player or "")
        return self.now - (last_seen.at if last_seen else self.table.created_at)

    def is_away(self, player: str | None) -> bool:
        return self.unseen_for(player) >= self.away_ms

    def is_online(self, player: str | None) -> bool:
        return player in self.present if self.has_connected(player) else not self.is_away(player)

    def has_gone(self, seat: Seat) -> bool:
        table, unseen = self.table, self.unseen_for(seat.player)
        if seat.reserved:
            if before := self.seen_before.get(seat.player or ""):
                unseen = min(unseen, self.now - before.at)
        elif not self.has_connected(seat.player):
            # A program may say nothing until it is asked, so it has gone only if the game stalls.
            unseen = min(unseen, self.now - table.moved_at) if table.game else 0
        clock = table.options.phase_limit()
        return unseen >= (clock * 1000 if clock >= _SLOW_CLOCK_SECONDS else 2 * self.away_ms)

    def has_walked_off(self, number: int) -> bool:
        """Whether a rematch should not wait for this seat of a finished game."""
        seat = self.table.seats[number]
        if seat.player is None or seat.player in self.present:
            return False
        if seat.absence is Absence.LEFT:
            return True
        if self.unseen_for(seat.player) < self.away_ms / 3:
            return False
        return seat.absence is not None or (self.has_connected(seat.player) and self.has_gone(seat))

    def is_back(self, seat: Seat) -> bool:
        """Whether a reserved seat's player has been seen since it was reserved."""
        before = self.seen_before.get(seat.player or "")
        return before is not None and before.at > self.table.created_at

    @property
    def people(self) -> list[str]:
        seats = self.table.seats
        return [seat.player for seat in seats if seat.player and seat.absence is not Absence.LEFT]

    @property
    def is_attended(self) -> bool:
        return not all(map(self.is_away, self.people))

    @property
    def is_deserted(self) -> bool:
        return not self.is_attended and all(map(self.has_connected, self.people))


def needs_check(table: Table, present: frozenset[str]) -> bool:
    """False in the usual case, in which `check` would change nothing."""
    if table.status is Status.FINISHED:
        return False
    return bool(table.deserted or table.seat_requests) or any(
        seat.gone or seat.reserved or (seat.player not in present and not seat.absence)
        for seat in table.seats
        if seat.player
    )


def check(tx: TableTransaction, attendance: Attendance) -> None:
    """Bring the table in line with who is there. `attendance.table` is `tx.table`."""
    table, present = tx.table, attendance.present
    if not any(seat.player in present for seat in table.seats):
        return
    table.deserted = False
    for seat in [seat for seat in table.seats if seat.player]:
        if seat.player in present:
            seating.arrive(tx, seat)
        gone = attendance.has_gone(seat)
        if seat.reserved and gone:
            seating.vacate(tx, table.seats.index(seat))
        else:
            seat.gone = gone or (seat.reserved and seat.gone and not attendance.is_back(seat))
    offline = {seat.author for seat in table.seats if seat.player not in present}
    oldest = tx.now - bounds.SEAT_REQUEST_SECONDS * 1000
    table.seat_requests = [r for r in table.seat_requests if r.author in offline and r.at > oldest]
    if table.status is Status.OPEN:
        heirs = [seat for seat in table.seats if seat.player in present and not seat.program]
        if heirs and attendance.is_away(table.host):
            if not attendance.has_connected(table.host):
                table.idle_host = table.idle_host or table.host
            seating.make_host(tx, heirs[0])
        seating.start_if_all_ready(tx)
