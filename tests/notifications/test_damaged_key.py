"""A damaged key for notifications must not keep players from their profile and their data."""

import pytest

from api.commands.doctor.command import doctor
from api.notifications.keys import PUSH_KEY
from tests.harness.commands import run
from tests.harness.forms import Visitor
from tests.harness.processes import RedisServer, Site


@pytest.mark.slow
def test_the_profile_opens_and_the_host_is_told(tmp_path):
    settings = {"MAGBLAST_PUSH_CONTACT": "mailto:host@example.org"}
    with RedisServer(tmp_path) as redis, Site(tmp_path, redis.url, **settings) as site:
        redis.client().set(PUSH_KEY, "not a key")
        with Visitor(site) as ann:
            profile = ann.press("/me", "Save", name="Ann").text
        assert "Yes, forget me" in profile and "Notify this device" not in profile
        said = run(doctor, status=1, REDIS_URL=redis.url, **settings)
        assert "The key for notifications is damaged" in said
        assert redis.client().get(PUSH_KEY) == b"not a key"
    assert site.exceptions == []
