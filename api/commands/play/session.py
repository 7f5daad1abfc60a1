"""A bot's evening: taking its seat, playing, and going on to each next game."""

import contextlib
import logging
import re
import time
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlsplit

import typer

from api.commands.play.connection import (
    CannotPlay,
    Connection,
    Data,
    Dropped,
    Refusal,
    UnknownToken,
    connected,
    new_key,
)
from api.commands.play.identity import Identity
from api.commands.simulate.player import Player
from api.commands.simulate.seats import SimulationError
from engine import bot_view
from engine.events import Event

REFUSAL = "refusal { code message retryAfterSeconds }"
_GUEST = f"""mutation($key: String, $name: String!) {{
  createGuest(idempotencyKey: $key, name: $name) {{ token {REFUSAL} }} }}"""
_JOIN = f"""mutation($key: String, $id: ID!) {{
  joinTable(idempotencyKey: $key, tableId: $id, program: true) {{ {REFUSAL} }} }}"""
_READY = f"""mutation($key: String, $id: ID!) {{
  setReady(idempotencyKey: $key, tableId: $id) {{ {REFUSAL} }} }}"""
_PLAY = f"""mutation($key: String, $id: ID!, $decision: ID!, $move: ID!, $noise: String) {{
  play(idempotencyKey: $key, tableId: $id, decisionId: $decision, moveId: $move, noise: $noise) {{
    {REFUSAL} }} }}"""
_FOLLOW = f"""subscription($id: ID!) {{ tableUpdates(tableId: $id) {{ {REFUSAL} table {{
  status mySeat nextTableId pause {{ __typename }} evening {{ games }}
  seats {{ name absence ready }} game {{ placings decision {{ id }} }} }} }} }}"""
_VIEW = f"""query($id: ID!, $after: String) {{ table(id: $id) {{ game {{
  botView(format: {bot_view.FORMAT}, after: $after) decision {{ id moves {{ id }} }} }} }} }}"""

_LONGEST_PAUSE_SECONDS = 5


class Link(NamedTuple):
    origin: str
    # "tables" or "tournaments".
    kind: str
    id: str


def split_url(url: str) -> Link:
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.strip())
        found = re.match(r"/(tables|tournaments)/([^/]+)", parts.path)
        if found and parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return Link(f"{parts.scheme}://{parts.netloc.lower()}", found[1], found[2])
    raise CannotPlay(
        f"{url!r} is no table's link, and no tournament's. "
        "One looks like http://host:8000/tables/abcd2345."
    )


class _Table:
    """What is kept of one table when the connection drops."""

    def __init__(self, table_id: str, player: Player) -> None:
        self.id, self.player = table_id, player
        self.events: list[Event] = []
        self.cursor: str | None = None
        self.status: str | None = None


class Session:
    def __init__(
        self,
        identity: Identity,
        table_id: str,
        new_player: Callable[[str], Player],
        once: bool,
        patience: float,
    ) -> None:
        self._identity, self._new_player = identity, new_player
        self._once, self._patience = once, patience
        self._table = _Table(table_id, new_player(table_id))
        self._has_connected = False
        self._failures = 0

    def run(self) -> None:
        """Returns only with `once`."""
        # The library would print a traceback for each connection that falls silent.
        logging.getLogger("websockets").setLevel(logging.CRITICAL)
        # The key outlasts a dropped connection, so that a lost reply leaves no spare guest.
        token, guest_key = self._identity.token(), new_key()
        while True:
            try:
                with connected(self._identity.origin, token, self._patience) as api:
                    self._has_connected = True
                    if token is None:
                        token = api.change(_GUEST, guest_key, name=self._identity.name)["token"]
                        self._identity.keep(token)
                        continue
                    return self._play(api)
            except UnknownToken:
                typer.echo("The server does not know this bot's token, so it becomes a new guest.")
                token, guest_key = None, new_key()
            except Dropped as dropped:
                self._back_off(dropped)

    def _play(self, api: Connection) -> None:
        """It is run again after each dropped connection."""
        while following := self._stay_at_table(api):
            self._go_to(following)

    def _go_to(self, table_id: str) -> None:
        if table_id != self._table.id:
            self._table = _Table(table_id, self._new_player(table_id))

    def _back_off(self, dropped: Dropped) -> None:
        if not (self._has_connected or dropped.answered):
            raise CannotPlay(f"Cannot connect to {self._identity.origin}: {dropped}")
        if not self._failures:
            typer.echo(f"Reconnecting ({dropped}).")
        time.sleep(min(0.25 * 2 ** min(self._failures, 10), _LONGEST_PAUSE_SECONDS))
        self._failures += 1

    def _stay_at_table(self, api: Connection) -> str | None:
        """Returns the table that the group goes on to."""
        table_id = self._table.id
        api.change(_JOIN, id=table_id)
        for update in api.follow(_FOLLOW, id=table_id):
            self._failures, table = 0, update["table"]
            if table["mySeat"] is None:
                raise CannotPlay("The bot no longer has a seat at this table.")
            self._tell(table)
            seat = table["seats"][table["mySeat"]]
            if table["status"] == "FINISHED":
                if self._once:
                    break
                if following := table["nextTableId"]:
                    return str(following)
            elif seat["absence"]:
                api.change(_JOIN, id=table_id)
            elif table["status"] == "OPEN":
                if table["evening"]["games"] and not seat["ready"]:
                    api.change(_READY, id=table_id)
            elif table["game"]["decision"] and not table["pause"]:
                self._move(api)
        return None

    def _move(self, api: Connection) -> None:
        """Looks again first, since an update may be older than the last move."""
        table = self._table
        found = api.ask(_VIEW, id=table.id, after=table.cursor)
        if not (found and found["game"]):
            return  # A restored backup has undone the start. The next update tells.
        try:
            seen = bot_view.read(found["game"]["botView"])
        except ValueError as error:
            raise CannotPlay(f"This game needs a newer magblast: {error}.") from None
        table.events = ([] if seen.resynchronised else table.events) + seen.events
        table.cursor, offered = seen.cursor, found["game"]["decision"]
        if seen.decision is None:
            return
        move, noise = table.player.answer(seen.view, seen.decision, table.events)
        move_id = offered["moves"][seen.decision.moves.index(move)]["id"]
        try:
            api.change(_PLAY, id=table.id, decision=offered["id"], move=move_id, noise=noise)
        except Refusal as refusal:
            if refusal.code == "INVALID_INPUT":
                raise SimulationError(
                    f"{table.player.label} made the noise {noise!r}. {refusal}"
                ) from None
            # The game has moved on or is paused, or a stand-in finishes a turn that was too long.
            if refusal.code not in ("STALE_DECISION", "PAUSED", "RATE_LIMITED"):
                raise

    def _tell(self, table: Data) -> None:
        if table["status"] == self._table.status:
            return
        self._table.status = table["status"]
        name = table["seats"][table["mySeat"]]["name"]
        url = f"{self._identity.origin}/tables/{self._table.id}"
        if table["status"] == "OPEN":
            typer.echo(f"{name} has a seat at {url}, and waits for the game to start.")
        elif table["status"] == "PLAYING":
            typer.echo(f"{name} is playing at {url}")
        else:
            placings = table["game"]["placings"]
            place = next(n for n, seats in enumerate(placings, 1) if table["mySeat"] in seats)
            result = "has won" if place == 1 else f"came in place {place}"
            waiting = "" if self._once else " Waiting for a rematch; Ctrl-C stops."
            typer.echo(f"{name} {result}.{waiting}")
