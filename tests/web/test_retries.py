"""A mutation that is sent again with its `idempotencyKey` counts once."""

import asyncio
import json
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from graphql import build_schema, get_named_type, is_required_argument

from api.attempts import Attempt
from api.refusals import RefusalCode, Refused, unavailable
from api.schema import SCHEMA
from api.tables.graphql import retries
from tests.engine.position import fleet, position
from tests.harness.client import HTTP, Client, lobby, seated
from tests.harness.in_process import SPECTATOR, running

MUTATIONS = build_schema(SCHEMA.as_str()).mutation_type.fields
SHOWN = {"table": "table { id }", "club": "club { id }", "puzzle": "puzzle { day }"}
SHOWN |= {"player": "player { id }", "refusal": "refusal { code }"}
SHOWN |= {"tournament": "tournament { id }", "date": "date { id }", "search": "search { waiting }"}
STATE = """{ me { name } puzzle { hints { text } result { tries } table { id } }
  myClubs { id name closed } myTables { id cursor seats { id name } } }"""


def keyed(field, /, **variables):
    """An operation with a new key, which asks for the whole payload."""
    variables.setdefault("idempotencyKey", str(uuid.uuid4()))
    mutation = MUTATIONS[field]
    declared = ", ".join(f"${name}: {mutation.args[name].type}" for name in variables)
    passed = ", ".join(f"{name}: ${name}" for name in variables)
    wanted = " ".join(SHOWN.get(name, name) for name in get_named_type(mutation.type).fields)
    query = f"mutation({declared}) {{ it: {field}({passed}) {{ {wanted} }} }}"
    return {"query": query, "variables": variables}


def send(client, operation):
    return client.query(operation["query"], **operation["variables"])["it"]


@pytest.fixture
def cut_off(redis_server):
    """Sends a mutation, and then leaves Redis as if the process had died before its reply."""
    with redis_server.client() as redis:

        def cut_off(client, operation):
            before = set(redis.scan_iter("mb:idempotency:*", 10_000))
            payload = send(client, operation)
            [record] = set(redis.scan_iter("mb:idempotency:*", 10_000)) - before
            assert payload["refusal"] is None, payload
            assert redis.hdel(record, "result", "locked_until") == 2
            return payload

        yield cut_off


@pytest.fixture
def thrice(cut_off):
    """One run is cut off, one completes it, and one finds it done. Only the first has an effect."""

    def thrice(client, field, /, **variables):
        operation = keyed(field, **variables)
        first = cut_off(client, operation)
        player = Client(client.site, first.get("token") or client.token)
        state = player.query(STATE)
        assert [send(client, operation) for _ in range(2)] == [first, first], field
        assert player.query(STATE) == state, field
        return first

    return thrice


@pytest.mark.parametrize("field", MUTATIONS)
def test_every_mutation_checks_a_key_and_has_a_payload_that_a_repeat_can_get(site, field):
    mutation = MUTATIONS[field]
    fields = set(get_named_type(mutation.type).fields)
    assert "refusal" in fields
    assert fields <= {"refusal", *retries.OBJECTS, *retries.SECRETS}

    def any_value(kind):
        if hasattr(kind, "values"):
            return next(iter(kind.values))
        return {"ID": "x", "String": "x", "Int": 0, "Boolean": True}.get(kind.name, {})

    needed = {name: arg for name, arg in mutation.args.items() if is_required_argument(arg)}
    variables = {name: any_value(get_named_type(arg.type)) for name, arg in needed.items()}
    query, variables = keyed(field, idempotencyKey="short", **variables).values()
    refusal = Client(site).query(query.replace("{ code }", "{ message }"), **variables)["it"]
    assert "idempotency key" in refusal["refusal"]["message"]


@pytest.mark.slow
def test_a_lobbys_mutations_count_once_though_their_process_died(site, thrice):
    ann, bob = (
        Client(site, thrice(Client(site), "createGuest", name=name)["token"])
        for name in ("Ann", "Bob")
    )
    at = {"tableId": thrice(ann, "createTable")["table"]["id"]}
    thrice(bob, "joinTable", **at)
    for _ in range(2):
        thrice(ann, "addBot", **at)
    thrice(bob, "say", message="Once", **at)
    thrice(ann, "moveSeat", seat=0, to=1, **at)
    thrice(ann, "removeSeat", seat=2, **at)
    thrice(bob, "renameGuest", name="Rob")
    thrice(bob, "leaveTable", **at)
    table = ann.table(at["tableId"])
    assert [seat["name"] for seat in table["seats"]] == ["Ann", "Gizmo"]
    assert ann.happened(at["tableId"]).count("ChatSaid") == 1


def test_a_games_mutations_count_once_though_their_process_died(site, thrice):
    table_id, ann, bob = lobby(site, "Ann", "Bob")
    at = {"tableId": table_id}
    thrice(ann, "startGame", **at)
    for _ in range(2):
        thrice(ann, "play", **ann.answer(table_id))
    thrice(ann, "undo", undoId=ann.table(table_id, "{ undoId }")["undoId"], **at)
    thrice(ann, "pauseTable", **at)
    thrice(bob, "resumeTable", **at)
    thrice(bob, "concede", **at)
    following = thrice(ann, "returnToLobby", ready=True, **at)["table"]["id"]
    assert thrice(bob, "returnToLobby", ready=True, **at)["table"]["id"] == following
    assert ann.happened(table_id).count("MoveUndone") == 1


def test_what_is_made_alone_is_made_once_though_its_process_died(site, thrice):
    ann = Client.guest(site)
    lesson = thrice(ann, "startLesson", afresh=True)["table"]["id"]
    assert ann.table(lesson)["status"] == "PLAYING"
    thrice(ann, "startPuzzle")
    thrice(ann, "takePuzzleHint", number=1)
    code = thrice(ann, "createTransfer")["code"]
    phone = Client(site, thrice(Client(site), "redeemTransfer", code=code)["token"])
    assert Client(site).refusal("redeemTransfer", code=code) == "NOT_FOUND"
    assert phone.query(STATE) == ann.query(STATE)


def test_a_late_repeat_undoes_nothing_that_was_done_since(site, cut_off):
    table_id, ann, bob = seated(site, position(ann=fleet(red="cruiser"), bob=fleet(red="scout")))
    pause, rename = keyed("pauseTable", tableId=table_id), keyed("renameGuest", name="Annie")
    cut_off(ann, pause)
    send(ann, rename)
    bob.do("resumeTable", tableId=table_id)
    ann.mutate("renameGuest", name="Anne")
    assert [send(ann, each)["refusal"] for each in (pause, rename)] == [None, None]
    assert ann.table(table_id, "{ pause { __typename } }") == {"pause": None}
    assert ann.query("{ me { name } }") == {"me": {"name": "Anne"}}


def test_one_key_holds_over_http_batches_and_sockets_at_once(site):
    table_id, ann = lobby(site, "Ann")
    operation = keyed("addBot", tableId=table_id)

    def in_a_batch():
        batch = HTTP.post(f"{site.url}/graphql", json=[operation] * 2, headers=ann.headers)
        return [reply["data"]["it"] for reply in batch.json()]

    def over_a_socket():
        with ann.socket() as socket:
            return [socket.subscribe(operation["query"], **operation["variables"]).next()]

    with ThreadPoolExecutor(3) as threads:
        ways = in_a_batch, over_a_socket, lambda: [send(ann, operation)]
        payloads = [each for way in threads.map(lambda way: way(), ways) for each in way]
    assert payloads == [{"table": {"id": table_id}, "refusal": None}] * 4
    assert len(ann.table(table_id)["seats"]) == 2


def test_a_key_belongs_to_its_token_and_arguments_and_a_refusal_leaves_it_unused(site):
    table_id, ann = lobby(site, "Ann")
    bob, same = Client.guest(site, "Bob"), {"idempotencyKey": str(uuid.uuid4())}
    hello = keyed("say", tableId=table_id, message="Hello", **same)
    assert send(bob, hello)["refusal"] == {"code": "NOT_SEATED"}
    bob.do("joinTable", tableId=table_id)
    for client in (ann, bob):
        send(client, hello)
    send(ann, keyed("say", tableId=table_id, message="Bye", **same))
    assert ann.happened(table_id).count("ChatSaid") == 3


def test_a_repeat_tells_nothing_of_a_player_who_has_been_forgotten(site):
    table_id, ann = lobby(site, "Ann")
    guest = keyed("createGuest", name="Zoltana")
    guest["query"] = guest["query"].replace("player { id }", "player { name }")
    zoe = Client(site, send(Client(site), guest)["token"])
    join, forget = keyed("joinTable", tableId=table_id), keyed("forgetMe")
    say = keyed("say", tableId=table_id, message="Hi")
    say["query"] = say["query"].replace("table { id }", 'table { events(after: "0") { text } }')
    send(zoe, join)
    assert "Zoltana" in json.dumps(send(ann, say))
    send(zoe, forget)
    assert send(zoe, forget) == {"player": None, "token": None, "refusal": None}
    assert send(zoe, join) == {"table": None, "refusal": {"code": "UNAUTHENTICATED"}}
    assert "Zoltana" not in json.dumps([send(ann, say), send(Client(site), guest)])


def test_a_commit_whose_reply_is_lost_counts_once_among_racing_processes(redis_server):
    async def main():
        async with running(redis_server.url) as one, running(redis_server.url) as other:
            player, token = await one.guests.create("Ann", SPECTATOR.address)
            ann = SPECTATOR._replace(player=player, token=token)
            table_id = (await one.lobby.create(ann, {})).id
            commit, seed = one.repository.store.commit, uuid.uuid4().bytes

            async def lose_the_reply(*change):
                await commit(*change)
                raise unavailable()

            def say(services, seed):
                return services.chat.say(ann._replace(attempt=Attempt(seed)), table_id, "Once")

            # Neither waits for the other, as when the first has stalled for longer than its lock.
            await asyncio.gather(say(one, seed), say(other, seed))
            one.repository.store.commit = lose_the_reply
            with pytest.raises(Refused) as refused:
                await say(one, seed[::-1])
            assert refused.value.code is RefusalCode.UNAVAILABLE
            entries = await (await say(other, seed[::-1])).events(0)
            return [type(entry.event).__name__ for entry in entries]

    assert asyncio.run(main()) == ["SeatTaken", "ChatSaid", "ChatSaid"]
