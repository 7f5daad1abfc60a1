import gc

import pytest

from tests.harness import compiled_templates
from tests.harness.forks import WarmParent
from tests.harness.processes import Process, RedisServer, Site, clean_environment
from tests.harness.stored import unlisted_keys

pytest_plugins = [
    "tests.harness.browser_fixtures",
    "tests.harness.page_fixtures",
    "tests.harness.selection",
]

# By default, Python would spend much of its time searching the imports for garbage.
gc.set_threshold(200_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """For what the workers of one run need to make only once."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def warm_parent(shared_folder):
    compiled_templates.keep_in(shared_folder)
    Process.warm_parent = WarmParent(clean_environment(), shared_folder)
    yield Process.warm_parent
    Process.warm_parent.close()


@pytest.fixture(scope="session")
def redis_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server
        assert not unlisted_keys(server), "add these to the key_names of a DataKind"


@pytest.fixture(scope="session")
def site(redis_server, tmp_path_factory):
    """One `magblast serve` for all the tests that neither stop it nor need other settings."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, redis_server.url, MAGBLAST_RATE_LIMITS="off") as site:
        yield site
    assert site.exceptions == []


@pytest.fixture(scope="module")
def shared_room(tmp_path_factory):
    # It loads the whole application, which the process that hands out the tests can do without.
    from tests.harness.room import open_room

    with open_room(tmp_path_factory.mktemp("room")) as room:
        yield room


@pytest.fixture
def room(shared_room):
    """A site whose time and presence the test controls."""
    yield shared_room
    shared_room.empty()
