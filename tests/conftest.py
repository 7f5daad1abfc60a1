import pytest

from tests.harness.processes import RedisServer, Site


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def site(redis_server, tmp_path_factory):
    """One `magblast serve` for all the tests that neither stop it nor need other settings."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, redis_server.url, MAGBLAST_RATE_LIMITS="off") as site:
        yield site
    assert site.exceptions == []
