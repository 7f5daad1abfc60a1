"""A result belongs to those who sat down: in the evening's score, the club and the records."""

import json
from pathlib import Path

import pytest

from api.clubs.service import Clubs
from api.player_records.service import PlayerRecords
from api.storage import keys
from api.tables.model.decoding import read_table
from api.tables.model.events import Absence
from tests.harness.clubs import club_game, founded
from tests.harness.in_process import running, until
from tests.harness.staging import guest


async def until_reported(services, table_id):
    async def is_archived():
        return (await services.repository.load(table_id)).table.archived

    await until(is_archived)


async def counted(services, caller, club_id, table_id):
    """The games of each name in the evening and in the club, once the worker has reported."""
    await until_reported(services, table_id)
    score = (await services.view(caller, table_id)).evening.score
    club = await services[Clubs].view(caller, club_id)
    return (
        sorted((each.name, each.games) for each in score),
        sorted((each.member.name, each.games) for each in club.standings),
    )


async def next_game(services, host, table_id):
    await until_reported(services, table_id)
    lobby = await services.evenings.return_to_lobby(host, table_id, ready=False)
    return (await services.lobby.start(host, lobby.id)).id


async def games_in_record(services, *callers):
    return [(await services[PlayerRecords].of(each)).total.games for each in callers]


async def test_a_seat_recovered_in_another_browser_is_one_person(redis_server):
    async with running(redis_server.url, worker=True) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        first = await club_game(services, club_id, ann, bob)
        second = await next_game(services, ann, first)
        again, _ = await guest(services, "Bob")
        await services[Clubs].join(again, club_id)

        def hand_over(tx):
            tx.table.seats[1].player, tx.table.seats[1].former_players = again.id, [bob.id]

        await services.repository.change(second, hand_over)
        await services.play.concede(again, second)
        assert await counted(services, ann, club_id, second) == ([("Ann", 2), ("Bob", 2)],) * 2
        third = await next_game(services, ann, second)
        await services.play.concede(again, third)
        assert await counted(services, again, club_id, third) == ([("Ann", 3), ("Bob", 3)],) * 2
        assert await games_in_record(services, bob, again) == [2, 1]


@pytest.mark.parametrize(("came", "games"), [(False, 1), (True, 2)])
async def test_a_rematch_that_a_bot_plays_counts_only_for_someone_who_came(
    redis_server, came, games
):
    async with running(redis_server.url, worker=True) as services:
        club_id, ann, bob = await founded(services, "Ann", "Bob")
        first = await club_game(services, club_id, ann, bob)
        second = await next_game(services, ann, first)
        if came:
            await services.lobby.join(bob, second)

        def seat_a_bot(tx):
            tx.table.seats[1].absence = Absence.AWAY

        await services.repository.change(second, seat_a_bot)
        await services.seats.reclaim(bob, second)
        await services[Clubs].leave(bob, club_id)
        await services.play.concede(ann, second)
        await counted(services, ann, club_id, second)
        await services[Clubs].join(bob, club_id)
        assert await counted(services, ann, club_id, second) == ([("Ann", 2), ("Bob", games)],) * 2
        assert await games_in_record(services, ann, bob) == [2, games]


@pytest.mark.parametrize("number", [1, 2])
def test_an_old_game_belongs_to_the_first_holder_of_each_seat(number):
    stored = json.loads((Path(__file__).with_name(f"format{number}") / "setup.json").read_bytes())
    old = json.loads(stored["strings"][keys.table(stored["table_id"]).state])
    players = [seat.get("player") for seat in old["seats"]]
    assert [seat.entrant for seat in read_table(json.dumps(old).encode()).seats] == players
    if number == 2:
        old["evening"] = {"id": "earlier"}
        old["seats"][0] |= {"former_players": ["first"], "yet_to_act": False}
        old["seats"][1] |= {"absence": Absence.AWAY, "yet_to_act": True}
        seats = read_table(json.dumps(old).encode()).seats
        assert [seat.entrant for seat in seats[:2]] == ["first", None]
