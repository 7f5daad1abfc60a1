"""What common GraphQL clients send and expect, with their usual set-up."""

import hashlib
import json
import subprocess

import pytest
from websockets.exceptions import ConnectionClosed

from api import bounds
from tests.docs.test_api_manual import blocks
from tests.engine.random_games import RandomGame
from tests.harness import node
from tests.harness.client import HTTP, Client, Socket, lobby
from tests.harness.staging import stage

ME = "{ me { name } }"


def send(site, body, **headers):
    return HTTP.post(f"{site.url}/graphql", json=body, headers=headers)


def persisted(query):
    digest = hashlib.sha256(query.encode()).hexdigest()
    return {"persistedQuery": {"version": 1, "sha256Hash": digest}}


@pytest.mark.slow
def test_apollo_plays_a_game_from_its_cache_which_no_other_query_spoils(site):
    report = json.loads(node.run_node(node.FOLDER / "apollo.mjs", site.url))
    assert report["warnings"] == [] and report["batches"] and report["hashesAlone"]
    assert report["afterOtherQueries"] == report["atTheEnd"]
    assert report["moments"]["cached"] == report["moments"]["sent"]
    assert report["cachedMoves"] == 0
    game, replay = report["atTheEnd"]["game"], report["moments"]["sent"]["table"]["replay"]
    wreck = game["fleets"][1 - game["winner"]]["commandShip"]
    assert wreck["destroyed"] and wreck["damage"] == wreck["hull"]
    assert not any(f["commandShip"]["damage"] for f in replay["early"]["game"]["fleets"])


def test_code_generator_makes_types_that_check(site, tmp_path):
    (operations := tmp_path / "manual.graphql").write_text("\n".join(blocks("graphql")))
    node.run_node(node.FOLDER / "codegen.mjs", site.url, operations, tmp_path)
    (tmp_path / "node_modules").symlink_to(node.FOLDER / "node_modules")
    (tmp_path / "use.ts").write_text(
        """import type { FollowSubscription } from "./graphql";
        export * from "./index";
        declare const update: FollowSubscription["tableUpdates"];
        export const move: string | undefined = update.table?.game?.decision?.moves[0].label;
        // @ts-expect-error There is no such status.
        export const over = update.table?.status === "OVER";
        """
    )
    options = "--noEmit --strict --skipLibCheck --module preserve --target es2022 use.ts"
    command = [node.FOLDER / "node_modules" / ".bin" / "tsc", *options.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_seats_id_follows_it_as_seats_move_up(site):
    table_id, ann, bob, _ = lobby(site, "Ann", "Bob", "Cy")
    before = ann.table(table_id, "{ seats { id name } }")["seats"]
    bob.do("leaveTable", tableId=table_id)
    ann.do("addBot", tableId=table_id, level="CADET")
    *after, bot = ann.table(table_id, "{ seats { id name } }")["seats"]
    assert after == [before[0], before[2]] and bot["id"] not in [seat["id"] for seat in before]


def test_a_moments_events_name_its_ships_and_live_ids_lead_back_to_the_log(site):
    played = RandomGame(0).finish()
    table_id, tokens = stage(site.redis_url, played.game, ["Ann", "Bob"], played.events)
    ann = Client(site, tokens[0])
    shot = "... on BlastFired { cursor ship { id liveId } }"
    logged = next(event for event in ann.events(table_id, shot) if event)
    board = "game { fleets { ships { id liveId } } }"
    at = f'at(cursor: "{logged["cursor"]}") {{ events {{ {shot} }} {board} }}'
    moment = ann.table(table_id, f"{{ replay {{ {at} }} }}")["replay"]["at"]
    ship = moment["events"][-1]["ship"]
    assert ship in [each for fleet in moment["game"]["fleets"] for each in fleet["ships"]]
    assert ship["id"] != ship["liveId"] == logged["ship"]["id"] == logged["ship"]["liveId"]


def test_a_persisted_query_is_asked_for_once_and_then_runs_by_its_hash(site):
    query = "query OnlyHere { __typename }"
    alone = {"extensions": persisted(query)}
    missed = send(site, alone, accept="application/graphql-response+json")
    assert missed.status_code == 200
    assert missed.json()["errors"][0]["message"] == "PersistedQueryNotFound"
    forged = send(site, alone | {"query": ME})
    assert forged.status_code == 400 and "SHA-256" in forged.text
    by_get = {"extensions": json.dumps(persisted(query))}
    first, second = send(site, alone | {"query": query}), send(site, alone)
    for reply in (first, second, HTTP.get(f"{site.url}/graphql", params=by_get)):
        assert reply.json() == {"data": {"__typename": "Query"}}


def test_a_batch_is_answered_in_order_and_each_part_fails_on_its_own(site):
    rename = 'mutation { renameGuest(name: "Zoe") { refusal { code } } }'
    batch = [{"query": query} for query in (ME, "{ nothing }", "", rename, ME)]
    reply = send(site, batch, authorization=f"Bearer {Client.guest(site).token}").json()
    assert ["errors" in each for each in reply] == [False, True, True, False, False]
    assert [reply[at]["data"]["me"]["name"] for at in (0, -1)] == ["Ann", "Zoe"]


def test_the_limits_count_over_a_whole_batch(site):
    def aliases(count, field):
        return {"query": "{" + " ".join(f"a{n}: {field}" for n in range(count)) + "}"}

    reply = send(site, [{"query": ME}] * (bounds.BATCH_OPERATIONS + 1))
    assert reply.status_code == 400 and "1 to 20" in reply.text
    costly = aliases(12, "publicTables(first: 0) { next }")
    guest = {"query": 'mutation { createGuest(name: "Ann") { token } }'}
    first, second, third = send(site, [costly, costly, guest]).json()
    assert "errors" not in first and "too much" in str(second) and "data" not in third


@pytest.mark.parametrize(
    "params",
    [
        '{"token": "Bearer T"}',
        '{"Authorization": "Bearer T"}',
        '{"authorization": "T"}',
        '{"authToken": "T"}',
        '{"access_token": "T", "language": "de"}',
        '{"headers": {"Authorization": "bearer T"}}',
        '{"auth": {"token": "T"}}',
    ],
)
def test_a_socket_takes_its_token_in_the_usual_ways(site, params):
    params = json.loads(params.replace('T"', f'{Client.guest(site).token}"'))
    with Socket(site, params, {}) as socket:
        assert socket.subscribe(ME).next() == {"name": "Ann"}


@pytest.mark.parametrize(
    ("params", "code"),
    [
        ({"Authorization": "Bearer unknown"}, 4403),
        ({"token": "unknown"}, 4403),
        ({"Authorization": "Basic abc"}, 4400),
        ({"token": 7}, 4400),
        ({"jwt": "abc"}, 4400),
        ({"authToken": "a", "headers": {"authorization": "Bearer b"}}, 4400),
    ],
)
def test_a_token_that_is_not_understood_closes_the_socket(site, params, code):
    with pytest.raises(ConnectionClosed) as closed:
        Socket(site, params, {})
    assert closed.value.rcvd.code == code and "token" in closed.value.rcvd.reason


@pytest.mark.parametrize("params", [{"authorization": "Bearer "}, {"token": None}, {"token": ""}])
def test_no_token_makes_a_spectator(site, params):
    with Socket(site, params, {}) as socket:
        assert socket.subscribe(ME).next() is None


@pytest.mark.parametrize("header", ["Bearer mistyped", "mistyped"])
def test_a_token_that_does_not_work_is_refused_except_on_the_way_to_a_new_one(site, header):
    table_id = Client.guest(site).do("createTable")["id"]
    bot = Client(site, authorization=header)
    assert bot.error_code(f'{{ table(id: "{table_id}") {{ status }} }}') == "UNAUTHENTICATED"
    assert bot.refusal("joinTable", tableId=table_id) == "UNAUTHENTICATED"
    assert HTTP.get(f"{site.url}/tables/{table_id}", headers=bot.headers).status_code == 401
    with pytest.raises(ConnectionClosed) as closed:
        Socket(site, {}, bot.headers)
    assert closed.value.rcvd.code == 4403
    assert bot.refusal("createGuest", name="Anew") is None


@pytest.mark.parametrize(
    "headers",
    [{"authorization": "Bearer"}, {"authorization": "Basic abc"}, {"cookie": "magblast_token=old"}],
)
def test_an_empty_token_a_proxys_password_and_an_ended_cookie_make_a_spectator(site, headers):
    assert Client(site, **headers).query(ME) == {"me": None}
    assert HTTP.get(site.url, headers=headers).status_code == 200
    with Socket(site, {}, headers) as socket:
        assert socket.subscribe(ME).next() is None


def test_an_empty_operation_name_is_as_if_omitted(site):
    operation = {"query": "query Named { __typename }", "operationName": ""}
    assert send(site, operation).json() == {"data": {"__typename": "Query"}}
    with Client(site).socket() as socket:
        socket.send(type="subscribe", id="1", payload=operation)
        assert socket.next() == "Query"


def test_a_browser_can_read_why_its_body_is_too_large(site):
    reply = send(site, {"query": " " * 140_000}, origin="https://elsewhere.example")
    assert reply.status_code == 413 and reply.headers["access-control-allow-origin"] == "*"
    assert "too large" in reply.text.lower()
