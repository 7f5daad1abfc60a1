"""Records going out and coming in: signing a table's, keeping a visitor's, and erasing those."""

import contextlib
import zlib
from collections.abc import Sequence

from api import throttle
from api.players.guests import Caller
from api.records import signature
from api.records.export import record_of
from api.records.format import Record, UnreadableRecord, write_record
from api.records.store import UploadStore, signing_key
from api.records.text import with_words_of
from api.records.uploads import pack_upload, read_upload, unpack_upload
from api.refusals import RefusalCode, ignoring
from api.services import Services
from api.tables.model.codes import table_id_from
from api.tables.model.events import LogEvent
from api.tables.views.table import TableView


class Records:
    def __init__(self, services: Services) -> None:
        self._connection = services.connection
        self._uploads = services[UploadStore]
        self._access = services.access

    async def public_key(self) -> str:
        return signature.public_part(await signing_key(self._connection))

    async def export(self, table_view: TableView, log: Sequence[LogEvent]) -> bytes:
        key = await signing_key(self._connection)
        return await throttle.in_thread(
            lambda: write_record(signature.signed(record_of(table_view, log), key))
        )

    async def upload(self, caller: Caller, data: bytes) -> str:
        """Checks and keeps a file, and returns its id."""
        record = await throttle.in_thread(lambda: read_upload(data))
        if table_id := table_id_from(record.table_id):
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                record = await _with_todays_words(record, await self._access.view(caller, table_id))
        packed = await throttle.in_thread(lambda: pack_upload(record))
        return await self._uploads.keep(packed, caller.address, filter(None, (caller.id, table_id)))

    async def uploads_of(self, caller: Caller) -> list[str]:
        """The paths of their replays."""
        return [f"/records/{each}" for each in await self._uploads.ids_of(caller.signed_in().id)]

    async def erase(self, caller: Caller) -> None:
        """Deletes the player's uploads, and anyone's of a table that has the player's words.

        It runs before the tables are erased, which empties the list of them.
        """
        player = caller.signed_in().id
        for owner in (player, *await self._access.repository.authors.tables_of(player)):
            await self._uploads.delete_all_of(owner)

    async def migrate(self, upload_id: str) -> None:
        """An upload from before the lists is put on that of its table."""
        if packed := await self._uploads.read(upload_id):
            with contextlib.suppress(UnreadableRecord, zlib.error):
                record = await throttle.in_thread(lambda: unpack_upload(packed))
                if table_id := table_id_from(record.table_id):
                    await self._uploads.list_under(table_id, upload_id)


async def _with_todays_words(record: Record, table_view: TableView) -> Record:
    same_deal = (table_view.seed, len(table_view.seats)) == (record.seed, len(record.seats))
    if not (same_deal and (log := await table_view.full_log())):
        return record
    return await throttle.in_thread(lambda: with_words_of(record, record_of(table_view, log)))
