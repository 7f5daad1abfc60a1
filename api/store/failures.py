"""Telling a host why Redis cannot be used, once for each cause."""

import logging
import re
import time

from redis import exceptions
from redis.exceptions import RedisClusterException, RedisError

from api import metrics

log = logging.getLogger(__name__)

FAILURES = (RedisError, RedisClusterException, OSError, TimeoutError)
# Reads succeed while writes fail, so one success does not end an outage.
RECOVERY_SECONDS = 1.5

_CAUSES = {
    "OOM": "it is at its maxmemory",
    "READONLY": "it is a read-only replica",
    "MISCONF": "it cannot write to its disk, which may be full",
    "NOPERM": "its ACL must allow this user ~mb:* resetchannels &mb:* +@all -@dangerous +info",
    "NOAUTH": "it needs a password",
    "WRONGPASS": "it does not accept the user and password",
    "LOADING": "it is loading its data",
    "BUSY": "it is busy with a script",
    "NOREPLICAS": "it has fewer replicas than min-replicas-to-write",
    "MASTERDOWN": "it is a replica that has lost its primary",
    "CLUSTERDOWN": "the cluster is down",
}
_CODE = re.compile(rf"\b({'|'.join(_CAUSES)})\b")
# Inside a script, an ACL's refusal has no code of its own.
_ACL_IN_SCRIPT = re.compile("ACL failure|user executing the script")


class TooOld(RedisError):
    pass


def code_of(error: BaseException) -> str | None:
    """Redis's own error code. Before version 7, a script's error has it inside the text."""
    text = f"{getattr(error, 'status_code', '')} {error}"
    if _ACL_IN_SCRIPT.search(text):
        return "NOPERM"
    return found[1] if (found := _CODE.search(text)) else None


def cause_of(error: BaseException) -> str:
    if code := code_of(error):
        return f"{_CAUSES[code]} ({code})"
    if isinstance(error, exceptions.MaxClientsReachedError):
        return "it hangs up on new connections, as it does at its maxclients"
    if isinstance(error, TimeoutError | exceptions.TimeoutError):
        return "it does not answer"
    if isinstance(error, TooOld | OSError | exceptions.ConnectionError | RedisClusterException):
        return str(error) or type(error).__name__
    # The text of any other reply may quote a command's arguments.
    return type(error).__name__


class FailureLog:
    def __init__(self) -> None:
        self._causes: set[str] = set()
        self._failed_at = 0.0

    def failed(self, error: BaseException, node: str = "") -> None:
        metrics.STORE_ERRORS.inc()
        self._failed_at = time.monotonic()
        cause = cause_of(error) + (f" [node {node}]" if node else "")
        if cause not in self._causes:
            self._causes.add(cause)
            log.warning("Redis is unavailable: %s", cause)

    def succeeded(self) -> None:
        if self._causes and time.monotonic() - self._failed_at > RECOVERY_SECONDS:
            self._causes.clear()
            log.info("Redis is back")
