"""Every game of a club counts once, whatever happens to the workers, and a club stays small."""

import asyncio

import pytest

from api import bounds
from api.clubs import membership, results
from api.clubs.model import Club
from api.clubs.view import ClubView
from api.refusals import Refused
from api.store import keys
from api.store.formats import encode
from api.tables.model.options import Options
from api.tables.model.table import Seat, Table
from engine.game import Game
from engine.pieces import Rules
from engine.terms import BotLevel
from tests.harness.clubs import club_game, founded
from tests.harness.in_process import running, until
from tests.harness.processes import RedisServer
from tests.harness.staging import guest

DAY = 86_400


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("clubs")) as server:
        yield server


def all_archived(redis, tables):
    return all(redis.exists(keys.table(table_id).archive) for table_id in tables)


async def test_workers_that_race_and_die_after_reporting_count_each_game_once(server, monkeypatch):
    monkeypatch.setattr("api.worker.scheduler.LEASE_MS", 1)
    monkeypatch.setattr("api.worker.scheduler.SWEEP_SECONDS", 0.05)
    async with running(server.url) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        tables = [await club_game(services, club_id, ann, bob) for _ in range(12)]

        async with running(server.url, worker=True, web=False) as dying:
            reported = set()

            async def die(table_id, reported_to):
                reported.add(table_id)
                raise asyncio.CancelledError

            monkeypatch.setattr(dying.repository, "archive", die)
            await until(lambda: len(reported) > 3)
        async with running(server.url, True, web=False), running(server.url, True, web=False):
            await until(lambda: all_archived(server.client(), tables))

        club = await services.clubs.view(ann, club_id)
        assert [(each.games, each.wins) for each in club.standings] == [(12, 12), (12, 0)]
        games = await services.club_tables.past_games(club, 50)
        assert sorted(game.table_id for game in games) == sorted(tables)


async def test_two_players_who_found_a_club_at_once_get_one(server):
    async with running(server.url, worker=True) as services, running(server.url) as elsewhere:
        (ann, _), (bob, _) = await guest(services, "Ann"), await guest(services, "Bob")
        table_id = await club_game(services, None, ann, bob)
        one, other = await asyncio.gather(
            services.club_tables.found_from(ann, "Ann's", table_id),
            elsewhere.club_tables.found_from(bob, "Bob's", table_id),
        )

        async def is_reported():
            return (await services.repository.load(table_id)).table.reported_to

        assert await until(is_reported) == one.id == other.id
        assert [(club.id, club.games) for club in await services.clubs.mine(ann)] == [(one.id, 1)]


async def test_a_club_outlives_its_tables_by_a_year_from_its_last_game(server):
    redis = server.client()
    async with running(server.url, worker=True, table_seconds=1) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        redis.expire(keys.club(club_id).state, 100)
        table_id = await club_game(services, club_id, ann, bob)
        await until(lambda: not redis.exists(keys.table(table_id).state))
        [game] = await services.club_tables.past_games(await services.clubs.view(ann, club_id), 5)
    assert game.table_id is None and game.finishers[0].member.name == "Ann"
    lives = [redis.ttl(key) / DAY for key in keys.club(club_id)[:3]]
    assert lives == pytest.approx([365] * 3, abs=0.01)


async def test_members_clubs_and_history_are_bounded(server, monkeypatch):
    for bound in ("MAX_MEMBERS_PER_CLUB", "MAX_CLUBS_PER_PLAYER", "CLUB_GAMES_KEPT"):
        monkeypatch.setattr(bounds, bound, 3)
    async with running(server.url, worker=True) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        others = [(await guest(services, "Cy"))[0] for _ in range(5)]
        joins = (services.clubs.join(other, club_id) for other in others)
        creations = (services.clubs.create(ann, "More") for _ in range(6))
        for attempts, room, code in ((joins, 1, "CLUB_CLOSED"), (creations, 2, "RATE_LIMITED")):
            found = await asyncio.gather(*attempts, return_exceptions=True)
            refusals = [each.code for each in found if isinstance(each, Refused)]
            assert refusals == [code] * (len(found) - room)

        tables = [await club_game(services, club_id, ann, bob) for _ in range(5)]
        await until(lambda: all_archived(server.client(), tables))
        club = await services.clubs.view(ann, club_id)
        games = await services.club_tables.past_games(club, 3)
        assert club.games == 5 and [game.number for game in games] == [5, 4, 3]
        assert server.client().llen(keys.club(club_id).games) == 3


def club_with(*players):
    club = Club("c", "Club", 0)
    for player in players:
        membership.join(club, player, player)
    return club


def finished(players, exits, rules=None):
    """`players` are ids or bot levels, and `exits` the seats that concede, in order."""
    game, _ = Game.start(len(players), rules or Rules(), "seed")
    for seat in exits:
        game.concede(seat)
    seats = [
        Seat("", n, bot=each) if isinstance(each, BotLevel) else Seat("", n, each)
        for n, each in enumerate(players)
    ]
    return Table("t", Options(), 0, 1, seats, game=game.state)


def test_what_a_clubs_page_reads_is_as_large_after_1000_games_as_after_20():
    club, sizes = club_with(*"abcd"), []
    tables = [finished("abcd", exits) for exits in ((0, 1, 2), (3, 1, 0), (2, 0, 3))]
    for number in range(1000):
        results.count(club, tables[number % 3])
        sizes.append(len(encode(club)))
    assert max(sizes) < 1.1 * sizes[19]
    samples = [sample.games for sample in ClubView(club, club.members[0]).samples]
    assert samples == [*range(64, 1000, 64), 1000]


def test_beating_bots_is_a_win_but_moves_no_rating():
    club = club_with("a", "b")
    results.count(club, finished(["a", BotLevel.CADET, "guest"], (1, 2)))
    [ann, _] = club.members
    assert (ann.games, ann.wins, results.rating_of(ann)) == (1, 1, 1000)
    assert results.count(club, finished(["guest", "other"], [0])) is None and club.games == 1


def test_a_practice_deal_does_not_count():
    club, table = club_with("a", "b"), finished("ab", [0])
    table.practice = True
    assert results.count(club, table) is None and club == club_with("a", "b")


def test_partners_win_and_are_rated_together():
    club = club_with(*"abc")
    results.count(club, finished([*"abc", BotLevel.CADET], (1, 3), Rules(teams=True)))
    a, b, c = club.members
    assert [member.wins for member in club.members] == [1, 0, 1]
    assert results.rating_of(a) == results.rating_of(c) > 1000 > results.rating_of(b)
    assert (a.ahead_of, b.ahead_of) == ({b.number: 1}, {})


def test_former_members_are_forgotten_in_time_and_the_removed_last():
    club = club_with("founder", "pest")
    membership.remove(club, 1)
    for number in range(100):
        membership.join(club, f"p{number}", "Passer-by")
        membership.leave(club, club.members[-1])
    assert len(club.members) == 1 + bounds.FORMER_MEMBERS_KEPT
    with pytest.raises(Refused, match="REMOVED"):
        membership.join(club, "pest", "Pest")
