"""The dates of clubs and tournaments."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr
from dateutil.tz import tzical
from icalendar import Calendar

from api.dates.calendar import calendar_of
from api.dates.model import Date, Schedule, schedule_from
from api.dates.service import Dates, DateView
from api.players.groups import GroupId
from api.refusals import Refused
from api.storage.clock import now_ms
from api.storage.formats import Decoder
from tests.harness.client import Client
from tests.harness.forms import form_of
from tests.harness.tournaments import Cup, attempt, refusal

DATE = "date { startsAt weekly timeZone coming notComing myAnswer }"
HOUR, DAY = 3600, 86_400


def ms(text):
    return int(datetime.fromisoformat(text).timestamp()) * 1000


def from_now(zone="UTC", **later):
    moment = datetime.fromtimestamp(now_ms() / 1000, ZoneInfo(zone)) + timedelta(**later)
    return {"start": f"{moment:%Y-%m-%dT%H:%M}", "timeZone": zone}


def club_of(site, *names):
    founder, *others = members = [Client.guest(site, name) for name in names]
    club = attempt(founder, "createClub", "club { id }", name="Tuesdays")["club"]["id"]
    for other in others:
        attempt(other, "joinClub", clubId=club)
    return club, *members


def date_of(member, club):
    return member.query(f'{{ club(id: "{club}") {{ {DATE} }} }}')["club"]["date"]


@pytest.mark.parametrize(
    ("start", "zone", "in_utc"),
    [
        ("2027-03-19T19:30", "Europe/Berlin", ["03-19T18:30", "03-26T18:30", "04-02T17:30"]),
        ("2027-10-29T19:30", "America/New_York", ["10-29T23:30", "11-05T23:30", "11-13T00:30"]),
        ("2027-03-27T20:00", "Australia/Lord_Howe", ["03-27T09:00", "04-03T09:00", "04-10T09:30"]),
    ],
)
def test_a_weekly_date_keeps_its_hour_when_the_clocks_change(start, zone, in_utc, tmp_path):
    wanted = [ms(f"2027-{each}Z") for each in in_utc]
    schedule = schedule_from(start, zone, True, wanted[0] - 1)
    assert [schedule.first_after(at - 1) for at in wanted] == wanted
    assert [schedule.first_after(at) for at in wanted[:2]] == wanted[1:]

    name = "Fri;days, \\ Zoë"
    view = DateView(
        "club-1", GroupId("club", "1"), name, schedule, wanted[0], 0, [], [], True, None
    )
    file = calendar_of(view, "https://example.org/clubs/1")
    [event] = Calendar.from_ical(file).events
    assert event["summary"] == f"Mag Blast: {name}"
    # Another library reads the zone from the file alone, as a calendar may.
    rules = re.search(rb"BEGIN:VTIMEZONE.*END:VTIMEZONE", file, re.DOTALL)[0]
    (tmp_path / "zone.ics").write_bytes(rules)
    first = event.start.replace(tzinfo=tzical(str(tmp_path / "zone.ics")).get(zone))
    meetings = rrulestr(event["rrule"].to_ical().decode(), dtstart=first)[:3]
    assert [int(each.timestamp()) * 1000 for each in meetings] == wanted


@pytest.mark.parametrize(
    ("start", "zone", "reason"),
    [
        ("2027-03-28T02:30", "Europe/Berlin", "clocks go forward"),
        ("2027-02-28T19:30", "UTC", "within the next"),
        ("9999-12-31T23:59", "America/Lima", "within the next"),
        ("0001-01-01T00:00", "Asia/Tokyo", "within the next"),
        ("2027-03-05T19:30+01:00", "UTC", "without an offset"),
        ("2027-03-05", "UTC", "without an offset"),
        ("2027-03-05T19:30", "../etc/passwd", "no time zone"),
    ],
)
def test_an_impossible_date_is_refused_with_the_reason(start, zone, reason):
    with pytest.raises(Refused, match=reason):
        schedule_from(start, zone, False, ms("2027-03-01T00:00Z"))


def test_a_date_of_format_1_opens():
    date = Decoder(Date)(Path(__file__).with_name("format1.json").read_bytes())
    assert date.schedule == Schedule(datetime(2027, 3, 19, 19, 30), "Europe/Berlin", True)
    assert date.answer_of(("ann",), date.present(ms("2027-03-19T19:00Z"))) is True


def test_members_say_each_week_whether_they_come(room):
    club, ann, bob = club_of(room, "Ann", "Bob")
    when = from_now(days=1) | {"clubId": club, "weekly": True}
    assert refusal(bob, "setDate", **when) == "NOT_HOST"
    assert refusal(Client.guest(room), "answerDate", clubId=club, coming=True) == "NOT_FOUND"
    assert refusal(bob, "answerDate", clubId=club, coming=True) == "INVALID_INPUT"
    assert refusal(bob, "answerDate", coming=True) == "INVALID_INPUT"
    first = attempt(ann, "setDate", DATE, **when)["date"]["startsAt"]
    for member, coming in ((ann, False), (ann, True), (bob, False)):
        assert refusal(member, "answerDate", clubId=club, coming=coming, startsAt=first) is None
    attempt(ann, "setDate", **when)
    room.wait(DAY + HOUR)
    date = date_of(bob, club)
    assert (date["coming"], date["notComing"], date["myAnswer"]) == (["Ann"], ["Bob"], False)

    room.wait(2 * HOUR)
    date = date_of(bob, club)
    assert ms(date["startsAt"]) - ms(first) == 7 * DAY * 1000
    assert (date["coming"], date["notComing"], date["myAnswer"]) == ([], [], None)
    assert refusal(bob, "answerDate", clubId=club, coming=True, startsAt=first) == "INVALID_INPUT"
    attempt(ann, "cancelDate", clubId=club)
    assert date_of(bob, club) is None


def test_an_answer_is_exported_and_erased_and_a_date_ends_with_its_tournament(room):
    cup, dates = Cup(room), room.services[Dates]
    cup_date = attempt(
        cup.organiser, "setDate", tournamentId=cup.id, weekly=True, **from_now(days=1)
    )
    assert cup_date["refusal"] is None
    assert cup.refusal("answerDate", coming=True) == "NOT_SEATED"
    ann = cup.enter("Ann")
    assert cup.refusal("answerDate", ann, coming=True) is None
    assert cup.read(Client(room), f"{{ {DATE} }}")["date"]["coming"] == ["Ann"]
    caller = room.run(room.services.authenticate(ann.token, "127.0.0.1"))
    [answer] = json.loads(room.run(room.services.stored_data.export(caller)))["dates"]
    assert (answer["of"], answer["coming"]) == ("tournament", True)
    ann.refusal("forgetMe")
    stored = f"tournament-{cup.id}"
    assert room.run(dates.repository.read(stored)).answers == {}

    cup.do("startRound")
    cup.do("endTournament")
    assert cup.read(selection=f"{{ {DATE} }}")["date"] is None
    room.wait(DAY - HOUR / 2)
    room.run(dates.remind(stored))
    assert room.run(dates.repository.read(stored)).schedule is None


def test_a_date_through_the_pages(person):
    ann, bob = person(), person()
    club = ann.press("/clubs", "Found the club", club="Tuesdays", name="Ann").url.path
    assert "Set a date" not in bob.press(club, "Join the club", name="Bob").text
    assert f'href="{club}/date"' in ann.get(club).text and bob.get(f"{club}/date").url.path == club
    refused = ann.press(
        f"{club}/date", "Save the date", start="2001-01-01T10:00", zone="Asia/Tokyo"
    )
    assert "within the next 180 days" in refused.text and "2001-01-01T10:00" in refused.text

    day = f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d}"
    ann.press(f"{club}/date", "Save the date", start=f"{day}T19:30", zone="Asia/Tokyo")
    old_tab, late = form_of(ann.get(f"{club}/date"), "Save"), form_of(bob.get(club), "cannot come")
    page = bob.press(club, "I am coming").text
    assert f'<time datetime="{day}T10:30:00+00:00">' in page and "Coming: 1" in page
    before = Calendar.from_ical(bob.get(f"{club}/date.ics").content).events[0]
    assert person().get(f"{club}/date.ics").status_code == 404

    ann.press(f"{club}/date", "Save the date", start=f"{day}T20:00")
    assert f"{day}T11:00:00" in ann.submit(old_tab).text
    assert "has been changed" in (page := bob.submit(late).text) and "oming: 1" not in page
    after = Calendar.from_ical(bob.get(f"{club}/date.ics").content).events[0]
    assert after["uid"] == before["uid"] and after["sequence"] > before["sequence"]
    assert "Next meeting" not in ann.press(f"{club}/date", "Call the date off").text
