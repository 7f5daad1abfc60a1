"""Finding tables: the public ones, and a player's own."""

import asyncio
from typing import Literal, NamedTuple

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.store.players import PlayerStore
from api.store.tables import now_ms
from api.tables.desk import Desk
from api.tables.events import Absence
from api.tables.guests import Caller
from api.tables.record import Status
from api.tables.sight import Sight
from api.tables.text import whole_number

# A table is remembered before the seat is committed, so a young entry may be about to be true.
_SETTLING_MS = 60_000
# Tables made in one millisecond can straddle a page's end; each shard is asked for this many more.
_TIES = 8


class Page(NamedTuple):
    tables: list[Sight]
    # Pass it as `after` for the next page. None on the last.
    next: str | None


class Listing:
    def __init__(self, desk: Desk, players: PlayerStore) -> None:
        self._desk = desk
        self._players = players

    async def public(self, caller: Caller, first: int = 20, after: str | None = None) -> Page:
        """Open and running public tables, newest first."""
        check_page_size(first, bounds.TABLES_A_PAGE)
        last = _place(after) if after else (2**53, "")
        found = await self._desk.shelf.store.public_until(last[0], first + _TIES)
        places = sorted(((at, id_) for id_, at in found if (at, id_) < last), reverse=True)
        page = places[:first]
        sights = await self.look_at_all(caller, [table_id for _, table_id in page])
        more = page and len(places) > first
        return Page([s for s in sights if s], f"{page[-1][0]}.{page[-1][1]}" if more else None)

    async def mine(self, caller: Caller) -> list[Sight]:
        """First those where it is the caller's move, last the finished ones; newest first."""
        player = caller.signed_in().id
        entries = await self._players.tables(player)
        sights = await self.look_at_all(caller, [table_id for table_id, _ in entries])
        seated = [sight for sight in sights if sight and sight.my_seat is not None]
        kept = [sight for sight in seated if _is_unfinished(sight)]
        kept += [s for s in seated if not _is_unfinished(s)][: bounds.FINISHED_TABLES_LISTED]
        kept_ids, settled = {sight.id for sight in kept}, now_ms() - _SETTLING_MS
        # An unreadable table may be mended, and is not forgotten.
        gone = [
            table_id
            for (table_id, added_at), sight in zip(entries, sights, strict=True)
            if table_id not in kept_ids and added_at < settled and sight is not False
        ]
        await self._players.drop_tables(player, gone)
        return sorted(kept, key=lambda sight: sight.decision_key is None)

    async def remember(self, player: str, table_id: str) -> None:
        await self._players.add_table(player, table_id)

    async def check_room(self, caller: Caller) -> None:
        most = bounds.UNFINISHED_TABLES_A_PLAYER
        if len(await self._players.tables(caller.signed_in().id)) < most:
            return
        unfinished = sum(map(_is_unfinished, await self.mine(caller)))
        if unfinished >= most and self._desk.rates.enabled:
            raise Refused(
                RefusalCode.RATE_LIMITED,
                N_("You have %(most)s unfinished tables. Leave or finish one first."),
                most=most,
            )

    async def look_at_all(
        self, caller: Caller, table_ids: list[str]
    ) -> list[Sight | Literal[False] | None]:
        """None for a table that is gone, and False for one that cannot be read."""

        async def look(table_id: str) -> Sight | Literal[False] | None:
            try:
                return await self._desk.look(caller, table_id)
            except Refused as refused:
                if refused.code is RefusalCode.UNAVAILABLE:
                    raise
                return None if refused.code is RefusalCode.NOT_FOUND else False

        return await asyncio.gather(*map(look, table_ids))


def check_page_size(first: int, most: int) -> None:
    if not 0 <= first <= most:
        raise Refused(RefusalCode.INVALID_INPUT, N_("A page holds 0 to %(most)s items."), most=most)


def bad_cursor() -> Refused:
    return Refused(RefusalCode.INVALID_INPUT, N_("That is not a cursor that we gave out."))


def _is_unfinished(sight: Sight) -> bool:
    assert sight.my_seat is not None
    left = sight.seats[sight.my_seat].absence is Absence.LEFT
    return sight.status is not Status.FINISHED and not left


def _place(cursor: str) -> tuple[int, str]:
    typed, _, table_id = cursor.partition(".")
    made_at = whole_number(typed)
    if made_at is None:
        raise bad_cursor()
    return made_at, table_id
