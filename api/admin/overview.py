"""What the operator is shown. It has people's words, and nothing of any game's cards."""

from typing import NamedTuple

from msgspec.structs import replace

from api.admin.handles import Handles
from api.moderation.reports import Report, ReportStore
from api.moderation.sayings import Subject, people_at, sayings_at, texts_of
from api.players.bans import Bans
from api.tables.model.table import Status
from api.tables.model.words import ANONYMOUS
from api.tables.storage.repository import TableRepository


class ReportRow(NamedTuple):
    # With handles in place of the two players' ids.
    report: Report
    is_banned: bool


class PersonRow(NamedTuple):
    player: str
    name: str
    is_seated: bool
    is_banned: bool


class TextRow(NamedTuple):
    cursor: str
    subject: Subject
    name: str
    text: str
    is_hidden: bool
    # False for a noise that was only shouted.
    has_text: bool


class TableSummary(NamedTuple):
    id: str
    status: Status
    created_at: int
    people: list[PersonRow]
    # Oldest first.
    texts: list[TextRow]
    # The path of its club or tournament, if it has one.
    group: str


class BanRow(NamedTuple):
    # A handle or an address.
    target: str
    until: int
    # For an address, the player who came from it.
    player: str = ""


class Overview:
    def __init__(
        self, tables: TableRepository, reports: ReportStore, bans: Bans, handles: Handles
    ) -> None:
        self._tables, self._reports, self._bans, self._handles = tables, reports, bans, handles

    async def reports(self, most: int) -> tuple[list[ReportRow], int]:
        """The newest open ones, and how many there are in all."""
        reports, count = await self._reports.open(most)
        rows, show, banned = [], self._handles.show, self._bans.mirror.value.players
        for each in reports:
            reported = each.reported and await show(each.reported)
            shown = replace(each, reporter=await show(each.reporter), reported=reported)
            rows.append(ReportRow(shown, each.reported in banned))
        return rows, count

    async def table(self, table_id: str) -> TableSummary:
        snapshot = await self._tables.load(table_id)
        table, sayings = snapshot.table, await sayings_at(self._tables, snapshot)
        people = people_at(table, sayings)
        known = await texts_of(self._tables, {person.name for person in people})
        names = {p.author: known[p.name][0].text if p.name in known else ANONYMOUS for p in people}
        rows = [
            PersonRow(
                await self._handles.show(person.player),
                names[person.author],
                table.seat_of(person.player) is not None,
                person.player in self._bans.mirror.value.players,
            )
            for person in people
        ]
        texts = [
            TextRow(
                str(each.cursor),
                each.subject,
                names.get(each.author, ANONYMOUS),
                each.text,
                each.is_hidden,
                bool(each.reference),
            )
            for each in sayings
        ]
        group = f"/{table.origin.kind}s/{table.origin.id}" if table.origin else ""
        return TableSummary(table.id, table.status, table.created_at, rows, texts, group)

    async def bans(self) -> list[BanRow]:
        """The first to end comes first."""
        await self._bans.mirror.refresh()
        (players, addresses), show = self._bans.mirror.value, self._handles.show
        rows = [BanRow(await show(player), ban.until) for player, ban in players.items()]
        for address, ban in addresses.items():
            rows.append(BanRow(address, ban.until, ban.player and await show(ban.player)))
        return sorted(rows, key=lambda row: row.until)
