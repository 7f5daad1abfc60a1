import contextlib
import re
import select
import socket
import socketserver
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.harness import node
from tests.harness.client import Client

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
# Setup alone takes more than this, and all before it less.
CUT_AFTER_BYTES = 4_000
# A short game, and little patience from when the client can get over losing it.
HASTY = {
    "botPauseSeconds: 0": "botPauseSeconds: 0, ending: POINTS, rounds: 2",
    "keepAlive: PATIENCE": "keepAlive: 500",
    "const PATIENCE": "let PATIENCE",
    "let after =": "PATIENCE = 1_500; let after =",
}


@contextlib.contextmanager
def flaky_relay(site, silently):
    """Passes connections on to the site, and cuts the first one that gets into the game."""
    cut = threading.Event()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", site.port)) as server:
                peers, received = {self.request: server, server: self.request}, 0
                with contextlib.suppress(OSError):
                    while cut.is_set() or received < CUT_AFTER_BYTES:
                        source = select.select(list(peers), [], [])[0][0]
                        if not (data := source.recv(65536)):
                            return
                        received += len(data) * (source is server)
                        peers[source].sendall(data)
                    cut.set()
                    while silently and self.request.recv(65536):
                        pass

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}"
        finally:
            relay.shutdown()


@pytest.mark.parametrize(
    ("name", "silently"), [("bot.py", False), ("bot.mjs", False), ("bot.mjs", True)]
)
def test_an_example_plays_a_whole_game_across_a_dropped_connection(site, tmp_path, name, silently):
    source = (EXAMPLES / name).read_text("utf-8")
    assert len(source.splitlines()) < 80
    if silently:
        for old, new in HASTY.items():
            assert old in source
            source = source.replace(old, new)
    (tmp_path / name).write_text(source, "utf-8")
    if name.endswith(".mjs"):
        node.require_node()
        (tmp_path / "node_modules").symlink_to(node.FOLDER / "node_modules")

    with flaky_relay(site, silently) as url:
        command = [sys.executable if name.endswith(".py") else "node", tmp_path / name, url]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)

    assert done.returncode == 0, done.stderr
    first, *lines = done.stdout.splitlines()
    log = Client(site).events(re.search(r"/tables/(\w+)", first)[1])
    assert "Reconnecting" in lines and log[-1]["__typename"] == "GameEnded"
    printed = [line.split()[0] for line in lines if line != "Reconnecting"]
    assert printed == [event["cursor"] for event in log]
