"""A finished game, with nothing hidden any more."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from api import throttle
from api.records.service import Records
from api.records.verdicts import Verdict, verdict_on
from api.tables.graphql import ids
from api.tables.graphql.cards import ActionCard, action_cards
from api.tables.graphql.events import Event, events_of
from api.tables.graphql.game import Game
from api.tables.graphql.game_context import GameContext
from api.tables.model.cursors import Entry
from api.tables.model.events import MoveUndone
from api.tables.model.stand_ins import rounds_played, seats_held, stand_ins_of
from api.tables.views.table import TableView
from api.web.addresses import share_url
from api.web.graphql.context import Info
from api.web.graphql.declare import Node, about, field, given, node, resolver
from engine import replay, summary
from engine.events import Event as GameEvent

T = TypeVar("T")


@node
class NoiseCount(Node[summary.NoiseCount]):
    """A noise, and how often a seat made it."""

    noise: str = field("As it was typed.")
    count: int = field("The Blasts that were fired with it.")


@node
class SeatSummary(Node[summary.SeatSummary]):
    """How one seat fared."""

    seat: int = field("The seat's number.")
    strength: list[int] = field(
        "The hull left in the whole fleet: at the start, then after each round."
    )
    damage_dealt: int = field("The damage of all its attacks that hit.")
    kills: int = field("The opponents' ships that it destroyed, command ships included.")
    stand_in_rounds: list[int] = given(
        "The rounds in which a bot played some of its player's turn. Setup is round 0."
    )
    noises: list[NoiseCount] = field("The most frequent first.", each=NoiseCount)

    def __init__(self, seat: summary.SeatSummary, stand_in_rounds: list[int]) -> None:
        self.source = seat
        self.stand_in_rounds = stand_in_rounds


@node
class Moment:
    """A finished game as it stood after one of its events."""

    def __init__(self, table_view: TableView, entries: list[Entry]) -> None:
        self._table_view = table_view
        self._entries, self._log = entries, [entry.event for entry in entries]
        self._replay = replay.Replay(table_view.rules, self._log)
        last = len(self._log)
        self._scope = ids.moment_scope(table_view.id, last)
        self._step_before = max(
            (step for step in replay.steps(self._log) if step < last), default=0
        )

    @property
    def game(self) -> Game:
        """The table, with every ship shown and no decision."""
        view = self._replay.view()
        return Game(GameContext(self._table_view, view, self._scope), None)

    @property
    def hands(self) -> list[list[ActionCard]]:
        """Each seat's hand, in seat order."""
        return [action_cards(hand, self._table_view.language) for hand in self._replay.hands]

    @property
    def stand_ins(self) -> list[int]:
        """The seats that a bot held for their players."""
        played = sum(isinstance(event, GameEvent) for event in self._log)
        return sorted(seats_held(stand_ins_of(self._log), played - 1))

    @property
    def events(self) -> list[Event]:
        """What happened since the step before, with the cards that were secret."""
        entries = [
            e for e in self._entries[self._step_before :] if not isinstance(e.event, MoveUndone)
        ]
        return events_of(self._table_view, entries, self._scope)


@node
class Verification(Node[Verdict]):
    """The server's own run of `magblast verify`. It finds a fault or damage on an honest server.

    To need no trust in the server, run the command on the record yourself.
    """

    fault: str | None = field(
        "The first event at fault and what is wrong with it, in English. Null if fair."
    )
    published_hash: str = field(
        "The seed's hash in `GameStarted`. If you saw the same then, no shuffle was changed."
    )

    @property
    def fair(self) -> bool:
        """Whether every event and the result follow from the rules and the seed."""
        return self.source.fault is None


@node
class Replay:
    """A finished game, rebuilt from its events. Moves that were undone are left out."""

    def __init__(self, table_view: TableView, entries: list[Entry]) -> None:
        self._table_view = table_view
        self._entries, self._log = entries, [entry.event for entry in entries]

    @resolver
    async def steps(self, info: Info) -> list[str]:
        """The cursors that are worth stopping at, in order."""
        steps = await self._pass(info, lambda: replay.steps(self._log))
        return [str(self._entries[step - 1].cursor) for step in steps]

    @resolver
    async def at(self, info: Info, cursor: Annotated[str, about("Any event's cursor.")]) -> Moment:
        """The game after the event with this cursor."""
        position = ids.cursor(cursor).position
        return await self._pass(info, lambda: Moment(self._table_view, self._entries[:position]))

    @resolver
    async def summary(self, info: Info) -> list[SeatSummary]:
        """One for each seat, in seat order."""

        def summarise() -> list[SeatSummary]:
            stand_ins = stand_ins_of(self._log)
            seats = summary.summarise(self._table_view.filter_text.all(self._log)).seats
            return [SeatSummary(s, rounds_played(stand_ins, self._log, s.seat)) for s in seats]

        return await self._pass(info, summarise)

    @resolver
    async def record(self, info: Info) -> str:
        """The JSON document that `magblast verify` checks. It is signed with `recordKey`."""
        info.spend(len(self._log) // 3)
        return (await info.services[Records].export(self._table_view, self._log)).decode()

    @resolver
    async def verification(self, info: Info) -> Verification:
        """Whether the record follows from the rules and the seed."""
        info.spend(len(self._log) // 3)
        return Verification(await verdict_on(self._table_view, self._log))

    @resolver
    def record_url(self, info: Info) -> str:
        """Where the same document can be downloaded."""
        return share_url(info.context.connection, f"/tables/{self._table_view.id}/record.json")

    async def _pass(self, info: Info, work: Callable[[], T]) -> T:
        """One pass over the log. The longest log allows a query to ask for each field once."""
        info.spend(len(self._log) // 3)
        return await throttle.in_thread(work)
