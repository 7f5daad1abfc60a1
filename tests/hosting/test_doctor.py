"""`magblast doctor` on a sound deployment, and on each kind of unsound one."""

import shutil
import subprocess
from types import SimpleNamespace

import pytest
from redis import Redis

from api.commands.doctor.command import doctor
from api.storage import keys
from api.storage.local_server import url_for
from tests.harness.client import HTTP, Client
from tests.harness.commands import run
from tests.harness.nginx import NGINX, Nginx
from tests.harness.processes import RedisServer, Site, free_port, wait_until
from tests.harness.push_service import PushService
from tests.notifications.test_web_push import subscribe

FAULTS = {
    "Upgrade|Connection": "WebSockets do not get through",
    "X-Forwarded-For": "No proxy adds the visitor's address",
    "client_max_body_size": "client_max_body_size 3m",
}


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    """The manual's deployment on its first port. Each other port lacks some of its lines."""
    if not NGINX:
        pytest.skip("needs nginx")
    folder, ports = tmp_path_factory.mktemp("deployed"), [free_port() for _ in range(4)]
    pem, key = folder / "site.pem", folder / "site.key"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=site"
    names = "-addext", "subjectAltName=IP:127.0.0.1", "-out", pem, "-keyout", key
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    urls = [f"https://127.0.0.1:{port}" for port in ports]
    without = dict(zip(ports, ("(?!)", *FAULTS), strict=True))
    with Site(folder, MAGBLAST_PUBLIC_URL=urls[0]) as site, Nginx(folder, site, pem, key, without):
        with Redis.from_url(url_for(folder / "data")) as redis:
            wait_until(lambda: redis.pubsub_numsub(keys.DUE_CHANNEL)[0][1], what="its worker")

        def examine(url=urls[0], status=1, trusted=pem):
            settings = {"MAGBLAST_PUBLIC_URL": url, "SSL_CERT_FILE": str(trusted)}
            volatile = {"MAGBLAST_VOLATILE_REDIS": "on"}  # The tests' folder is temporary.
            return run(doctor, "--data-dir", folder / "data", status=status, **settings, **volatile)

        yield SimpleNamespace(examine=examine, urls=urls, site=site)


def test_the_manuals_deployment_passes(deployed):
    said = deployed.examine(status=0)
    for found in ("keeps up", "GB free", "valid certificate", "is trusted", "WebSockets get"):
        assert found in said
    assert HTTP.get(f"{deployed.site.url}/doctor/guess").status_code == 404


@pytest.mark.parametrize(("number", "fault"), list(enumerate(FAULTS.values(), 1)))
def test_each_line_that_the_proxy_lacks_is_found(deployed, number, fault):
    said = deployed.examine(deployed.urls[number])
    assert [each for each in FAULTS.values() if each in said] == [fault]


def test_a_wrong_address_is_explained(deployed, site):
    assert "will not trust" in deployed.examine(trusted="/dev/null")
    assert "cannot be reached" in deployed.examine(f"http://127.0.0.1:{free_port()}")
    assert "not this game with this Redis" in deployed.examine(site.url)
    assert "Set MAGBLAST_PUBLIC_URL" in deployed.examine("")


def test_a_full_disk_is_found(deployed, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=10**8))
    assert "0.1 GB free. Make room" in deployed.examine()


def test_a_neglected_deployment_is_told_all_its_faults(tmp_path):
    assert "No game is running" in run(doctor, "--data-dir", tmp_path, status=1)
    with RedisServer(tmp_path) as redis, PushService() as service:
        closed = f"http://127.0.0.1:{free_port()}"
        settings = {
            "MAGBLAST_PUSH_CONTACT": "mailto:you@example.org",
            "MAGBLAST_PUSH_ORIGINS": f"{service.origin} {closed}",
            "MAGBLAST_TRUSTED_PROXIES": "none",
        }
        site = Site(tmp_path, redis.url, "--no-worker", **settings)
        site.settings["MAGBLAST_PUBLIC_URL"] = site.url
        with site:
            subscribe(Client.guest(site), service.device())
            subscribe(Client.guest(site), service.device(), endpoint=f"{closed}/device")
            redis.client().config_set("appendonly", "no")
            said = run(doctor, status=1, REDIS_URL=redis.url, **site.settings)
            with redis.client().pubsub() as stuck_worker:
                stuck_worker.subscribe(keys.DUE_CHANNEL)
                assert stuck_worker.get_message(timeout=20)
                redis.client().zadd(keys.due(0), {"abcd2345": 1})
                assert "waited over 30" in run(doctor, status=1, REDIS_URL=redis.url)
    for fault in ("no append-only file", "No worker", "has no HTTPS", "reaches you"):
        assert fault in said
    assert f"{service.origin} answers" in said and f"{closed} does not answer" in said
    assert "Things to change: 5." in said
