"""What the operator is shown. It has people's words, and nothing of any game's cards."""

from typing import NamedTuple

from api.admin.handles import Handles
from api.moderation.reports import Quote, ReportStore
from api.moderation.sayings import Subject, people_at, sayings_at, texts_of
from api.players.bans import Bans
from api.tables.model.table import Status
from api.tables.model.words import ANONYMOUS
from api.tables.storage.repository import TableRepository


class ReportRow(NamedTuple):
    id: str
    at: int
    subject: Subject
    # One of these two is empty. The second is the path of a club or a tournament.
    table_id: str
    group: str
    # False for the name of one of the group's members.
    is_groups_name: bool
    # Handles. The first is empty if nobody chose the name.
    player: str
    reporter: str
    name: str
    is_banned: bool
    quotes: tuple[Quote, ...]
    has_recording: bool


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
        rows = [
            ReportRow(
                each.id,
                each.at,
                each.subject,
                each.table_id,
                each.group,
                bool(each.group) and not each.of_member,
                each.reported and await self._handles.show(each.reported),
                await self._handles.show(each.reporter),
                each.name,
                each.reported in self._bans.mirror.value.players,
                each.quotes,
                bool(each.recording),
            )
            for each in reports
        ]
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
