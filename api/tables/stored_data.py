"""What tables hold of a player: listing it, exporting it, and deleting their words."""

from collections.abc import Iterator
from datetime import UTC, datetime

from api import bounds, throttle
from api.i18n import N_
from api.players.guests import Caller
from api.players.stored_data import DataKind, Lifetime
from api.refusals import RefusalCode, ignoring
from api.tables.lists.service import Listing
from api.tables.model import muting
from api.tables.model.words import UNKNOWN_PLAYER
from api.tables.storage.repository import TableRepository

# The list of old tables that could not be read when the others were migrated.
_UNREADABLE = "unreadable"


class TableData:
    def __init__(self, repository: TableRepository, listing: Listing) -> None:
        self._repository = repository
        self._authors = repository.authors
        self._listing = listing

    def kinds(self) -> Iterator[DataKind]:
        settings = self._repository.settings
        lifetime = Lifetime(
            N_(
                "%(time)s after the last move, and %(pause)s longer in a pause. A table that "
                "never starts goes %(lobby)s after its last change."
            ),
            time=settings.table_seconds,
            pause=bounds.PAUSE_KEPT_SECONDS,
            lobby=settings.open_table_seconds,
        )
        yield DataKind(
            name="tables",
            description=N_(
                "Your names, chat and typed noises at each table, and whom you have muted there. "
                "Anyone with a table’s link can read its names, chat and noises."
            ),
            lifetime=lifetime,
            key_names="words words-migrated",
            export=self._export,
            erase=self.erase,
        )
        yield DataKind(
            name="games",
            description=N_(
                "Each game’s seats, moves, orders, reactions and result, with your random id and "
                "when you were last at its table, or that you wait for a seat there. They are part "
                "of other people’s games too, so they stay without your name if you are forgotten."
            ),
            lifetime=lifetime,
            key_names="table log receipts archive seen due public heartbeat outbox",
        )
        yield DataKind(
            name="recordings",
            description=N_("The noises that you shout into your microphone."),
            lifetime=Lifetime(N_("%(time)s at most."), time=bounds.ORDERED_RECORDING_KEPT_SECONDS),
            key_names="recording player-recordings",
            export=lambda caller: self._repository.store.recordings_of(caller.signed_in().id),
            erase=lambda caller: self._repository.store.drop_recordings(caller.signed_in().id),
            backed_up=False,
        )
        yield DataKind(
            name="presence",
            description=N_("Which tables you have open, so that the others see who is online."),
            lifetime=Lifetime(N_("Less than a minute after you close the page.")),
            key_names="presence",
            backed_up=False,
        )

    async def tables_of(self, player: str) -> list[str]:
        """All that may have the player's words, even if Redis has lost one of the two lists."""
        found = await self._authors.tables_of(player) + await self._listing.ids_of(player)
        return list(dict.fromkeys(found))

    async def _export(self, caller: Caller) -> list[object]:
        player, tables = caller.signed_in().id, list[object]()
        for table_id in await self.tables_of(player):
            await throttle.take_turn()
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                tables.append(await self._export_table(table_id, player))
        return tables

    async def _export_table(self, table_id: str, player: str) -> dict[str, object]:
        table = (await self._repository.load(table_id)).table
        seat, outcome = table.seat_of(player), table.game and table.game.outcome
        written = await self._repository.words.written_at(table_id)
        orders = None if seat is None else table.seats[seat].orders
        return {
            "id": table.id,
            "created": datetime.fromtimestamp(table.created_at / 1000, UTC),
            "status": table.status,
            "seat": seat,
            "place": outcome.place_of(seat) if outcome and seat is not None else None,
            "texts": sorted(word.text for word in written.values() if word.player == player),
            "orders": [order.move.key for order in orders.attacks] if orders else [],
            "muted_authors": list(muting.muted_by(table, player)),
            "record": f"/tables/{table.id}/record.json" if outcome else None,
        }

    async def erase(self, caller: Caller) -> None:
        """Leave every table, and delete the player's names, chat and noises there."""
        player = caller.signed_in()
        for table_id in await self._authors.tables_of(_UNREADABLE):
            if await self._load(table_id):
                await self._authors.drop(_UNREADABLE, table_id)
        # The player's own list is a second source, in case Redis has lost the first.
        listed = await self._listing.ids_of(player.id)
        for table_id in listed:
            await self._load(table_id)
        erased = await self._erase_all(player.id)
        for table_id in set(listed) - erased:
            await self._repository.forget(table_id, player.id)
        if player.may_have_untraced_words:
            await self._erase_all(UNKNOWN_PLAYER)

    async def migrate(self, table_id: str) -> None:
        """Loading an old table moves its words, and lists it for their writers."""
        if not await self._load(table_id):
            await self._authors.add_for_good(_UNREADABLE, table_id, 0)

    async def _erase_all(self, player: str) -> set[str]:
        erased: set[str] = set()
        # Others may add to the list meanwhile, by opening the evening's next table.
        while tables := await self._authors.tables_of(player):
            for table_id in tables:
                await self._repository.forget(table_id, player)
                await self._authors.drop(player, table_id)
            erased.update(tables)
        return erased

    async def _load(self, table_id: str) -> bool:
        """False if the table is there and cannot be read."""
        with ignoring(RefusalCode.UNREADABLE):
            with ignoring(RefusalCode.NOT_FOUND):
                await self._repository.load(table_id)
            return True
        return False
