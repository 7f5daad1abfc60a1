"""Hiding words that several of an evening's tables show, since each begins with the last chat."""

from collections.abc import Callable, Collection

from api import bounds
from api.moderation.sayings import sayings_at
from api.refusals import RefusalCode, ignoring
from api.tables.model import hiding, words
from api.tables.model.transaction import TableTransaction
from api.tables.model.words import Words
from api.tables.storage.repository import TableRepository
from api.tables.storage.snapshot import Snapshot


async def change_with_words(
    tables: TableRepository, table_id: str, edit: Callable[[TableTransaction, Words], None]
) -> Snapshot:
    """`edit` also gets all that was written at the table."""

    async def change(tx: TableTransaction) -> None:
        edit(tx, await tables.words.written_at(tx.table.id))

    return await tables.change(table_id, change)


async def hide_everywhere(tables: TableRepository, references: Collection[str]) -> None:
    """At the table where each was written. The tables after that one then read it again."""

    def hide(tx: TableTransaction, stored: Words) -> None:
        hiding.hide(tx, stored, references)

    for first in {words.place_of(each)[0] for each in references}:
        following: str | None = first
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            while following:
                following = (await change_with_words(tables, following, hide)).table.next_table


async def hide_earlier_chat(tables: TableRepository, snapshot: Snapshot) -> None:
    """What the players who were removed from this game said before it, with their names there."""
    removed = {seat.author for seat in snapshot.table.seats if not (seat.player or seat.bot)}
    if removed and snapshot.table.evening:
        stop = min(bounds.CHAT_CARRIED_OVER, snapshot.table.log_length)
        sayings = await sayings_at(tables, snapshot, 0, stop)
        shown = [each for each in sayings if each.author in removed and not each.is_hidden]
        texts = {text for each in shown for text in (each.reference, each.name)}
        await hide_everywhere(tables, set(filter(words.is_reference, texts)))
