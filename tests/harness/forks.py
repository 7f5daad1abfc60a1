"""Real `magblast` processes that skip two seconds of imports, as forks of warm_parent.py."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

MAIN = "from api import cli; cli.main()"


class WarmParent:
    """Starts when it is first asked for something."""

    def __init__(self, env, folder):
        self._env, self._folder = env, folder
        self._popen = None
        self._lock = threading.Lock()

    def ask(self, **request):
        with self._lock:
            self._popen = self._popen or subprocess.Popen(
                [sys.executable, "-P", Path(__file__).with_name("warm_parent.py"), self._folder],
                env=self._env,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            print(json.dumps(request, default=str), file=self._popen.stdin, flush=True)
            reply = self._popen.stdout.readline()
        assert reply, "the application cannot be loaded: see the captured stderr"
        return json.loads(reply)

    def close(self):
        if self._popen:
            self._popen.communicate()


class Fork:
    """The part of `subprocess.Popen` that the tests use. Its output is appended to files."""

    def __init__(self, parent, words, *, cwd, env, stdout, stderr, code=MAIN):
        self._parent = parent
        self.args = ["magblast", *map(str, words)]
        self.returncode = None
        self.pid = parent.ask(
            code=code, argv=self.args, cwd=cwd, env=env, stdout=stdout, stderr=stderr
        )
        self._polling = threading.Lock()

    def poll(self):
        with self._polling:
            if self.returncode is None:
                self.returncode = self._parent.ask(poll=self.pid)
            return self.returncode

    def wait(self, timeout):
        give_up = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > give_up:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, how):
        # Only a poll frees the id, so it cannot have passed to another process.
        if self.poll() is None:
            os.kill(self.pid, how)

    def kill(self):
        self.send_signal(signal.SIGKILL)
