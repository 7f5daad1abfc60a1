"""Every game of a club counts once, whatever happens to the workers, and a club stays small."""

import asyncio
import random

import pytest

from api import bounds
from api.clubs import founders, membership, results
from api.clubs import keys as club_keys
from api.clubs.founding import Founding
from api.clubs.model import Club
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.clubs.view import ClubView
from api.refusals import Refused
from api.storage import keys
from api.storage.formats import encode
from api.tables.model.options import Options
from api.tables.model.table import Seat, Table
from engine.game import Game
from engine.options import Rules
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


@pytest.mark.slow
async def test_workers_that_race_and_die_after_reporting_count_each_game_once(server, monkeypatch):
    monkeypatch.setattr("api.tables.worker.scheduler.LEASE_MS", 1)
    monkeypatch.setattr("api.tables.worker.scheduler.SWEEP_SECONDS", 0.05)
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

        club = await services[Clubs].view(ann, club_id)
        assert [(each.games, each.wins) for each in club.standings] == [(12, 12), (12, 0)]
        games = await services[ClubTables].past_games(club, 50)
        assert sorted(game.table_id for game in games) == sorted(tables)


async def test_two_players_who_found_a_club_at_once_get_one(server):
    async with running(server.url, worker=True) as services, running(server.url) as elsewhere:
        (ann, _), (bob, _) = await guest(services, "Ann"), await guest(services, "Bob")
        table_id = await club_game(services, None, ann, bob)
        one, other = await asyncio.gather(
            services[Founding].found(ann, "Ann's", table_id),
            elsewhere[Founding].found(bob, "Bob's", table_id),
        )

        async def is_reported():
            return (await services.repository.load(table_id)).table.reported_to

        assert (await until(is_reported)).id == one.id == other.id
        assert [(club.id, club.games) for club in await services[Clubs].mine(ann)] == [(one.id, 1)]


async def test_a_club_and_its_replays_last_a_year_from_its_last_game(server):
    redis = server.client()
    async with running(server.url, worker=True) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        redis.expire(club_keys.club(club_id).document, 100)
        table_id = await club_game(services, club_id, ann, bob)
        await until(lambda: all_archived(redis, [table_id]))
        table = keys.table(table_id)
        lives = [redis.ttl(key) / DAY for key in club_keys.club(club_id)[:3]]
        assert lives == pytest.approx([365] * 3, abs=0.01)
        assert all(redis.ttl(key) > 365 * DAY for key in (table.state, table.archive, table.words))

        def play_much_later(club):
            club.last_game_at += 100 * DAY * 1000

        await services[Clubs].repository.change(club_id, play_much_later)
        later = await club_game(services, club_id, ann, bob)
        await until(lambda: all_archived(redis, [later]))
        assert redis.ttl(table.archive) > 465 * DAY
        for member in (ann, bob):
            await services[Clubs].leave(member, club_id)
        assert redis.ttl(table.archive) <= 30 * DAY


@pytest.mark.slow
async def test_a_club_counts_all_of_a_long_evening_even_where_its_tables_are_gone(server):
    async with running(server.url) as services:
        (ann, _), (bob, _) = await guest(services, "Ann"), await guest(services, "Bob")
        tables = [await club_game(services, None, ann, bob)]
        for _ in range(60):
            await services.evenings.return_to_lobby(ann, tables[-1], True)
            tables.append((await services.evenings.return_to_lobby(bob, tables[-1], True)).id)
            await services.play.concede(bob, tables[-1])
        server.client().delete(*(keys.table(each).state for each in tables[:4]))
        club_id = (await services[Founding].found(ann, "Long", tables[4])).id
        club = await services[Clubs].join(bob, club_id)
        assert [(each.games, each.wins) for each in club.standings] == [(61, 61), (61, 0)]
        games = await services[ClubTables].past_games(club, 200)
        assert [(game.number, game.table_id) for game in games[::-1]] == [*enumerate(tables, 1)][4:]


@pytest.mark.slow
async def test_members_clubs_and_history_are_bounded(server, monkeypatch):
    for bound in ("MAX_MEMBERS_PER_CLUB", "MAX_CLUBS_PER_PLAYER", "CLUB_GAMES_KEPT"):
        monkeypatch.setattr(bounds, bound, 3)
    monkeypatch.setattr("api.clubs.repository.SPARE_GAMES", 1)
    async with running(server.url, worker=True) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        others = [(await guest(services, "Cy"))[0] for _ in range(5)]
        joins = (services[Clubs].join(other, club_id) for other in others)
        creations = (services[Clubs].create(ann, "More") for _ in range(6))
        for attempts, room, code in ((joins, 1, "CLUB_CLOSED"), (creations, 2, "RATE_LIMITED")):
            found = await asyncio.gather(*attempts, return_exceptions=True)
            refusals = [each.code for each in found if isinstance(each, Refused)]
            assert refusals == [code] * (len(found) - room)

        tables = []
        for _ in range(5):
            tables.append(await club_game(services, club_id, ann, bob))
            await until(lambda: all_archived(server.client(), tables))
        club = await services[Clubs].view(ann, club_id)
        games = await services[ClubTables].past_games(club, 3)
        assert club.games == 5 and [game.number for game in games] == [5, 4, 3]
        lives = [server.client().ttl(keys.table(each).state) / DAY for each in tables]
        assert sorted(lives) == pytest.approx([30, 30, 395, 395, 395], abs=0.01)
        assert server.client().llen(club_keys.club(club_id).history) == 4


def club_with(*players):
    club = Club("c", "Club", 0)
    for player in players:
        membership.join(club, player, 0)
    return club


def finished(players, exits, rules=None):
    """`players` are ids or bot levels, and `exits` the seats that concede, in order."""
    game, _ = Game.start(len(players), rules or Rules(), "seed")
    for seat in exits:
        game.concede(seat)
    seats = [
        Seat("", n, bot=each) if isinstance(each, BotLevel) else Seat("", n, each, entrant=each)
        for n, each in enumerate(players)
    ]
    return Table("t", Options(), 0, 1, seats, game=game.state, started_at=10)


def test_what_a_clubs_page_reads_is_as_large_after_1000_games_as_after_20():
    club, sizes = club_with(*"abcd"), []
    tables = [finished("abcd", exits) for exits in ((0, 1, 2), (3, 1, 0), (2, 0, 3))]
    for number in range(1000):
        results.count(club, tables[number % 3])
        sizes.append(len(encode(club)))
    assert max(sizes) < 1.1 * sizes[19]
    samples = [sample.games for sample in ClubView(club, "a", {}).samples]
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
    membership.remove(club, 1, 0)
    for number in range(100):
        membership.join(club, f"p{number}", 0)
        membership.leave(club, f"p{number}", 0)
    assert len(club.members) == 1 + bounds.FORMER_MEMBERS_KEPT
    with pytest.raises(Refused, match="REMOVED"):
        membership.join(club, "pest", 0)


def games_of(club):
    return {member.player: member.games for member in club.members}


def test_a_game_counts_for_those_who_were_members_at_its_start():
    club = club_with("a", "leaves", "flits", "away")
    membership.leave(club, "away", 5)
    for player in ("leaves", "flits"):
        membership.leave(club, player, 20)
    for player in ("flits", "away", "late"):
        membership.join(club, player, 30)
    results.count(club, finished(["a", "leaves", "flits", "away", "late"], (1, 2, 3, 4)))
    assert games_of(club) == {"a": 1, "leaves": 1, "flits": 1, "away": 0, "late": 0}


def test_a_recovered_seat_is_one_member_and_does_not_bring_the_founders_role():
    club, table = club_with("a", "b", "a2"), finished("ab", [1])
    table.seats[0].player, table.seats[0].former_players = "a2", ["a"]
    results.count(club, table)
    results.count(club, finished(["a2", "b"], [1]))
    assert games_of(club) == {"a": 2, "b": 2}
    assert club.member_of("a2") is club.member_of("a") and not club.is_founder("a2")
    results.count(club, finished(["a2", "a"], [1]))
    assert (club.members[0].games, club.members[0].wins) == (3, 2)


def test_a_rating_never_moves_against_the_result_that_it_predicted():
    players, chance, below = "abcdefgh", random.Random(1), 0
    club = club_with(*players)
    results.count(club, finished(players, range(7)))
    assert [results.rating_of(each) > 1000 for each in club.members] == [False] * 4 + [True] * 4
    for _ in range(60):
        seated = chance.sample(players, chance.randint(2, 8))
        before = {player: results.rating_of(club.member_of(player)) for player in seated}
        results.count(club, finished(seated, range(len(seated) - 1)))
        moves = [results.rating_of(club.member_of(each)) - before[each] for each in seated]
        assert moves[0] <= 0 <= moves[-1]
        # The favourite is expected in the upper half.
        favourite = seated.index(max(seated, key=before.get))
        if favourite < (len(seated) - 1) / 2:
            below += 1
            assert moves[favourite] <= 0
    assert below > 10
    assert not any(each.provisional for each in ClubView(club, "a", {}).standings)


def test_a_founder_who_is_long_gone_is_replaced_until_they_come_again():
    club, later = club_with(*"abc"), founders.LONG_GONE_MS + 1
    founders.attend(club, "b", later - DAY * 1000)
    assert club.is_founder("a")
    founders.attend(club, "c", later)
    assert club.is_founder("b")
    founders.attend(club, "a", later)
    assert club.is_founder("a")
    founders.hand_on(club, 2, later)
    founders.attend(club, "a", later)
    assert club.is_founder("c")
