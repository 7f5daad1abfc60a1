import pytest

from api.clubs import keys as club_keys
from api.records import keys as record_keys
from api.settings import DAY
from api.storage import keys
from api.tables.storage.indexes import COMPLETE
from tests.harness.client import Client
from tests.harness.processes import RedisServer, Site, wait_until

LIFE_SECONDS = 600
# Does to Redis what so many milliseconds would: keys expire, and tables come due.
PASS_TIME = """
local passed = tonumber(ARGV[1])
for _, key in ipairs(redis.call('KEYS', '*')) do
  local left = redis.call('PTTL', key)
  if left >= 0 then redis.call('PEXPIRE', key, left - passed) end
end
for _, due in ipairs(KEYS) do
  for _, id in ipairs(redis.call('ZRANGE', due, 0, -1)) do
    redis.call('ZINCRBY', due, -passed, id)
  end
end
"""
# The server then notices soon, and remembers a token only for a moment.
ALERT = """
from api.players.token_cache import TokenCache
from api.tables.live import watchers
from api.tables.worker import scheduler
watchers.LINGER_SECONDS = watchers.REFRESH_SECONDS = scheduler.SWEEP_SECONDS = 0.2
TokenCache.__init__ = lambda cache, seconds, init=TokenCache.__init__: init(cache, seconds / 600)
"""


def test_the_default_lifetimes(site, redis_server):
    redis, ann = redis_server.client(), Client.guest(site)
    waiting, playing = ann.do("createTable")["id"], ann.start_against("CADET")
    ann.play(playing)
    me = ann.query("{ me { id } }")["me"]["id"]
    days = {
        keys.table(waiting).state: 1,
        **dict.fromkeys(keys.table(playing)[:3], 30),
        keys.player(me): 365,
        keys.player_tables(me): 365,
    }
    assert {key: redis.ttl(key) / DAY for key in days} == pytest.approx(days, abs=0.001)


def test_in_the_end_nothing_is_left_in_redis(tmp_path):
    lasting = "OPEN_TABLE", "TABLE", "GUEST"
    lives = {f"MAGBLAST_{what}_DAYS": str(LIFE_SECONDS / DAY) for what in lasting}
    with RedisServer(tmp_path) as server, Site(tmp_path, server.url, patch=ALERT, **lives) as site:
        redis, ann = server.client(), Client.guest(site)
        ann.do("createTable", options={"public": True})
        table_id = ann.start_against("CADET", public=True)
        with ann.follow(table_id) as updates:
            updates.next()
            ann.play(table_id)
            wait_until(lambda: ann.happened(table_id).count("ShipDeployed") == 5)
            due = [keys.due(shard) for shard in range(keys.SHARDS)]
            redis.eval(PASS_TIME, len(due), *due, LIFE_SECONDS * 1000)
            assert updates.until(lambda update: update["refusal"])["refusal"]["code"] == "NOT_FOUND"

        # Empty indexes stay. Counters, presence and the heartbeat have lives of their own.
        indexes = [index(n) for index in (keys.due, keys.public) for n in range(keys.SHARDS)]
        marks = keys.WORDS_MIGRATED, club_keys.CLUBS_MIGRATED, record_keys.UPLOADS_LISTED
        short_lived = ":rate:", ":presence:", ":heartbeat"

        def others():
            return {key.decode() for key in redis.scan_iter()} - {*indexes, *marks}

        wait_until(lambda: all(any(part in key for part in short_lived) for key in others()))
        wait_until(lambda: all(redis.zrange(key, 0, -1) == [COMPLETE.encode()] for key in indexes))
        assert all(redis.ttl(key) != -1 for key in others())
        wait_until(lambda: ann.refusal("joinTable", tableId=table_id) == "UNAUTHENTICATED")
