"""Notices whose move it is, some time after a commit, so that no move waits for it."""

import asyncio
import contextlib
import time

from api.i18n import N_
from api.push.notifier import Notification, Notifier
from api.refusals import Refused
from api.settings import DAY, Settings
from api.store.tables import now_ms
from api.tables.model import clocks
from api.tables.model.table import Status
from api.tables.storage.repository import TableRepository
from api.tables.storage.snapshot import Snapshot

# A player who was looking when their move came may still put the phone away, for this long.
WATCHED_SECONDS = 600
TABLES_AT_ONCE = 20


class TurnNotices:
    """Each process follows the tables that it has committed to. One that dies forgets them."""

    def __init__(self, repository: TableRepository, notifier: Notifier, settings: Settings) -> None:
        self._repository = repository
        self._notifier = notifier
        # Long enough for a page that is just loading to count as looking.
        self._grace_seconds = settings.away_seconds / 15
        # By table: when to look at it next, and until when.
        self._due: dict[str, tuple[float, float]] = {}

    async def run(self) -> None:
        if not self._notifier.enabled:
            return
        self._repository.on_commit.append(self._committed)
        while True:
            await asyncio.sleep(self._grace_seconds / 2)
            now = time.monotonic()
            due = [table_id for table_id, (at, _) in self._due.items() if at <= now]
            for start in range(0, len(due), TABLES_AT_ONCE):
                await asyncio.gather(*map(self._look_at, due[start : start + TABLES_AT_ONCE]))

    def _committed(self, snapshot: Snapshot) -> None:
        if snapshot.table.status is Status.PLAYING and not snapshot.table.scenario:
            now, table_id = time.monotonic(), snapshot.table.id
            soon = now + self._grace_seconds
            self._due[table_id] = (
                min(soon, self._due.get(table_id, (soon,))[0]),
                now + WATCHED_SECONDS,
            )

    async def _look_at(self, table_id: str) -> None:
        _, until = self._due.pop(table_id)
        again = True
        with contextlib.suppress(Refused):
            again = self._notify(await self._repository.load(table_id))
        if again and (now := time.monotonic()) < until:
            self._due.setdefault(table_id, (now + 3 * self._grace_seconds, until))

    def _notify(self, snapshot: Snapshot) -> bool:
        """Whether the game also waits for someone who is looking."""
        table, game, looking = snapshot.table, snapshot.game, False
        if game is None or table.pause:
            return False
        ends = clocks.deadline(table)
        lasts = max(0, ends + snapshot.given_back - now_ms()) // 1000 if ends else 7 * DAY
        turn = f"{game.state.round}-{game.state.active_seat}"
        for number in game.waiting_for():
            player = table.seats[number].player
            if player in snapshot.present:
                looking = True
            elif player and not table.bot_at(number):
                text = N_("It is your move.")
                self._notifier.send(Notification(player, text, {}, table.id, lasts, table.id, turn))
        return looking
