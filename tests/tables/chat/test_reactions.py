"""One-tap reactions."""

import pytest

from api.refusals import RefusalCode, Refused
from api.storage.rate_limits import Rate
from api.tables.model.reactions import ReactionKind
from engine.terms import BotLevel
from tests.engine.position import deployed
from tests.harness.client import Client, lobby, seated
from tests.harness.in_process import rate_limited
from tests.harness.staging import guest

REACT = """mutation($id: ID!, $kind: ReactionKind!) {
  react(tableId: $id, kind: $kind) { refusal { code } }
}"""
FOLLOW = """subscription($id: ID!) {
  tableUpdates(tableId: $id) { table { reactions { seat kind number } } events { cursor } }
}"""


def react(client, table_id, kind="LAUGH"):
    refusal = client.query(REACT, id=table_id, kind=kind)["react"]["refusal"]
    return refusal and refusal["code"]


def seen(client, table_id):
    return client.table(table_id, "{ reactions { seat kind } }")["reactions"]


def test_a_reaction_is_pushed_by_another_process_and_is_no_event(site, second_site):
    table_id, _, bob = seated(site, deployed("ann bob"))
    with Client(second_site).socket().subscribe(FOLLOW, id=table_id) as socket:
        assert socket.next()["table"]["reactions"] == []
        for number in (1, 2):
            assert react(bob, table_id) is None
            update = socket.next()
            assert update["table"]["reactions"] == [{"seat": 1, "kind": "LAUGH", "number": number}]
            assert update["events"] == []


def test_a_reaction_leaves_the_decision_and_its_clock_alone(room):
    table_id, *players = seated(room, deployed("ann bob"), phase_seconds=600)
    before = [player.decision(table_id) for player in players]
    assert [react(player, table_id) for player in players] == [None, None]
    assert [player.decision(table_id) for player in players] == before != [None, None]


def test_reactions_are_muted_with_their_sender(site):
    table_id, ann, bob, cy = seated(site, deployed("ann bob cy"))
    ann.do("muteSeat", tableId=table_id, seat=1)
    react(bob, table_id, "RAGE")
    react(cy, table_id, "CHEER")
    assert seen(ann, table_id) == [{"seat": 2, "kind": "CHEER"}]
    assert seen(cy, table_id) == [{"seat": 1, "kind": "RAGE"}, {"seat": 2, "kind": "CHEER"}]


def test_a_reaction_needs_a_seat_and_a_game(site):
    table_id, ann, _ = lobby(site, "Ann", "Bob")
    assert react(ann, table_id) == "INVALID_INPUT"
    ann.do("startGame", tableId=table_id)
    assert react(Client.guest(site, "Eve"), table_id) == "NOT_SEATED"
    assert seen(ann, table_id) == []


async def test_reactions_are_rate_limited(redis_server):
    async with rate_limited(redis_server.url) as services:
        ann, _ = await guest(services, "Ann")
        table_id = (await services.lobby.create(ann, {}, [BotLevel.CADET], start=True)).id
        most, _ = Rate.REACTIONS_BY_PLAYER.value
        for _ in range(most):
            await services.chat.react(ann, table_id, ReactionKind.GASP)
        with pytest.raises(Refused) as refused:
            await services.chat.react(ann, table_id, ReactionKind.GASP)
        assert refused.value.code is RefusalCode.RATE_LIMITED
        [(_, reaction)] = (await services.view(ann, table_id)).reactions
        assert reaction.number == most
