"""Removing a player from a running game."""

import pytest

from api.clubs.results import FIRST_RATING, rating_of
from api.clubs.service import Clubs
from api.clubs.tables import ClubTables
from api.moderation.service import Moderation
from api.player_records.service import PlayerRecords
from api.refusals import Refused
from api.tables.model import evening
from api.tables.model.table import Origin
from tests.harness.client import NO_WAITING, lobby, rematch
from tests.harness.clubs import founded
from tests.harness.in_process import running, until
from tests.harness.staging import NO_WAITING as NO_CLOCKS
from tests.harness.staging import guest, with_services


def started(site, *names, **changes):
    table_id, *players = lobby(site, *names, **NO_WAITING)
    players[0].do("startGame", tableId=table_id)

    def change(tx):
        for name, value in changes.items():
            setattr(tx.table, name, value)

    if changes:
        with_services(site.redis_url, lambda services: services.repository.change(table_id, change))
    return table_id, *players


def test_the_host_gives_a_trolls_seat_to_a_bot_and_their_text_is_hidden(site, person):
    table_id, ann, bob, troll = started(site, "Ann", "Bob", "Troll-name")
    troll.do("say", tableId=table_id, message="Troll-chat")
    bob.do("say", tableId=table_id, message="Bob-chat")
    code = troll.table(table_id, "{ seatCode }")["seatCode"]
    assert bob.refusal("removePlayer", tableId=table_id, author=2) == "NOT_HOST"
    for author in (0, 9):
        assert ann.refusal("removePlayer", tableId=table_id, author=author) == "INVALID_INPUT"

    with bob.follow(table_id) as updates:
        for _ in range(2):
            seat = ann.do("removePlayer", tableId=table_id, author=2)["seats"][2]
        updates.until(lambda update: update["table"]["seats"][2]["name"] == "Anon")
    assert (seat["bot"], seat["absence"]) == ("CAPTAIN", "REMOVED")
    assert troll.table(table_id)["game"]["hand"] is None
    assert troll.refusal("say", tableId=table_id, message="x") == "NOT_SEATED"
    assert troll.refusal("reclaimSeat", tableId=table_id) == "NOT_SEATED"
    assert troll.refusal("recoverSeat", tableId=table_id, code=code) == "REMOVED"

    for player in (ann, bob):
        player.do("concede", tableId=table_id)
    following = ann.do("returnToLobby", tableId=table_id)
    assert [seat["name"] for seat in following["seats"]] == ["Ann", "Bob"]
    assert troll.refusal("joinTable", tableId=following["id"]) == "REMOVED"
    paths = [f"/tables/{table_id}{page}" for page in ("", "/history", "/record.json", "/people")]
    shown = "".join(person().get(path).text for path in (*paths, f"/tables/{following['id']}"))
    assert "Troll-" not in shown + str(bob.events(table_id)) and "Bob-chat" in shown
    assert "Troll-chat" in troll.query("{ exportMe }")["exportMe"]


def test_at_a_matched_table_it_takes_most_of_the_people(site):
    table_id, ann, bob, cleo, troll = started(site, "Ann", "Bob", "Cleo", "Troll", matched=True)
    troll.do("removePlayer", tableId=table_id, author=0)
    for voter in (ann, ann, bob):
        assert voter.do("removePlayer", tableId=table_id, author=3)["seats"][3]["absence"] is None
    told = [event["text"] for event in ann.events(table_id) if "asks to remove" in event["text"]]
    assert told[1:] == [
        "Ann asks to remove Troll. Votes still needed: 2.",
        "Bob asks to remove Troll. Votes still needed: 1.",
    ]
    assert cleo.do("removePlayer", tableId=table_id, author=3)["seats"][3]["absence"] == "REMOVED"
    # The troll's own vote has gone with them.
    assert bob.do("removePlayer", tableId=table_id, author=0)["seats"][0]["absence"] is None


def test_a_host_who_is_voted_out_hands_on_the_role_and_is_not_told_that_the_host_did_it(
    site, person
):
    table_id, troll, ann, bob = started(site, "Troll", "Ann", "Bob", matched=True)
    for voter in (ann, bob):
        voter.do("removePlayer", tableId=table_id, author=0)
    seats = ann.table(table_id, "{ seats { isHost } }")["seats"]
    assert [seat["isHost"] for seat in seats] == [False, True, False]
    browser = person()
    browser.cookies.set("magblast_token", troll.token)
    listed = browser.get("/me/tables").text
    assert "You have been removed from this table." in listed and "The host has" not in listed


def test_their_chat_from_the_game_before_is_hidden_too(site):
    first, ann, troll = started(site, "Ann", "Troll-name")
    troll.do("say", tableId=first, message="Troll-chat")
    ann.do("say", tableId=first, message="Ann-chat")
    ann.do("concede", tableId=first)
    table_id = rematch(first, ann, troll)["id"]
    assert "Troll-chat" in str(ann.events(table_id))
    ann.do("removePlayer", tableId=table_id, author=1)
    shown = str(ann.events(table_id))
    assert "Troll-" not in shown and "Ann-chat" in shown


def test_it_is_refused_where_one_rival_could_decide(site):
    table_id, ann, _ = started(site, "Ann", "Bob", matched=True)
    assert ann.refusal("removePlayer", tableId=table_id, author=1) == "TOO_FEW_PLAYERS"
    table_id, ann, _ = started(site, "Ann", "Bob", origin=Origin("other", "x", arranges=True))
    assert ann.refusal("removePlayer", tableId=table_id, author=1) == "INVALID_INPUT"
    table_id, ann, _ = lobby(site, "Ann", "Bob")
    assert ann.refusal("removePlayer", tableId=table_id, author=1) == "ILLEGAL_MOVE"


@pytest.mark.parametrize(
    ("winner", "counted"),
    [(0, [(0, 0), (1, 0), (0, 0)]), (1, [(1, 0), (1, 1), (0, 0)]), (2, [(1, 0), (1, 0), (1, 1)])],
    ids=["the host wins", "another wins", "the bot wins"],
)
async def test_it_gains_no_win_and_costs_no_loss(site, winner, counted):
    async with running(site.redis_url) as services:
        club_id, *players = await founded(services, "Ann", "Bob", "Cleo")
        table_id = (await services[ClubTables].open(players[0], club_id, NO_CLOCKS)).id
        for player in players[1:]:
            await services.lobby.join(player, table_id)
        await services.lobby.start(players[0], table_id)
        await services[Moderation].remove(players[0], table_id, 2)

        def end(tx):
            for seat in {0, 1, 2} - {winner}:
                tx.add_game_events(tx.game.concede(seat))

        await services.repository.change(table_id, end)

        async def archived():
            return (await services.repository.load(table_id)).table.archived

        await until(archived)
        club = (await services[Clubs].view(players[0], club_id)).stored
        assert [(member.games, member.wins) for member in club.members] == counted
        records = [(await services[PlayerRecords].of(player)).total for player in players]
        assert [(total.games, total.wins) for total in records] == counted
        score = evening.so_far((await services.repository.load(table_id)).table).score
        standings = {each.key: (each.games, each.wins) for each in score}
        assert [standings.get(player.id, (0, 0)) for player in players] == counted
        assert rating_of(club.members[2]) >= FIRST_RATING >= rating_of(club.members[0])


async def test_a_troll_can_neither_hold_the_game_in_a_pause_nor_fill_the_log_to_stay(site):
    async with running(site.redis_url) as services:
        (ann, _), (troll, _) = await guest(services, "Ann"), await guest(services, "Troll")
        table_id = (await services.lobby.create(ann, NO_CLOCKS)).id
        await services.lobby.join(troll, table_id)
        await services.lobby.start(ann, table_id)
        await services.play.pause(troll, table_id)
        await services.repository.change(
            table_id, lambda tx: setattr(tx.table, "non_game_events", 10**6)
        )
        assert (await services[Moderation].remove(ann, table_id, 1)).pause is None
        with pytest.raises(Refused, match="NOT_SEATED"):
            await services.play.pause(troll, table_id)
