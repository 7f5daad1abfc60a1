"""One socket to a server's GraphQL API, with one subscription open at a time."""

import contextlib
import itertools
import json
import time
import uuid
from collections.abc import Iterator
from typing import Any

import typer
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

Data = dict[str, Any]

_UNKNOWN_TOKEN, _TRY_LATER = 4403, 1013
# A long log may have to wait its turn on a busy server, which pings do not show.
_REPLY_SECONDS = 60


class CannotPlay(Exception):
    """Ends the run. Its text tells the user why."""


class Dropped(Exception):
    """Connecting again may help. `answered` if it was a server that said so."""

    def __init__(self, reason: str, answered: bool) -> None:
        super().__init__(reason)
        self.answered = answered


class UnknownToken(Exception):
    pass


class Refusal(CannotPlay):
    def __init__(self, code: str | None, message: str, wait: int | None) -> None:
        super().__init__(f"The server says: {message}")
        self.code, self.wait = code, wait


def new_key() -> str:
    return str(uuid.uuid4())


class Connection:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._ids = map(str, itertools.count())
        self._followed: str | None = None
        # Each update holds the whole table, so only the newest matters.
        self._update: Data | None = None

    def ask(self, query: str, **variables: object) -> Any:
        """The operation's one field. Waits and asks again for as long as the server says to."""
        while True:
            own = self._start(query, variables)
            while (message := self._receive(_REPLY_SECONDS)).get("id") != own:
                pass
            try:
                return _result_of(message)
            except Refusal as refusal:
                self._wait_out(refusal)

    def change(self, mutation: str, key: str = "", **variables: object) -> Any:
        """`ask` for a mutation that takes a `$key`. However often it is sent, it counts once."""
        return self.ask(mutation, key=key or new_key(), **variables)

    def follow(self, query: str, **variables: object) -> Iterator[Data]:
        while True:
            self._followed, self._update = self._start(query, variables), None
            try:
                while True:
                    while self._update is None:
                        self._receive(None)
                    message, self._update = self._update, None
                    yield _result_of(message)
            except Refusal as refusal:
                self._wait_out(refusal)
            finally:
                with contextlib.suppress(ConnectionClosed):
                    self._socket.send(json.dumps({"type": "complete", "id": self._followed}))

    def _wait_out(self, refusal: Refusal) -> None:
        # The end of a pause comes as an update, so there is no need to ask again and again.
        if not refusal.wait or refusal.code == "PAUSED":
            raise refusal
        typer.echo(f"{refusal} Waiting.")
        time.sleep(refusal.wait)

    def _start(self, query: str, variables: Data) -> str:
        own, payload = next(self._ids), {"query": query, "variables": variables}
        self._socket.send(json.dumps({"type": "subscribe", "id": own, "payload": payload}))
        return own

    def _receive(self, seconds: float | None) -> Data:
        message: Data = json.loads(self._socket.recv(seconds))
        if self._followed and message.get("id") == self._followed:
            # The refusal that ends a subscription comes just before its "complete".
            self._update = (self._update if message["type"] == "complete" else None) or message
        return message


def _result_of(message: Data) -> Any:
    if message["type"] == "complete":
        raise Dropped("the server ended the subscription", answered=True)
    payload = message["payload"]
    if errors := payload if message["type"] == "error" else payload.get("errors"):
        extensions, text = errors[0].get("extensions", {}), errors[0]["message"]
        if not extensions:
            raise CannotPlay(f"This server is too old for `magblast play`: {text}")
        raise Refusal(extensions.get("code"), text, extensions.get("retryAfterSeconds"))
    [result] = payload["data"].values()
    if refusal := result and result.get("refusal"):
        raise Refusal(refusal["code"], refusal["message"], refusal["retryAfterSeconds"])
    return result


@contextlib.contextmanager
def connected(origin: str, token: str | None, patience: float) -> Iterator[Connection]:
    """Any failure of the network inside it becomes `Dropped`."""
    try:
        with connect(
            f"{origin.replace('http', 'ws', 1)}/graphql",
            subprotocols=[Subprotocol("graphql-transport-ws")],
            open_timeout=max(10, patience),
            ping_interval=patience / 2,
            ping_timeout=patience / 2,
            close_timeout=1,
            max_size=None,
            # Pongs must be read even while the bot thinks.
            max_queue=None,
        ) as socket:
            params = {"authorization": token or "", "language": "en"}
            socket.send(json.dumps({"type": "connection_init", "payload": params}))
            socket.recv(_REPLY_SECONDS)
            yield Connection(socket)
    except ConnectionClosed as closed:
        code = closed.rcvd.code if closed.rcvd else None
        if closed.rcvd and code == _UNKNOWN_TOKEN:
            # A banned bot must not come back as a new guest.
            if "banned" in closed.rcvd.reason:
                raise CannotPlay(closed.rcvd.reason) from None
            raise UnknownToken from None
        raise Dropped(str(closed), answered=code == _TRY_LATER) from None
    except InvalidStatus as refused:
        status = refused.response.status_code
        raise Dropped(f"HTTP {status}", answered=status in (429, 503)) from None
    except (OSError, WebSocketException) as error:
        raise Dropped(str(error) or type(error).__name__, answered=False) from None
