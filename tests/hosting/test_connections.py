"""Caps on connections, and clients that send or read slowly. The bounds are made small."""

import contextlib
import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from api import bounds
from tests.harness.client import HTTP, Client
from tests.harness.long_games import long_chat
from tests.harness.processes import PATIENT, Site, wait_until

# For the guard of connections, as many seconds are skipped as the file `skipped` has bytes.
SMALL = """
import os, resource, time, types
from api.server import connections
resource.setrlimit(resource.RLIMIT_NOFILE, (128, 256))
open("skipped", "w").close()
connections.time = types.SimpleNamespace(
    monotonic=lambda: time.monotonic() + os.path.getsize("skipped")
)
"""
# Half of the hard limit is for connections, and one address may have half of those.
BY_ADDRESS = 64
HEALTH = b"GET /healthz HTTP/1.1\r\nhost: here\r\n\r\n"


@pytest.fixture(scope="module")
def small(redis_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    settings = {"patch": SMALL, "MAGBLAST_TRUSTED_PROXIES": "none"}
    with Site(folder, redis_server.url, "--no-worker", **settings) as site:
        yield site
    assert site.exceptions == [] and "Redis is unavailable" not in site.log


@pytest.fixture
def connect(small):
    with contextlib.ExitStack() as stack:

        def connect(sent=b""):
            connection = stack.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.settimeout(20)
            connection.connect(("127.0.0.1", small.port))
            connection.sendall(sent)
            return connection

        yield connect


def rest_of(connection):
    """All that comes until the server closes it."""
    parts = []
    with contextlib.suppress(ConnectionError):
        while part := connection.recv(2**20):
            parts.append(part)
    return b"".join(parts)


def test_silent_connections_beyond_the_file_limit_make_way_for_players(small, connect):
    ann = Client.guest(small)
    with ann.socket() as live:
        for _ in range(300):
            connect()
        assert live.subscribe("mutation { createTable { table { id } } }").next()["table"]
        assert connect(HEALTH).recv(100).startswith(b"HTTP/1.1 200")


def test_an_address_whose_connections_are_all_in_use_is_told_when_to_retry(small, connect):
    with contextlib.ExitStack() as stack:
        for _ in range(BY_ADDRESS):
            stack.enter_context(Client(small).socket())
        assert rest_of(connect()).startswith(b"HTTP/1.1 429 Too Many Requests\r\nretry-after: 5")
    wait_until(small.ready)


def test_slow_senders_and_readers_are_closed_and_a_quiet_socket_is_not(small, connect):
    pages = " ".join(f"a{n}: events(first: 1000) {{ text }}" for n in range(8))
    query = f'{{ table(id: "{long_chat(small.redis_url, 1000)}") {{ {pages} }} }}'
    body = json.dumps({"query": query})
    post = "POST /graphql HTTP/1.1\r\nhost: here\r\ncontent-type: application/json\r\n"
    post = f"{post}content-length: {len(body)}\r\n\r\n{body}".encode()
    with Client(small).socket() as quiet:
        reader = connect(post)
        assert reader.recv(15) == b"HTTP/1.1 200 OK"
        for _ in range(2):  # The second round gives the reader's time to run out for sure.
            senders = [connect(sent) for sent in (b"", post[:30], post[:-5], HEALTH + post[:30])]
            # The last one's reply shows that the server has taken them all.
            assert senders[-1].recv(12) == b"HTTP/1.1 200"
            with (small.folder / "skipped").open("ab") as skipped:
                skipped.write(bytes(int(bounds.SLOW_CLIENT_SECONDS) + 1))
            assert [rest_of(sender) for sender in senders[:-1]] == [b""] * 3
            assert b"HTTP/1.1" not in rest_of(senders[-1])
        assert not rest_of(reader).endswith(b"}]}}}")
        assert quiet.subscribe("{ __typename }").next() == "Query"


@pytest.mark.parametrize(
    "sent",
    [
        HEALTH[:-2] + b"x: " + b"y" * 600_000,
        HEALTH[:-2] + b"x: y\r\n" * 200 + b"\r\n",
        HEALTH * 100,
    ],
    ids=["an endless header", "many headers", "pipelining"],
)
def test_what_uvicorn_would_buffer_without_bound_is_refused(connect, sent):
    connection = connect()
    with contextlib.suppress(ConnectionError):
        connection.sendall(sent)
    assert rest_of(connection)[:12] == b"HTTP/1.1 400"


def test_a_burst_of_socket_messages_is_answered_whole_and_in_order(site):
    with Client(site).socket() as live:
        for _ in range(300):
            live.send(type="ping", payload={"padding": "x" * 50_000})
        live.subscribe("{ __typename }")
        assert [live.receive()["type"] for _ in range(301)] == ["pong"] * 300 + ["next"]


def test_a_message_in_endless_fragments_closes_the_socket(site):
    with Client(site).socket() as live, pytest.raises(ConnectionClosed):
        live.raw.send(" " for _ in range(11_000))
        live.receive()


def test_a_proxy_is_trusted_under_its_address_mapped_into_ipv6(redis_server, tmp_path):
    if not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    # Loopback's mapped form, which is how IPv4 peers arrive on `--host ::`.
    code = "import socket; from api import server\n"
    code += "server.listen = lambda host, port: socket.create_server("
    code += "('::ffff:127.0.0.1', port), family=socket.AF_INET6, dualstack_ipv6=True)"
    with Site(tmp_path, redis_server.url, "--no-worker", patch=code + PATIENT) as site:
        Client(site, x_forwarded_for="192.0.2.77").mutate("createGuest", name="Ann")
    assert redis_server.client().keys("mb:rate:*:192.0.2.77")


def test_a_proxy_that_drops_the_host_header_is_named_in_the_log(small):
    headers = {"origin": "http://blast.example"}
    assert HTTP.post(f"{small.url}/play", headers=headers).status_code == 403
    assert "a form from http://blast.example was refused, because its Host header" in small.log
    headers["x-forwarded-host"] = "blast.example"
    assert HTTP.post(f"{small.url}/play", headers=headers).status_code == 303
    HTTP.cookies.clear()


def test_a_small_reply_travels_in_one_piece(connect):
    connection = connect()
    for _ in range(50):
        connection.sendall(HEALTH)
        head, _, body = connection.recv(4096).partition(b"\r\n\r\n")
        assert body and b"content-length: %d\r\n" % len(body) in head + b"\r\n"


def test_a_head_that_no_body_follows_is_not_kept_back(connect):
    assert connect(HEALTH.replace(b"GET", b"HEAD")).recv(100).startswith(b"HTTP/1.1 200")
    body = b'{"query": "{ __typename }"}'
    post = b"POST /graphql HTTP/1.1\r\nhost: here\r\ncontent-type: application/json\r\n"
    asking = connect(post + b"expect: 100-continue\r\ncontent-length: %d\r\n\r\n" % len(body))
    assert asking.recv(100).startswith(b"HTTP/1.1 100 Continue")
    asking.sendall(body)
    assert asking.recv(100).startswith(b"HTTP/1.1 200")
