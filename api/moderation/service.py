"""Reporting, blocking and removing someone whom the caller has met at a table or in a group."""

from datetime import UTC, datetime
from typing import NamedTuple

from api import bounds
from api.i18n import N_
from api.moderation.blocks import Blocks
from api.moderation.hiding import hide_earlier_chat
from api.moderation.reports import Quote, Report, ReportStore, report_id
from api.moderation.sayings import Person, Saying, Subject, people_at, sayings_at, texts_of
from api.players.groups import GroupId, Groups, Member, no_such_group
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused, ignoring
from api.storage.clock import now_ms
from api.storage.rate_limits import Rate
from api.tables.access import TableAccess
from api.tables.chat.service import Chat
from api.tables.model import muting, removing
from api.tables.model.cursors import Cursor
from api.tables.model.transaction import TableTransaction
from api.tables.model.words import ANONYMOUS
from api.tables.storage.snapshot import Snapshot
from api.tables.views.table import TableView

_RECENT_EVENTS = 1_000
_SHOWN = {Subject.MESSAGE: 5, Subject.NOISE: 2}


class Reportable(NamedTuple):
    subject: Subject
    text: str
    # Empty for a name.
    cursor: str
    is_reported: bool


class PersonView(NamedTuple):
    """Another person, with what the caller can do about them."""

    author: int
    name: str
    texts: list[Reportable]
    is_reported: bool
    is_blocked: bool
    can_remove: bool
    # After the caller has asked for their removal, how many more must. Otherwise 0.
    votes_missing: int


class MemberName(NamedTuple):
    number: int
    name: str
    is_reported: bool


class Moderation:
    def __init__(
        self, access: TableAccess, chat: Chat, groups: Groups, reports: ReportStore, blocks: Blocks
    ) -> None:
        self._access = access
        self._repository = access.repository
        self._chat = chat
        self._groups = groups
        self._reports = reports
        self._blocks = blocks

    async def others(self, caller: Caller, table_id: str) -> list[PersonView]:
        snapshot, sayings = await self._recent(table_id)
        table, me = snapshot.table, caller.id or ""
        people = [person for person in people_at(table, sayings) if person.player != me]
        names = await texts_of(self._repository, {person.name for person in people})
        reported = set(await self._reports.ids_by(me)) if me else set()
        blocked = await self._blocks.blocked_by(me) if me else set()
        my_seat = table.seat_of(me)

        def text(person: Person, subject: Subject, said: str, cursor: str = "") -> Reportable:
            is_reported = _id(me, table.id, person, subject, said) in reported
            return Reportable(subject, said, cursor, is_reported)

        def view(person: Person) -> PersonView:
            word, is_hidden = names.get(person.name, (None, True))
            name = word.text if word and not is_hidden else ANONYMOUS
            texts = [] if is_hidden else [text(person, Subject.NAME, name)]
            texts += [
                text(person, s.subject, s.text, str(s.cursor)) for s in _last(person, sayings)
            ]
            seat, missing = person.seat, 0
            can_remove = seat is not None and removing.may_ask(table, my_seat, seat)
            if can_remove and seat is not None and my_seat in table.seats[seat].removers:
                missing = max(0, removing.votes_missing(table, seat))
            is_reported = text(person, Subject.PLAYER, "").is_reported
            is_blocked = person.player in blocked
            return PersonView(
                person.author, name, texts, is_reported, is_blocked, can_remove, missing
            )

        return list(map(view, people))

    async def report_player(
        self, caller: Caller, table_id: str, author: int, only_name: bool = False
    ) -> TableView:
        snapshot, sayings = await self._recent(table_id)
        person = _other(caller, snapshot, sayings, author)
        own = [] if only_name else [each for each in sayings if each.player == person.player]
        subject = Subject.NAME if only_name else Subject.PLAYER
        return await self._file(caller, snapshot, person, subject, own[-bounds.REPORT_QUOTES :])

    async def report_event(self, caller: Caller, table_id: str, cursor: Cursor) -> TableView:
        snapshot = await self._repository.load(table_id)
        # A recording's event comes just before its shot.
        near = await sayings_at(self._repository, snapshot, cursor.position - 2, cursor.position)
        saying = next((each for each in near if each.cursor == cursor), None)
        if saying is None:
            raise Refused(RefusalCode.NOT_FOUND, N_("There is no such message or noise."))
        person = _other(caller, snapshot, near, saying.author)._replace(player=saying.player)
        return await self._file(caller, snapshot, person, saying.subject, [saying])

    async def report_group_name(self, caller: Caller, group_id: GroupId) -> None:
        """Its link shows the name to those who have not joined, so they can report it too."""
        reporter = caller.signed_in().id
        if (group := await self._groups.find(group_id)) is None:
            raise no_such_group()
        new_id = report_id(reporter, group_id.path, Subject.NAME, group.name)
        if await self._admit(caller, new_id):
            about = reporter, group.named_by or "", group.name
            report = Report(new_id, now_ms(), Subject.NAME, "", *about, group=group_id.path)
            await self._reports.add(report)

    async def member_names(self, caller: Caller, group_id: GroupId) -> list[MemberName]:
        """Those that the caller can report, in alphabetical order."""
        members, me = await self._other_members(caller, group_id), caller.id or ""
        reported = set(await self._reports.ids_by(me)) if me else set()
        names = (
            MemberName(number, each.name, _member_id(me, group_id, number, each) in reported)
            for number, each in members.items()
        )
        return sorted(names, key=lambda each: each.name.casefold())

    async def report_member_name(
        self, caller: Caller, group_id: GroupId, number: int | None
    ) -> None:
        """For whoever is shown the name: a club's members, or anyone with a tournament's link."""
        reporter, members = caller.signed_in().id, await self._other_members(caller, group_id)
        if number is None or (member := members.get(number)) is None:
            raise Refused(RefusalCode.INVALID_INPUT, N_("Choose another member."))
        new_id = _member_id(reporter, group_id, number, member)
        if await self._admit(caller, new_id):
            about = reporter, member.players[0], member.name
            await self._reports.add(
                Report(
                    new_id, now_ms(), Subject.NAME, "", *about, group=group_id.path, of_member=True
                )
            )

    async def block(self, caller: Caller, table_id: str, author: int) -> TableView:
        """They are muted at this table too."""
        snapshot, sayings = await self._recent(table_id)
        await self._blocks.add(caller, _other(caller, snapshot, sayings, author))
        # The table may no longer know someone who has left it.
        with ignoring(RefusalCode.INVALID_INPUT):
            return await self._chat.mute(caller, table_id, author, True)
        return await self._access.view(caller, table_id)

    async def remove(self, caller: Caller, table_id: str, author: int) -> TableView:
        async def remove(tx: TableTransaction, player: str) -> None:
            by = tx.seat_of(player)
            removing.ask(tx, by, author, await self._repository.words.written_at(tx.table.id))

        await self._access.change(caller, table_id, remove)
        await hide_earlier_chat(self._repository, await self._repository.load(table_id))
        return await self._access.view(caller, table_id)

    async def export_reports(self, caller: Caller) -> list[object]:
        """Without what they quote, which is someone else's."""
        return [
            {"at": _moment(each.at), "table": each.table_id or None, "about": each.subject}
            for each in await self._reports.open_by(caller.signed_in().id)
        ]

    async def export_blocks(self, caller: Caller) -> list[object]:
        return [{"id": b.id, "at": _moment(b.at)} for b in await self._blocks.mine(caller)]

    async def _recent(self, table_id: str) -> tuple[Snapshot, list[Saying]]:
        snapshot = await self._repository.load(table_id)
        start = snapshot.table.log_length - _RECENT_EVENTS
        return snapshot, await sayings_at(self._repository, snapshot, start)

    async def _other_members(self, caller: Caller, group_id: GroupId) -> dict[int, Member]:
        group = await self._groups.shown_to(caller.id, group_id)
        shown = {**group.members, **group.former}
        return {
            n: each for n, each in shown.items() if each.players and caller.id not in each.players
        }

    async def _admit(self, caller: Caller, new_id: str) -> bool:
        """False for a repeat. A new report counts towards the limits."""
        if await self._reports.exists(new_id):
            return False
        await self._access.rate_limiter.spend(Rate.REPORTS_BY_PLAYER, caller.signed_in().id)
        await self._access.rate_limiter.spend(Rate.DAILY_REPORTS_BY_ADDRESS, caller.address)
        return True

    async def _file(
        self,
        caller: Caller,
        snapshot: Snapshot,
        person: Person,
        subject: Subject,
        sayings: list[Saying],
    ) -> TableView:
        reporter, table_id = caller.signed_in().id, snapshot.table.id
        found = (await texts_of(self._repository, {person.name})).get(person.name)
        name = found[0].text if found else ANONYMOUS
        said = {Subject.PLAYER: "", Subject.NAME: name}.get(subject)
        new_id = _id(reporter, table_id, person, subject, sayings[0].text if said is None else said)
        if await self._admit(caller, new_id):
            quotes = tuple(Quote(str(each.cursor), each.subject, each.text) for each in sayings)
            report = Report(
                new_id, now_ms(), subject, table_id, reporter, person.player, name, quotes
            )
            for recording in [each.recording for each in sayings if each.recording][-1:]:
                sound = await self._repository.store.recording(table_id, recording)
                report.recording = sound or b""
            await self._reports.add(report)
        return await self._access.view(caller, table_id)


def _id(reporter: str, table_id: str, person: Person, subject: Subject, said: str) -> str:
    return report_id(reporter, table_id, subject, f"{person.author} {said}")


def _member_id(reporter: str, group_id: GroupId, number: int, member: Member) -> str:
    return report_id(reporter, f"{group_id.path} {number}", Subject.NAME, member.name)


def _other(caller: Caller, snapshot: Snapshot, sayings: list[Saying], author: int) -> Person:
    me = caller.signed_in().id
    for person in people_at(snapshot.table, sayings):
        if person.author == author and person.player != me:
            return person
    raise muting.no_other_seat()


def _last(person: Person, sayings: list[Saying]) -> list[Saying]:
    """The last few of each kind, newest first and without repeats."""
    own = [each for each in sayings if each.author == person.author and not each.is_hidden]
    latest = {(each.subject, each.text): each for each in own}
    newest = sorted(latest.values(), reverse=True)
    return [
        each
        for subject, most in _SHOWN.items()
        for each in [each for each in newest if each.subject is subject][:most]
    ]


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)
