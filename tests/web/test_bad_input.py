import json
from socket import create_connection

import pytest
from graphql import build_client_schema, get_introspection_query
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis_graphql import from_schema, nodes
from websockets.exceptions import ConnectionClosed

from api import bounds
from tests.engine.position import fleet, position
from tests.harness.client import HTTP, UPDATES, Client, lobby, seated

JSON = {"content-type": "application/json"}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ann \u00a0 Lee\n", "Ann Lee"),
        ("Zoe\u0308", "Zoë"),
        ("A\u2066nn\nLee", "Ann Lee"),
        ("李小龍", "李小龍"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("अनन्या", "अनन्या"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("<b>100%s</b>", "<b>100%s</b>"),
    ],
)
def test_names_in_any_script_are_trimmed_and_normalised(site, typed, kept):
    table_id, player = lobby(site, typed)
    assert player.table(table_id)["seats"][0]["name"] == kept
    assert kept in player.events(table_id)[0]["text"]


@pytest.mark.parametrize(
    "name",
    [
        "",
        "  ",
        "a\x00b",
        "\u202eAnn",
        "\u200d",
        "\u3164",
        "x" * 33,
        "x" * 9999,
    ],
    ids=lambda name: ascii(name[:8]),
)
def test_blank_long_control_and_override_names_are_refused(site, name):
    assert Client(site).refusal("createGuest", name=name) == "INVALID_INPUT"


def test_only_a_move_that_fires_is_refused_for_its_noise(site):
    drawn = position(ann=fleet(red="cruiser", hand="beam"), bob=fleet(red="scout"))
    table_id, ann, _ = seated(site, drawn)
    answer = ann.answer(table_id, "FIRE")
    for noise in ("p" * 61, "pew\x07"):
        assert ann.refusal("play", noise=noise, **answer) == "INVALID_INPUT"
    assert ann.answer(table_id, "FIRE") == answer
    ann.play(table_id, "END_PHASE", noise="pew\x07")


BODIES = {
    "cut short": (b'{"query": "{ me', 400, "JSON"),
    "not UTF-8": (b'{"query": "\xff"}', 400, "JSON"),
    "lone surrogate": (b'{"query": "\\ud800"}', 400, "JSON"),
    "empty batch": (b"[]", 400, "1 to 20"),
    "no query": (b"{}", 400, "`query`"),
    "empty query": (b'{"query": ""}', 400, "empty"),
    "very deep": (b"[" * 100_000, 400, "nested"),
    "no such operation": (b'{"query": "query A { me { id } }", "operationName": "B"}', 400, "B"),
    "subscription": (b'{"query": "subscription { myDecisions { table { id } } }"}', 400, "Socket"),
}


@pytest.mark.parametrize(("body", "status", "word"), BODIES.values(), ids=BODIES)
def test_a_malformed_request_is_refused_with_the_reason(site, body, status, word):
    reply = HTTP.post(f"{site.url}/graphql", content=body, headers=JSON)
    assert reply.status_code == status
    assert word in reply.json()["errors"][0]["message"]


@pytest.mark.parametrize("stated", [True, False])
def test_a_body_is_bounded_whether_or_not_its_length_is_stated(site, stated):
    body = b" " * (bounds.BODY_BYTES + 1)
    reply = HTTP.post(f"{site.url}/graphql", content=body if stated else iter([body]), headers=JSON)
    assert reply.status_code == 413 and "too large" in reply.text.lower()


def _doubling_fragments(levels):
    doubled = "".join(
        f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(levels)
    )
    return f"{{ ...F0 }} {doubled} fragment F{levels} on Query {{ __typename }}"


QUERIES = {
    "depth": ("{ a" * 13 + "}" * 13, "maximum operation depth"),
    "parser depth": ("{a" * 1300 + "}" * 1300, "nested"),
    "value depth": ("{ table(id: " + "[" * 1500 + "]" * 1500 + ") { id } }", "nested"),
    "aliases": ("{" + " ".join(f"a{n}: me {{ id }}" for n in range(31)) + "}", "aliases"),
    "tokens": ("{" + "a " * 5000 + "}", "tokens"),
    "fields": ("{" + " ".join(f"a{n}" for n in range(1501)) + "}", "Cannot query"),
    "repeats": ("{" + "__typename " * 1000 + "}", "complex"),
    "cycle": ("{ ...A } fragment A on Query { ...A }", "within itself"),
    "unused": ("{ me { id } } fragment A on Query {" + "a " * 3000 + "}", "complex"),
    "digits": ("{ publicTables(first: " + "9" * 5000 + ") { next } }", "digits"),
    "page": ("{ publicTables(first: 51) { next } }", "0 to 50"),
    "costly": ("{" + " ".join(f"a{n}: publicTables {{ next }}" for n in range(20)) + "}", "much"),
}


@pytest.mark.parametrize(("query", "word"), QUERIES.values(), ids=QUERIES)
def test_an_oversized_query_is_refused_with_the_reason(site, query, word):
    assert word in Client(site).post(query).json()["errors"][0]["message"]


def test_fragments_that_double_at_each_level_are_expanded_only_once(site):
    assert Client(site).query(_doubling_fragments(60)) == {"__typename": "Query"}


@pytest.mark.parametrize("arguments", ["first: -1", "first: 1001", 'after: "x"', 'after: "²"'])
def test_a_bad_page_of_events_is_refused(site, arguments):
    table_id, ann = lobby(site, "Ann")
    query = f'{{ table(id: "{table_id}") {{ events({arguments}) {{ text }} }} }}'
    assert ann.error_code(query) == "INVALID_INPUT"


@pytest.mark.parametrize(
    "message",
    [
        "nonsense",
        "[]",
        "null",
        b"\x00",
        "[" * 50_000,
        json.dumps({"type": "ü" * 500}),
        json.dumps({"type": "subscribe", "id": [], "payload": {"query": "{ me { id } }"}}),
        json.dumps({"type": "subscribe", "id": "1", "payload": {"query": 5}}),
        json.dumps({"type": "subscribe", "payload": {"query": "{ me { id } }"}}),
        json.dumps({"type": "subscribe", "id": "1"}),
    ],
    ids=lambda message: ascii(message[:40]),
)
def test_a_malformed_socket_message_closes_the_socket_with_4400(site, message):
    with Client(site).socket() as socket, pytest.raises(ConnectionClosed) as closed:
        socket.raw.send(message)
        socket.receive()
    assert closed.value.rcvd.code == 4400 and closed.value.rcvd.reason


def test_an_oversized_socket_message_closes_the_socket(site):
    with Client(site).socket() as socket, pytest.raises(ConnectionClosed) as closed:
        socket.raw.send(" " * (bounds.BODY_BYTES + 1))
        socket.receive()
    assert closed.value.rcvd.code == 1009


def test_a_bad_query_on_a_socket_leaves_it_open(site):
    table_id, ann = lobby(site, "Ann")
    with ann.socket() as socket:
        for query in ("subscription {", "", "{ nothing }"):
            reply = socket.subscribe(query).receive()
            assert reply["type"] == "error" and "INTERNAL" not in str(reply)
        assert socket.subscribe(UPDATES, tableId=table_id).next()["table"]["id"] == table_id


def test_each_operation_on_a_socket_has_its_own_budget(site):
    with Client(site).socket() as socket:
        for _ in range(15):
            socket.subscribe("{ publicTables { next } }")
        assert all("next" in socket.next() for _ in range(15))


def test_a_long_host_name_still_makes_a_qr_code(site):
    table_id, _ = lobby(site, "Ann")
    assert Client(site, host="h" * 4000).table(table_id, "{ qrCode }")["qrCode"]


@pytest.mark.parametrize("path", ["/play", "/graphql"])
def test_a_request_that_is_dropped_halfway_logs_no_error(site, path):
    kind = "json" if path == "/graphql" else "x-www-form-urlencoded"
    head = f"POST {path} HTTP/1.1\r\nhost: here\r\ncontent-type: application/{kind}\r\n"
    with create_connection(("127.0.0.1", site.port)) as connection:
        connection.sendall(f"{head}content-length: 100\r\n\r\nname=".encode())
    Client.guest(site)
    assert site.exceptions == []


@pytest.mark.slow
def test_generated_operations_never_meet_an_internal_error(site):
    open_table, ann = lobby(site, "Ann")
    running, over = ann.start_against("CADET"), ann.start_against("CADET")
    ann.do("concede", tableId=over)
    schema = build_client_schema(ann.query(get_introspection_query()))
    # Real ids too, so that the operations get past "not found".
    ids = (st.sampled_from([open_table, running, over]) | st.text()).map(nodes.String)

    @settings(
        max_examples=60,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(from_schema(schema, custom_scalars={"ID": ids}))
    def check(query):
        reply = ann.post(query)
        assert reply.status_code == 200
        # Hypothesis also draws strings from our source, and a name may be echoed.
        errors = reply.json().get("errors", [])
        assert {"code": "INTERNAL"} not in [error.get("extensions") for error in errors]

    check()
