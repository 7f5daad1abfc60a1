"""A group's date as it is stored. Plain numbers are milliseconds since 1970."""

import contextlib
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct, field

from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.storage.formats import Stored

# A meeting is the present one for this long. It is also its length in a calendar.
LASTS_MS = 2 * 3_600_000
REMINDER_MS = 3_600_000
# Moving a date again and again cannot remind people more often than this.
_BETWEEN_REMINDERS_MS = 600_000
MOST_DAYS_AHEAD = 180
_WEEK = timedelta(weeks=1)
_WEEK_MS = 7 * 86_400_000


@cache
def time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


class Schedule(Struct, frozen=True):
    # As a clock in that zone shows it, so that a weekly date keeps its hour all year.
    start: datetime
    zone: str
    weekly: bool

    def meeting(self, week: int) -> datetime:
        return (self.start + week * _WEEK).replace(tzinfo=ZoneInfo(self.zone))

    def first_after(self, moment: int) -> int | None:
        # A week may be an hour short, so the search starts one early.
        weeks = max(0, (moment - _ms(self.meeting(0))) // _WEEK_MS - 1)
        candidates = range(weeks, weeks + 4) if self.weekly else [0]
        return next((at for week in candidates if (at := _ms(self.meeting(week))) > moment), None)

    def on_its_clock(self, moment: int) -> str:
        return f"{datetime.fromtimestamp(moment // 1000, ZoneInfo(self.zone)):%Y-%m-%dT%H:%M}"


def schedule_from(typed: str, zone: str, weekly: bool, now: int) -> Schedule:
    if zone not in time_zones():
        raise _invalid(N_("That is no time zone. One looks like Europe/Berlin."))
    start = _clock_time(typed)
    schedule = Schedule(start, zone, weekly)
    first = schedule.meeting(0)
    if not now < _ms(first) <= now + MOST_DAYS_AHEAD * 86_400_000:
        message = N_("Choose a time within the next %(days)s days.")
        raise Refused(RefusalCode.INVALID_INPUT, message, days=MOST_DAYS_AHEAD)
    if first.astimezone(UTC).astimezone(first.tzinfo).replace(tzinfo=None) != start:
        raise _invalid(N_("The clocks go forward that night, so there is no such time."))
    return schedule


def _clock_time(typed: str) -> datetime:
    for pattern in ("%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"):
        with contextlib.suppress(ValueError):
            return datetime.strptime(typed.strip().replace(" ", "T"), pattern).replace(second=0)
    raise _invalid(N_("Give a day and a time without an offset, as in 2030-05-17T19:30."))


def _invalid(message: str) -> Refused:
    return Refused(RefusalCode.INVALID_INPUT, message)


def _ms(moment: datetime) -> int:
    return int(moment.timestamp()) * 1000


class Answer(Struct, frozen=True):
    # It holds for this one meeting.
    starts_at: int
    coming: bool


class Date(Stored, omit_defaults=True):
    # None once it is called off.
    schedule: Schedule | None = None
    changed_at: int = 0
    # By player.
    answers: dict[str, Answer] = field(default_factory=dict)
    # The meeting of the last reminder, and when that was sent.
    reminded_of: int = 0
    reminded_at: int = 0

    def present(self, now: int) -> int | None:
        """The start of the meeting that is going on, or else of the next."""
        return self.schedule.first_after(now - LASTS_MS) if self.schedule else None

    def answer_of(self, players: tuple[str, ...], starts_at: int) -> bool | None:
        answers = filter(None, map(self.answers.get, players))
        return next((each.coming for each in answers if each.starts_at == starts_at), None)

    def next_reminder(self, now: int) -> tuple[int, int] | None:
        """When it is due, and the start of its meeting."""
        starts_at = self.schedule.first_after(now) if self.schedule else None
        if self.schedule and starts_at == self.reminded_of:
            starts_at = self.schedule.first_after(self.reminded_of)
        if starts_at is None:
            return None
        return max(starts_at - REMINDER_MS, self.reminded_at + _BETWEEN_REMINDERS_MS), starts_at
