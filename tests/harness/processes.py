"""Real servers on loopback, started and ended by the tests."""

import contextlib
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

import httpx
from redis import Redis, RedisError

from api.storage.local_server import find_binary
from tests.harness.forks import MAIN, Fork

MAGBLAST = str(Path(sys.executable).with_name("magblast"))
# No test can wait as long as a host must.
_ANY_AWAY_SECONDS = "from api import settings; settings.LEAST_AWAY_SECONDS = 0\n"
# A patch for where it matters that a stall skips neither a rate's count nor the check at the start.
PATIENT = """
from api.storage import connection, rate_limits
connection.CALL_SECONDS = rate_limits._PATIENCE_SECONDS = 20
"""
# Any other variable may be read by Python or by an import, which is too early for a fork.
_READ_AFTER_IMPORTS = ("MAGBLAST_", "REDIS_URL", "PORT", "PATH")

# Below the ports that the system hands out by itself, as it does for every outgoing connection.
_PORTS = range(20_000, 32_000)
_reservations = deque()
_PROBE = httpx.Client(verify=False, trust_env=False, headers={"connection": "close"})


def free_port():
    """A TCP port that no other test will take. Holding the same UDP port is what reserves it."""
    while True:
        address = "127.0.0.1", secrets.choice(_PORTS)
        reservation = socket.socket(type=socket.SOCK_DGRAM)
        try:
            reservation.bind(address)
            with socket.socket() as probe:
                probe.bind(address)
        except OSError:
            reservation.close()
            continue
        _reservations.append(reservation)
        # By then the oldest port is either in use or done with.
        if len(_reservations) > 64:
            _reservations.popleft().close()
        return address[1]


def wait_until(check, seconds=30, what="the condition"):
    """Returns what `check` first returns that is true."""
    give_up = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < give_up, f"waited {seconds} s for {what}"
        time.sleep(0.02)
    return found


def clean_environment(**settings):
    ours = ("MAGBLAST_", "REDIS_URL", "PORT")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | settings


def patched(code):
    """The `magblast` command, after `code` has changed something in the loaded application."""
    return sys.executable, "-c", f"{code}\n{MAIN}"


def run_to_its_end(folder, *words, patch="", **settings):
    """A `magblast` command's status, output and error output."""
    said = {name: folder / name for name in ("stdout", "stderr")}
    for path in said.values():
        path.write_text("")
    place = {"cwd": folder, "env": clean_environment(**settings)}
    fork = Fork(Process.warm_parent, words, code=patched(patch)[2], **place, **said)
    try:
        return fork.wait(120), *(path.read_text() for path in said.values())
    finally:
        fork.kill()


class Process:
    """Can be killed and started again. As a context manager, it starts and always ends."""

    # Only pytest sets this. Benchmarks measure processes that started as a host's do.
    warm_parent = None

    def __init__(self, command, folder, name, **settings):
        self.command = [str(word) for word in command]
        self.folder = Path(folder)
        self.log_path = self.folder / f"{name}.log"
        self.settings = settings
        self.popen = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.stop()
            raise

    def __exit__(self, *error):
        self.stop()

    @property
    def log(self):
        return self.log_path.read_text()

    @property
    def exceptions(self):
        return [line for line in self.log.splitlines() if '"stack"' in line or "Traceback" in line]

    def start(self, wait=True):
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.log_path.open("a") as log:
            place = {"cwd": self.folder.absolute(), "env": clean_environment(**self.settings)}
            self.popen = self._fork(place) or subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **place
            )
        if wait:
            wait_until(lambda: self.popen.poll() is not None or self.ready(), 60, self.command[0])
            assert self.popen.poll() is None, self.log
        return self

    def _fork(self, place):
        """None if the command needs a process that starts from nothing."""
        if self.warm_parent and all(name.startswith(_READ_AFTER_IMPORTS) for name in self.settings):
            log = dict.fromkeys(("stdout", "stderr"), self.log_path.absolute())
            if self.command[0] == MAGBLAST:
                return Fork(self.warm_parent, self.command[1:], **place, **log)
            if self.command[:2] == [sys.executable, "-c"] and self.command[2].endswith(f"\n{MAIN}"):
                code, *words = self.command[2:]
                return Fork(self.warm_parent, words, code=code, **place, **log)
        return None

    def ready(self):
        return True

    @contextlib.contextmanager
    def frozen(self):
        self.popen.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.popen.send_signal(signal.SIGCONT)

    def kill(self):
        self.stop(signal.SIGKILL)

    def stop(self, how=signal.SIGTERM):
        if self.popen and self.popen.poll() is None:
            self.popen.send_signal(how)
            try:
                self.popen.wait(15)
            except subprocess.TimeoutExpired:
                self.popen.kill()
                raise


class RedisServer(Process):
    def __init__(self, folder, *options, durable=False, binary=None):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        command = [binary or find_binary(), "--bind", "127.0.0.1", "--port", self.port]
        # `serve` wants an append-only file. Only a durable server waits for the disk, which
        # can take longer than a call may. Any other still outlasts being killed.
        command += ["--save", "", "--appendonly", "yes"]
        command += ["--appendfsync", "always" if durable else "no", *options]
        super().__init__(command, folder, "redis")

    def __exit__(self, *error):
        # A stop would wait for the disk.
        self.kill()

    def client(self):
        return Redis.from_url(self.url)

    def ready(self):
        try:
            with self.client() as redis:
                return redis.ping()
        except RedisError:
            return False


class Site(Process):
    """`magblast serve`. With no Redis URL it runs its own Redis, in its folder.

    `patch` is code for `patched`.
    """

    def __init__(self, folder, redis_url=None, *flags, command=(MAGBLAST,), patch="", **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.redis_url = redis_url
        store = ["--redis-url", redis_url] if redis_url else ["--data-dir", Path(folder) / "data"]
        # Another command may be that of an earlier release, which lacks the flag.
        if command == (MAGBLAST,):
            self.metrics_port = free_port()
            flags += "--metrics-port", self.metrics_port
            if "MAGBLAST_AWAY_SECONDS" in settings:
                patch = _ANY_AWAY_SECONDS + patch
            command = patched(patch) if patch else command
        command = [*command, "serve", "--port", self.port, *store, *flags]
        super().__init__(command, folder, f"site-{self.port}", **settings)

    def ready(self):
        try:
            return _PROBE.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False


class WorkerProcess(Process):
    def __init__(self, folder, redis_url, name="worker", **settings):
        super().__init__([MAGBLAST, "worker", "--redis-url", redis_url], folder, name, **settings)
