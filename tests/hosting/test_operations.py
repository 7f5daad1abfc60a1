import json
import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from api.web.addresses import network_url
from tests.harness.client import HTTP, Client, lobby, metric
from tests.harness.processes import RedisServer, Site, WorkerProcess, wait_until


def test_metrics_count_moves_and_refusals(site):
    ann = Client.guest(site)
    names = 'magblast_moves_total{by="player"}', 'magblast_refusals_total{code="NOT_FOUND"}'
    before = [metric(site, name) for name in names]
    ann.play(ann.start_against("CADET"))
    ann.refusal("joinTable", tableId="zzzzzzzz")
    assert [metric(site, name) for name in names] == [count + 1 for count in before]


def test_metrics_are_not_on_the_players_port(site):
    assert HTTP.get(f"{site.url}/metrics").status_code == 404


def test_logs_are_json_lines_without_tokens(site):
    ann = Client.guest(site)
    table_id = ann.start_against("CADET")
    ann.post(f"{{ {ann.token} }}")
    lines = [json.loads(line) for line in site.log.splitlines()[2:]]
    assert {"message": "game started", "table": table_id}.items() <= next(
        line for line in lines if line.get("table") == table_id
    ).items()
    assert ann.token not in site.log


def test_a_stop_lets_held_polls_and_sockets_go(tmp_path, redis_server):
    # Neither the poll nor the stop's patience then runs out by itself.
    patient = {"patch": "from api import server; server.GRACE_SECONDS = 55"}
    patient["MAGBLAST_POLL_SECONDS"] = "55"
    with Site(tmp_path, redis_server.url, **patient) as site, ThreadPoolExecutor(1) as thread:
        table_id, ann, _ = lobby(site, "Ann", "Bob")
        ann.do("startGame", tableId=table_id)
        with ann.follow(table_id) as updates:
            updates.next()
            url = f"{site.url}/tables/{table_id}"
            version = re.search(r'data-at="([^"]+)"', HTTP.get(url).text)[1]
            # The page counts as a watcher for a moment too.
            wait_until(lambda: metric(site, "magblast_watchers") == 1)
            poll = thread.submit(HTTP.get, f"{url}/updates", params={"at": version})
            wait_until(lambda: metric(site, "magblast_watchers") == 2)

            site.popen.send_signal(signal.SIGTERM)

            assert site.popen.wait(15) == 0
            assert poll.result().status_code == 204
            with pytest.raises(ConnectionClosed) as closed:
                updates.receive()
            assert closed.value.rcvd.code == 1012
    assert '"error"' not in site.log


def test_bots_wait_for_a_worker_and_any_web_process_serves_any_player(tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Site(tmp_path, redis.url, "--no-worker") as one,
        Site(tmp_path, redis.url, "--no-worker") as other,
    ):
        ann = Client.guest(one)
        table_id = ann.start_against("CADET")
        elsewhere = Client(other, ann.token)
        with elsewhere.follow(table_id) as updates:
            updates.next()
            for client in (ann, elsewhere) * 2:
                client.play(table_id)
            assert ann.table(table_id)["seats"][0]["connected"]
            assert ann.happened(table_id).count("ShipDeployed") == 4
            with WorkerProcess(tmp_path, redis.url) as worker:
                updates.until(lambda update: update["table"]["game"]["phase"] != "SETUP")
            assert worker.popen.returncode == 0


def test_a_public_url_is_what_invitations_show(tmp_path, redis_server):
    public = {"MAGBLAST_PUBLIC_URL": "https://blast.example/"}
    with Site(tmp_path, redis_server.url, "--no-worker", **public) as site:
        table_id, ann = lobby(site, "Ann")
        assert ann.table(table_id, "{ url }")["url"] == f"https://blast.example/tables/{table_id}"


def test_on_a_home_network_the_message_and_the_invitation_show_its_address(tmp_path, redis_server):
    assert network_url("127.0.0.1", 8000) is None
    if network_url("0.0.0.0", 8000) is None:
        pytest.skip("this machine is on no network")
    with Site(tmp_path, redis_server.url, "--no-worker", "--host", "0.0.0.0") as site:
        table_id, ann = lobby(site, "Ann")
        origin = ann.table(table_id, "{ url }")["url"].removesuffix(f"/tables/{table_id}")
        assert "127.0.0.1" not in origin and "0.0.0.0" not in origin
        assert f"open {origin}\n" in site.log
