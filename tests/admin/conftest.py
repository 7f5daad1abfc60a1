import re
from types import SimpleNamespace

import pytest

from api.commands.admin import admin as app
from tests.harness.client import lobby
from tests.harness.commands import run


@pytest.fixture
def admin(site):
    def admin(*words, status=0):
        settings = {"REDIS_URL": site.redis_url, "MAGBLAST_PUBLIC_URL": site.url}
        return run(app, "--operator", "Ada", *words, status=status, **settings)

    return admin


@pytest.fixture
def operator(admin, person):
    browser = person()
    browser.press(admin("login"), "Sign in as the operator")
    return browser


@pytest.fixture
def case(site, admin):
    """A running game in which Ann has reported what a troll said."""
    table_id, ann, troll = lobby(site, "Ann", "Troll-name")
    ann.do("startGame", tableId=table_id)
    troll.do("say", tableId=table_id, message="Hello")
    cursor = troll.do("say", tableId=table_id, message="Troll-chat")["cursor"]
    ann.do("reportEvent", tableId=table_id, cursor=cursor)
    listed = admin("reports", "--most", 1)
    report, handle = re.match(r"Report (\w+) .* about player (\w+): Troll-name", listed).groups()
    assert f"table {table_id}" in listed and f"message {cursor}: Troll-chat" in listed
    return SimpleNamespace(
        table=table_id, ann=ann, troll=troll, cursor=cursor, report=report, handle=handle
    )
