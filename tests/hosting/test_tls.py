"""The manual's advice for `rediss://`, on a Redis whose certificate does not name its address."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest

from api.refusals import Refused
from api.storage.connection import RedisConnection
from tests.harness.in_process import until
from tests.harness.processes import RedisServer, free_port

pytestmark = pytest.mark.skipif(
    not (shutil.which("openssl") and shutil.which("redis-server")),
    reason="needs openssl and redis-server",
)


def certificate(folder, name, *options):
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
    files = "-keyout", f"{name}.key", "-out", f"{name}.pem", "-subj", f"/CN={name}"
    subprocess.run(
        [*request.split(), *files, *options], cwd=folder, check=True, capture_output=True
    )
    return folder / f"{name}.pem"


def tls_server(folder, *options):
    ca, other = certificate(folder, "ca"), certificate(folder, "other")
    own, port = certificate(folder, "own", "-CA", "ca.pem", "-CAkey", "ca.key"), free_port()
    options += "--tls-port", port, "--tls-auth-clients", "no", "--tls-ca-cert-file", ca
    server = RedisServer(folder, *options, "--tls-cert-file", own, "--tls-key-file", "own.key")
    server.tls = SimpleNamespace(url=f"rediss://127.0.0.1:{port}", ca=ca, own=own, other=other)
    return server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with tls_server(tmp_path_factory.mktemp("tls")) as server:
        yield server


async def answers(url):
    link = RedisConnection(url)
    try:
        return await link.command("SET", "mb:a", 1)
    except Refused:
        return False
    finally:
        await link.close()


async def test_only_the_given_certificate_or_its_authority_is_trusted(server, monkeypatch):
    tls = server.tls
    # As if a public authority had signed it, which it does for anyone's own site.
    monkeypatch.setenv("SSL_CERT_FILE", str(tls.ca))
    for given, passes in ((tls.ca, True), (tls.own, True), (tls.other, False)):
        assert await answers(f"{tls.url}?ssl_ca_certs={given}&ssl_check_hostname=false") is passes


async def test_the_same_holds_for_a_cluster(tmp_path):
    options = "--cluster-enabled", "yes", "--cluster-port", free_port(), "--tls-cluster", "yes"
    with tls_server(tmp_path, *options, "--cluster-announce-ip", "127.0.0.1") as server:
        server.client().execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        # redis-py by itself takes a server's own certificate only from Python 3.13 on.
        url = f"{server.tls.url}?ssl_ca_certs={server.tls.own}&ssl_check_hostname=false"
        await until(lambda: answers(url))


async def test_the_log_has_the_true_cause(server, caplog, monkeypatch):
    tls = server.tls
    monkeypatch.setattr("api.storage.tls._PROBE_SECONDS", 20)

    async def cause(url):
        caplog.clear()
        assert not await answers(url)
        return caplog.text

    assert "rediss://" in await cause(tls.url.replace("rediss", "redis"))
    assert "ssl_ca_certs" in await cause(tls.url)
    assert "ssl_check_hostname=false" in await cause(f"{tls.url}?ssl_ca_certs={tls.ca}")
    server.client().config_set("tls-auth-clients", "yes")
    try:
        pinned = f"{tls.url}?ssl_ca_certs={tls.ca}&ssl_check_hostname=false"
        assert "ssl_certfile" in await cause(pinned)
        key = tls.own.with_suffix(".key")
        assert await answers(f"{pinned}&ssl_certfile={tls.own}&ssl_keyfile={key}")
    finally:
        server.client().config_set("tls-auth-clients", "no")
    monkeypatch.setattr("api.storage.connection.CALL_SECONDS", 0.2)
    assert "begin with redis://" in await cause(server.url.replace("redis", "rediss"))
