"""Runs as its own process: keeps a Redis alive until standard input closes, then stops it.

Standard input is a pipe from the game's process, so even `kill -9` leaves no orphan.
"""

import contextlib
import fcntl
import select
import socket
import subprocess
import sys
import time
from typing import IO

LOCK_SECONDS = 30
# A server that ends sooner than this cannot start at all, and is not tried for ever.
SHORT_LIFE_SECONDS = 1
SHORT_LIVES = 5


def main(binary: str, data_dir: str, socket_path: str) -> None:
    settings = {
        "port": "0",
        "unixsocket": socket_path,
        "unixsocketperm": "700",
        "dir": data_dir,
        "logfile": "redis.log",
        "save": "",
        "repl-diskless-sync-delay": "0",
        "appendonly": "yes",
        "appendfsync": "always",
        # Plain commands. A snapshot could not be read once PATH offers another server.
        "aof-use-rdb-preamble": "no",
    }
    command = [binary, *(word for name, value in settings.items() for word in (f"--{name}", value))]
    with open(f"{data_dir}/redis.lock", "w") as lock:
        _take(lock, socket_path)
        print("locked", flush=True)
        short_lives = 0
        while short_lives < SHORT_LIVES:
            born = time.monotonic()
            # Redis holds the lock too, so that two can never write the same files.
            server = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=sys.stderr, pass_fds=[lock.fileno()]
            )
            while server.poll() is None:
                if select.select([sys.stdin], [], [], 0.2)[0]:
                    server.terminate()
                    server.wait()
                    return
            short_lives = short_lives + 1 if time.monotonic() - born < SHORT_LIFE_SECONDS else 0


def _take(lock: IO[str], socket_path: str) -> None:
    give_up = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < give_up:
        with contextlib.suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        # The folder's last server is still stopping, or has outlived its supervisor.
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as orphan:
            orphan.settimeout(1)
            orphan.connect(socket_path)
            orphan.sendall(b"SHUTDOWN\r\n")
            orphan.recv(1)
        time.sleep(0.05)
    sys.exit("The data folder's last Redis server does not stop.")


if __name__ == "__main__":
    main(*sys.argv[1:])
