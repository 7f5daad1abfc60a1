"""A primary and its replica behind one address, as a managed Redis has them."""

import contextlib
import shutil
from pathlib import Path
from types import SimpleNamespace

from tests.harness.network import Network
from tests.harness.processes import RedisServer, wait_until

QUICK_SYNC = "--repl-diskless-sync-delay", "0"


class ReplicatedRedis(contextlib.ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.primary, self.replica = (
            RedisServer(Path(folder) / name, *QUICK_SYNC) for name in "ab"
        )

    def __enter__(self):
        self.enter_context(self.primary)
        self.enter_context(self.replica)
        self._target = SimpleNamespace(port=self.primary.port, redis_url=None)
        self.url = self.enter_context(Network(self._target)).url.replace("http", "redis")
        return self

    def client(self):
        return self.primary.client()

    def fail_over(self):
        """Open connections stay with the former primary, and new ones reach the new."""
        old, new = self.primary.client(), self.replica.client()
        new.replicaof("127.0.0.1", self.primary.port)

        def in_step():
            info = new.info()
            rewriting = info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]
            online = old.info("replication").get("slave0", {}).get("state") == "online"
            return online and info["master_link_status"] == "up" and not rewriting

        wait_until(in_step)
        old.execute_command("FAILOVER")
        wait_until(lambda: new.info("replication")["role"] == "master")
        self.primary, self.replica = self.replica, self.primary
        self._target.port = self.primary.port

    def back_up(self):
        self.client().save()
        return (self.primary.folder / "dump.rdb").read_bytes()

    def restore(self, snapshot):
        """As docs/hosting.md says."""
        self.primary.kill()
        shutil.rmtree(self.primary.folder / "appendonlydir")
        (self.primary.folder / "appendonly.aof").write_bytes(snapshot)
        self.primary.start()
