"""Requests, workers that die, and games that go, on a real Redis."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

from api import bounds
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused
from api.reviews import keys as review_keys
from api.reviews import worker as reviewer
from api.reviews.assignments import assignment_of
from api.reviews.model import ReviewStatus, decode_review
from api.reviews.service import Reviews, subject_of
from api.reviews.store import ReviewJob, ReviewStore
from api.storage.connection import RedisConnection
from api.storage.formats import encode
from api.storage.rate_limits import Rate
from api.tables.model import clocks
from api.tables.model.stand_ins import StandIn
from engine.bots.tactics import best_option
from engine.game import Game
from engine.moves import PASS, DecisionKind
from engine.options import ResponseMode, Rules
from tests.harness.in_process import SPECTATOR, rate_limited, running, until
from tests.harness.processes import RedisServer
from tests.harness.staging import stage_in
from tests.reviews.games import timid_game


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("reviews")) as server:
        yield server


@pytest.fixture
async def store(own_server, monkeypatch):
    monkeypatch.setattr(reviewer, "SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(reviewer, "RENEW_SECONDS", 0.05)
    own_server.client().flushall()
    connection = RedisConnection(own_server.url)
    yield ReviewStore(connection)
    await connection.close()


async def finished(services):
    game, events = timid_game()
    table_id, _ = await stage_in(services, game, ["Ann", "Bob"], events)
    return await services.view(SPECTATOR, table_id)


async def until_status(services, table_view, status):
    async def look():
        review = await services[Reviews].of_table(table_view)
        return review.status is status and review

    return await until(look, 120)


@pytest.mark.slow
async def test_a_review_is_queued_once_outlives_its_worker_and_expires_with_its_table(
    own_server, store
):
    redis = own_server.client()
    async with rate_limited(own_server.url) as services:
        table_view = await finished(services)
        for _ in range(3):
            await services[Reviews].request_for_table(SPECTATOR, table_view)
        assert redis.zcard(review_keys.REVIEW_QUEUE[0]) == 1
        assert redis.get(f"mb:rate:DAILY_REVIEWS_BY_ADDRESS:{SPECTATOR.address}") == b"1"
        await until_status(services, table_view, ReviewStatus.QUEUED)

        # A worker gets this far, and is not heard of again.
        job, _ = await store.lease(60_000)
        assert await store.lease(60_000) is None
        await store.renew(job, 100, 40)
        assert (await until_status(services, table_view, ReviewStatus.RUNNING)).per_cent == 40
        async with running(own_server.url, worker=True):
            assert (await until_status(services, table_view, ReviewStatus.DONE)).points
            await until(lambda: not redis.exists(*review_keys.REVIEW_QUEUE))

        await services[Reviews].request_for_table(SPECTATOR, table_view)
        assert not redis.exists(*review_keys.REVIEW_QUEUE)
    reviews, table = map(redis.pexpiretime, job.subject.keys)
    assert reviews == pytest.approx(table, abs=1_000) and table > 0


@pytest.mark.slow
async def test_an_analysis_that_keeps_dying_fails_and_can_be_asked_for_again(
    own_server, store, monkeypatch
):
    start, killed = asyncio.create_subprocess_exec, []

    async def start_and_kill(*command, **options):
        process = await start(*command, **options)
        if len(killed) < reviewer.MOST_TRIES:
            os.kill(process.pid, signal.SIGKILL)
            killed.append(process.pid)
        return process

    monkeypatch.setattr(asyncio, "create_subprocess_exec", start_and_kill)
    monkeypatch.setattr(reviewer, "LEASE_MS", 100)
    async with running(own_server.url, worker=True) as services:
        table_view = await finished(services)
        for status in (ReviewStatus.FAILED, ReviewStatus.DONE):
            await services[Reviews].request_for_table(SPECTATOR, table_view)
            await until_status(services, table_view, status)


async def test_nothing_is_stored_for_a_game_that_has_gone_or_is_not_the_one_asked_about(
    own_server, store
):
    redis = own_server.client()
    async with running(own_server.url) as services:
        gone, restored = [subject_of(await finished(services)) for _ in range(2)]
    redis.delete(gone.keys[1])
    for subject in (gone, restored._replace(ended_at=1), gone._replace(ended_at=None)):
        await store.enqueue(ReviewJob(subject, 0), "", limited=False)
    async with running(own_server.url, worker=True):
        await until(lambda: not redis.exists(*review_keys.REVIEW_QUEUE))
    await store.keep(ReviewJob(gone, 0), b"a result that comes too late")
    assert redis.keys("*review*") == []


async def test_one_address_can_have_only_so_many_waiting_and_so_many_a_day(
    own_server, store, monkeypatch
):
    monkeypatch.setattr(bounds, "MAX_PENDING_REVIEWS", bounds.MAX_PENDING_REVIEWS_BY_ADDRESS + 1)
    async with rate_limited(own_server.url) as services:

        async def is_queued(address, number):
            try:
                await services[Reviews].request_for_record(Caller(None, address), f"r{number}", 0)
            except Refused as refused:
                assert refused.code is RefusalCode.RATE_LIMITED and refused.retry_after
                return False
            return True

        most = Rate.DAILY_REVIEWS_BY_ADDRESS.value[0]
        own_server.client().set("mb:rate:DAILY_REVIEWS_BY_ADDRESS:127.0.0.4", most)
        assert not await is_queued("127.0.0.4", 0)
        assert [await is_queued("127.0.0.1", n) for n in range(101)] == [True] * 100 + [False]
        assert await is_queued("127.0.0.2", 200) and not await is_queued("127.0.0.3", 201)


async def test_a_crowd_at_one_address_is_queued_in_order_and_holds_nobody_else_up(
    own_server, store
):
    async def next_up(lasts_ms=60_000):
        return (await store.lease(lasts_ms))[0].subject.id

    crowd = [f"crowd{number}" for number in range(40)]
    async with rate_limited(own_server.url) as services:
        for name in crowd:
            await services[Reviews].request_for_record(Caller(None, "127.0.0.1"), name, 0)
        assert await next_up() == crowd[0]
        await services[Reviews].request_for_record(Caller(None, "127.0.0.2"), "other", 0)
    # One whose worker has died does not go to the back.
    assert [await next_up(0), await next_up()] == ["other", "other"]
    assert [await next_up() for _ in crowd[1:]] == crowd[1:]


async def test_a_worker_is_told_which_moves_the_player_made_in_person(own_server, store):
    game, events = Game.start(2, Rules(responses=ResponseMode.SEALED), "passes")
    async with running(own_server.url) as services:
        table_id, tokens = await stage_in(services, game, ["Ann", "Bob"], events)
        ann, bob = [await services.authenticate(token, "127.0.0.1") for token in tokens]
        asked = []
        while len(asked) < 2:
            views = [await services.view(caller, table_id) for caller in (ann, bob)]
            caller, seen = next(e for e in zip((ann, bob), views, strict=True) if e[1].decision)
            move = best_option(seen.view, seen.decision).move
            if caller is ann and seen.decision.kind is DecisionKind.RESPOND:
                move = PASS
                asked.append(int(seen.decision.key.rpartition("-")[2]))
                if len(asked) == 2:
                    await services.repository.change(table_id, lambda t: t.apply(0, PASS, "clock"))
                    continue
            await services.play.move(caller, table_id, seen.decision.key, [move.key], "pew")
        await services.repository.change(table_id, lambda tx: clocks.run_out(tx, 0))
        table_view = await services.play.concede(ann, table_id)
        await services.repository.archive(table_id)

        found = await assignment_of(ReviewJob(subject_of(table_view), 0), services)
    assert asked[0] in found.passes and asked[1] not in found.passes
    conceded = len(found.record.events) - 2
    assert StandIn(0, conceded, conceded) in found.record.stand_ins


@pytest.mark.parametrize("number", [1, 2])
def test_a_review_in_each_format_opens(number):
    review = decode_review(Path(__file__).with_name(f"format-{number}.json").read_bytes())
    assert review.points and review.swings and review.verdicts.mistakes
    assert review.outdated == (number == 1)
    assert decode_review(encode(review)) == review


@pytest.mark.slow
async def test_an_outdated_review_is_never_shown_and_is_worked_out_again(own_server, store):
    async with running(own_server.url) as services:
        table_view = await finished(services)
        subject = subject_of(table_view)
        old = Path(__file__).with_name("format-1.json").read_bytes()
        await store.keep(ReviewJob(subject, 1), old)
        for _ in range(2):
            assert await services[Reviews].of_table(table_view) == (
                ReviewStatus.QUEUED,
                0,
                (),
                (),
                {},
            )
        async with running(own_server.url, worker=True):
            await until(lambda: not own_server.client().exists(*review_keys.REVIEW_QUEUE), 120)
        shown = await services[Reviews].of_table(table_view)
    assert shown.status is ReviewStatus.DONE and shown.points != decode_review(old).points
    stored = await store.read(subject)
    assert decode_review(stored[1]).verdicts.decisions
    # Nothing in it would have to be erased.
    assert not any(word in data for data in stored.values() for word in (b"Ann", b"Bob", b"pew"))
