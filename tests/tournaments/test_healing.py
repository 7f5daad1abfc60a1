"""Redis goes back to a backup in the middle of a tournament's work."""

import contextlib

import pytest
from redis import Redis

from api.storage import keys
from api.tables.model.table import Origin
from api.tournaments.service import Tournaments
from tests.harness.tournaments import Cup, attempt


@pytest.fixture
def redis(room):
    with contextlib.closing(Redis.from_url(room.redis_url)) as redis:
        yield redis


def back_up(redis):
    """Gives a function that restores it."""
    saved = {key: redis.dump(key) for key in redis.scan_iter()}

    def restore():
        # In one transaction, since the server goes on writing.
        pipeline = redis.pipeline().flushall()
        for key in filter(saved.get, saved):
            pipeline.restore(key, 3_600_000, saved[key])
        pipeline.execute()

    return restore


def read(room, cup):
    tournaments = room.services[Tournaments]
    return tournaments.director, room.run(tournaments.repository.read(cup.id))


@pytest.mark.parametrize("seated", [False, True])
def test_a_round_that_a_restore_has_undone_leaves_no_tables(room, redis, seated):
    cup, before = Cup(room, 8), set(redis.keys(keys.ANY_TABLE))
    restore = back_up(redis)
    cup.do("startRound")
    director, stale = read(room, cup)
    stale.running.seated = seated
    restore()
    room.run(director.advance(stale))
    assert cup.read()["status"] == "OPEN" and set(redis.keys(keys.ANY_TABLE)) == before
    cup.do("startRound")
    assert len(set(redis.keys(keys.ANY_TABLE)) - before) == 2


def test_a_result_that_a_restore_has_undone_is_played_again(room, redis):
    cup = Cup(room, rounds=1)
    cup.do("startRound")
    [table_id], restore = cup.tables(), back_up(redis)
    for name in ("P0", "P1", "P2"):
        cup.players[name].do("concede", tableId=table_id)
    stale = room.run(room.services.repository.load(table_id))
    restore()
    director, _ = read(room, cup)
    room.run(director.report(cup.id, stale))
    assert cup.read()["status"] == "PLAYING"
    cup.finish_games()
    room.run(director.work(cup.id))
    assert cup.points() == {"P0": 10, "P1": 6.67, "P2": 3.33, "P3": 0}


def test_a_missing_table_is_dealt_again_and_a_strangers_is_replaced(room):
    cup, tables = Cup(room, 8), room.services.repository
    cup.do("startRound")
    (lost, first), (taken, second) = cup.tables().items()
    room.run(tables.store.delete(lost))
    room.run(tables.change(taken, lambda tx: setattr(tx.table, "origin", Origin("club", "0"))))
    room.run(read(room, cup)[0].work(cup.id))
    healed = cup.tables()
    assert lost in healed and taken not in healed and list(healed.values()) == [first, second]
    for table_id, names in healed.items():
        assert [seat["name"] for seat in cup.organiser.table(table_id)["seats"]] == names
    assert cup.organiser.table(taken)["status"] == "PLAYING"


def test_a_club_does_not_count_a_table_that_no_round_has(room, redis):
    cup = Cup(room, 0)
    club = attempt(cup.organiser, "createClub", "club { id }", name="Cups")["club"]["id"]
    cup = Cup(room, 3, club, cup.organiser)
    cup.enter("Olga", cup.organiser)
    key = room.services[Tournaments].repository.keys(cup.id).document
    older, counts = redis.get(key), []
    for is_listed in (False, True):
        cup.do("startRound")
        [table_id] = cup.tables()
        cup.finish_games()
        if not is_listed:
            redis.set(key, older, keepttl=True)
        finished = room.run(room.services.repository.load(table_id))
        room.run(read(room, cup)[0].report(cup.id, finished))
        counts += cup.organiser.query(f'{{ club(id: "{club}") {{ gameCount }} }}')["club"].values()
    assert counts == [0, 1]
