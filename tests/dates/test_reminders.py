"""Reminders, to a push service of our own."""

import re
from datetime import UTC, datetime, timedelta

from api.storage.clock import now_ms
from tests.harness.client import Client
from tests.harness.processes import RedisServer, Site, WorkerProcess, wait_until
from tests.harness.push_service import PushService
from tests.harness.tournaments import attempt

HASTY = {"MAGBLAST_AWAY_SECONDS": "1.5"}


def test_those_who_have_not_said_no_are_reminded_once(tmp_path):
    with PushService() as service, RedisServer(tmp_path) as redis:
        settings = {
            "MAGBLAST_PUSH_CONTACT": "mailto:host@example.org",
            "MAGBLAST_PUSH_ORIGINS": service.origin,
        }
        with Site(tmp_path, redis.url, "--no-worker", **settings, **HASTY) as site:
            members = [Client.guest(site, name) for name in ("Ann", "Bob", "Cy")]
            club = attempt(members[0], "createClub", "club { id }", name="Tuesdays")["club"]["id"]
            phones = [service.device() for _ in members]
            for member, phone in zip(members, phones, strict=True):
                attempt(member, "joinClub", clubId=club)
                attempt(member, "subscribePush", **phone.subscription)
            start = f"{datetime.now(UTC) + timedelta(minutes=30):%Y-%m-%dT%H:%M}"
            attempt(members[0], "setDate", clubId=club, weekly=True, start=start, timeZone="UTC")
            attempt(members[2], "answerDate", clubId=club, coming=False)
            with WorkerProcess(tmp_path, redis.url, **settings):
                for phone in phones[:2]:
                    message = phone.next()
                    assert re.fullmatch(r"Tuesdays begins in (29|30) min\.", message["text"])
                    assert message["path"] == f"/clubs/{club}"
                # The next reminder is noted after this one is sent.
                due, next_week = "mb:{dates}:dates-due", now_ms() + 6 * 86_400_000
                wait_until(lambda: redis.client().zcount(due, next_week, "+inf") == 1)
                for member, phone in zip(members, phones, strict=True):
                    assert f"/tables/{member.start_against('CADET')}" == phone.next()["path"]
        assert site.exceptions == []
