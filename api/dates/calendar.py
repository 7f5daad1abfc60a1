"""A date as an iCalendar file."""

import hashlib
from datetime import UTC, date, datetime, timedelta

from api.dates.model import LASTS_MS, REMINDER_MS
from api.dates.service import DateView

# The file spells out its zone's changes of daylight saving time for this long.
_YEARS = 10
# A version is the seconds since then, which fit into the 32 bits that the format allows.
_EPOCH = 1_700_000_000


def calendar_of(view: DateView, url: str) -> bytes:
    """A later file for the same group replaces the earlier one in a calendar."""
    # It is slow to import, and most processes never need it.
    from icalendar import Alarm, Calendar, Event

    start = view.schedule.meeting(0)
    event = Event()
    event.add("uid", f"{hashlib.sha256(view.id.encode()).hexdigest()[:32]}@magblast")
    event.add("sequence", view.changed_at // 1000 - _EPOCH)
    event.add("dtstamp", datetime.fromtimestamp(view.changed_at // 1000, UTC))
    event.add("summary", f"Mag Blast: {view.name}")
    event.add("description", url)
    event.add("url", url)
    event.add("dtstart", start)
    event.add("duration", timedelta(milliseconds=LASTS_MS))
    if view.schedule.weekly:
        event.add("rrule", {"freq": "weekly"})
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", view.name)
    alarm.add("trigger", -timedelta(milliseconds=REMINDER_MS))
    event.add_component(alarm)

    calendar = Calendar()
    calendar.add("prodid", "-//Mag Blast online//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(date(start.year - 1, 1, 1), date(start.year + _YEARS, 12, 31))
    return bytes(calendar.to_ical())
