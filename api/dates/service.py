"""Setting a group's date, saying whether one comes, and the reminders."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

from api.dates.model import REMINDER_MS, Answer, Date, Schedule, schedule_from
from api.dates.repository import DateRepository, date_id, group_of
from api.i18n import N_
from api.players.groups import Group, GroupId
from api.players.guests import Caller
from api.players.index import PlayerIndex
from api.refusals import RefusalCode, Refused, ignoring
from api.services import Services
from api.storage.clock import now_ms
from api.storage.rate_limits import Rate
from api.tables.storage.outbox import News, Notice

# The occasion of its notices, which is stored in the outbox.
REMINDER = "date"
# A player's answers to the dates before these are deleted.
_KEPT_FOR_A_PLAYER = 100


class DateView(NamedTuple):
    id: str
    group_id: GroupId
    # The group's.
    name: str
    schedule: Schedule
    changed_at: int
    # Of the meeting that is going on, or else of the next.
    starts_at: int
    # Members' names.
    coming: list[str]
    not_coming: list[str]
    can_answer: bool
    my_answer: bool | None


class Dates:
    def __init__(self, services: Services) -> None:
        self._services, self._groups = services, services.groups
        self.repository = DateRepository(services.connection, Date)
        authors = services.repository.authors
        self.index = PlayerIndex(self.repository, "dates", authors, _forget, _KEPT_FOR_A_PLAYER)

    async def find(self, caller: Caller, group_id: GroupId) -> DateView | None:
        """None if there is no meeting to come."""
        return (await self.with_group(caller, group_id))[0]

    async def with_group(self, caller: Caller, group_id: GroupId) -> tuple[DateView | None, Group]:
        group = await self._groups.shown_to(caller.id, group_id)
        date = await self.repository.read(date_id(group_id))
        return _view(caller, group_id, group, date), group

    async def set(
        self, caller: Caller, group_id: GroupId, start: str, zone: str, weekly: bool
    ) -> DateView | None:
        """Answers hold for one meeting, so a new time asks everyone again."""
        group = await self._managed(caller, group_id)
        schedule = schedule_from(start, zone, weekly, now_ms())

        def set_date(date: Date) -> None:
            if date.schedule != schedule:
                # Calendars tell versions apart by their second.
                date.schedule, date.changed_at = schedule, max(now_ms(), date.changed_at + 1000)

        return await self._change(caller, group_id, group, set_date)

    async def cancel(self, caller: Caller, group_id: GroupId) -> None:
        await self._change(caller, group_id, await self._managed(caller, group_id), _cancel)

    async def answer(
        self, caller: Caller, group_id: GroupId, coming: bool, starts_at: int | None = None
    ) -> DateView | None:
        """With `starts_at`, an answer that comes late does not count for another meeting."""
        player = caller.signed_in().id
        group = await self._groups.shown_to(player, group_id)
        if (number := group.number_of(player)) is None:
            raise Refused(RefusalCode.NOT_SEATED, N_("Join first, and then say whether you come."))

        def answer(date: Date) -> None:
            present = None if group.is_over else date.present(now_ms())
            if present is None or starts_at not in (None, present):
                message = N_("That date has passed, or has been changed or called off.")
                raise Refused(RefusalCode.INVALID_INPUT, message)
            others = {
                p for n, member in group.members.items() if n != number for p in member.players
            }
            kept = {p: a for p, a in date.answers.items() if a.starts_at == present and p in others}
            date.answers = kept | {player: Answer(present, coming)}

        await self.index.add(player, date_id(group_id))
        view = await self._change(caller, group_id, group, answer)
        await self.index.confirm(player, date_id(group_id))
        return view

    async def remind(self, id: str) -> None:
        """For a worker, when the reminder is due. A date ends here once its group has ended."""
        reminder = (await self.repository.read(id)).next_reminder(now_ms())
        if reminder is None or reminder[0] > now_ms():
            return
        group = await self._groups.find(group_of(id))
        if group is None or group.is_over:
            await self.repository.change(id, _cancel)
            return
        if self._services.settings.push_contact is not None:
            players = {player for member in group.members.values() for player in member.players}
            notices = [Notice(REMINDER, id, each) for each in {*players, group.manager} if each]
            # Before the note below, so that a crash in between loses no reminder.
            await self._services.outbox.add(id, notices, now_ms())

        def note(date: Date) -> None:
            date.reminded_of, date.reminded_at = reminder[1], now_ms()

        await self.repository.change(id, note)

    async def news(self, id: str, player: str) -> News | None:
        """What a reminder says at the moment of sending. Whoever has said no gets none."""
        date, group = await self.repository.read(id), await self._groups.find(group_of(id))
        starts_at = date.schedule.first_after(now_ms()) if date.schedule else None
        if group is None or group.is_over or not starts_at or starts_at - now_ms() > REMINDER_MS:
            return None
        if (number := group.number_of(player)) is None and player != group.manager:
            return None
        if number is not None and date.answer_of(group.members[number].players, starts_at) is False:
            return None
        facts = {"name": group.name, "minutes": str(max(1, round((starts_at - now_ms()) / 60_000)))}
        text = N_("%(name)s begins in %(minutes)s min.")
        return News(text, facts, starts_at, path=group_of(id).path, since=date.reminded_at)

    async def export(self, caller: Caller) -> list[object]:
        player, found = caller.signed_in().id, list[object]()
        for id in await self.index.of(player):
            with ignoring(RefusalCode.UNREADABLE):
                if answer := (await self.repository.read(id)).answers.get(player):
                    at = datetime.fromtimestamp(answer.starts_at // 1000, UTC)
                    found.append(
                        {"of": group_of(id).kind, "starts_at": at, "coming": answer.coming}
                    )
        return found

    async def _managed(self, caller: Caller, group_id: GroupId) -> Group:
        player = caller.signed_in().id
        group = await self._groups.shown_to(player, group_id)
        if group.manager != player:
            message = N_("Only a club’s founder or a tournament’s organiser can set its date.")
            raise Refused(RefusalCode.NOT_HOST, message)
        if group.is_over:
            raise Refused(RefusalCode.INVALID_INPUT, N_("This tournament is over."))
        return group

    async def _change(
        self, caller: Caller, group_id: GroupId, group: Group, edit: Callable[[Date], None]
    ) -> DateView | None:
        await self._services.rate_limiter.spend(Rate.GROUP_CHANGES_BY_PLAYER, caller.signed_in().id)
        id = date_id(group_id)
        date = await self.repository.change(id, edit, caller.attempt.next_receipt(id))
        await self._groups.nudge(group_id)
        return _view(caller, group_id, group, date)


def _cancel(date: Date) -> None:
    date.schedule, date.answers = None, {}


def _forget(date: Date, player: str) -> None:
    date.answers.pop(player, None)


def _view(caller: Caller, group_id: GroupId, group: Group, date: Date) -> DateView | None:
    starts_at = date.present(now_ms())
    if starts_at is None or date.schedule is None or group.is_over:
        return None
    answers = {n: date.answer_of(member.players, starts_at) for n, member in group.members.items()}
    number = group.number_of(caller.id)
    return DateView(
        date_id(group_id),
        group_id,
        group.name,
        date.schedule,
        date.changed_at,
        starts_at,
        coming=[group.members[n].name for n, answer in answers.items() if answer],
        not_coming=[group.members[n].name for n, answer in answers.items() if answer is False],
        can_answer=number is not None,
        my_answer=None if number is None else answers[number],
    )
