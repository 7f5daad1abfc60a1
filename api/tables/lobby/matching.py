"""Who may share a table of strangers. Quick match goes by this, and so do its tables afterwards."""

from collections.abc import Awaitable, Callable, Iterable, Sequence

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.tables.model import evening
from api.tables.model.table import Table
from engine.pieces import MIN_PLAYERS

# Is given the ids of some players, and names the pairs among them that must not meet.
MatchFilter = Callable[[Sequence[str]], Awaitable[Iterable[tuple[str, str]]]]


class Matching:
    def __init__(self) -> None:
        # The features add to these.
        self.filters: list[MatchFilter] = []

    async def apart(self, players: Iterable[str]) -> set[frozenset[str]]:
        """The pairs among these that must not meet."""
        ids = sorted(set(players))
        if len(ids) < MIN_PLAYERS:
            return set()
        return {frozenset(pair) for each in self.filters for pair in await each(ids)}

    async def keeps_out(self, table: Table, player: str) -> bool:
        """Nobody loses a seat that they have."""
        if not table.matched or table.seat_of(player) is not None:
            return False
        return any(player in pair for pair in await self.apart([player, *table.attendees]))

    async def check_admission(self, table: Table, player: str, program: bool) -> None:
        """The refusal is that of a host who turns someone away, so it gives no block away."""
        if await self.keeps_out(table, player):
            raise evening.turned_away()
        is_agreed = any(seat.program or seat.player == player for seat in table.seats)
        if table.matched and program and not is_agreed:
            message = N_("The players at this table have not agreed to meet programs.")
            raise Refused(RefusalCode.INVALID_INPUT, message)
