"""A table as one caller may see it: GraphQL and the pages read tables only through this."""

import zlib
from collections.abc import Iterator
from functools import cached_property

from api.i18n import DEFAULT_LANGUAGE
from api.storage.clock import now_ms
from api.storage.formats import encode
from api.tables.model import (
    handover,
    muting,
    orders,
    pace,
    pausing,
    sides,
    standing_answers,
    undoing,
    words,
)
from api.tables.model.codes import code_of
from api.tables.model.cursors import Cursor, Entry
from api.tables.model.events import LogEvent
from api.tables.model.scenario import ScenarioKind
from api.tables.model.standing_answers import StandingAnswer
from api.tables.model.table import BotPace, Seat, SeatRequest, Status
from api.tables.model.undone import without_undone
from api.tables.storage.repository import TableRepository
from api.tables.storage.snapshot import Snapshot
from api.tables.views.orders import OrdersView
from api.tables.views.seats import (
    EveningView,
    LatecomerView,
    RemovalView,
    RequestView,
    SeatView,
    evening_of,
)
from api.tables.views.shared import shared_view_of
from api.tables.views.text_filter import with_words
from engine.chance import seed_hash
from engine.moves import Decision
from engine.options import Rules
from engine.view import View


class TableView:
    """Made by `table_view_of`. Callers with the same seat, or none, and language share one."""

    def __init__(
        self,
        repository: TableRepository,
        snapshot: Snapshot,
        seat: int | None,
        outsider: str | None,
        language: str,
    ) -> None:
        self._outsider = outsider
        self._repository = repository
        self._snapshot = snapshot
        table = self._table = snapshot.table
        self.id = table.id
        self.status = table.status
        self.options = table.options
        self.practice = table.practice
        self.scenario = table.scenario
        # How the try has gone, if the table is a puzzle's.
        self.attempt = table.scenario.attempt if table.scenario else None
        self.created_at = table.created_at
        self.cursor = table.log_length
        # With the id, this names the whole log, so it suits a cache's key.
        self.end = Cursor(table.log_length, table.mark)
        self.moved_at = table.moved_at
        self.next_table = table.next_table
        self.rematch = table.next_status is Status.PLAYING
        self.previous_table = table.evening.tables[-1] if table.evening else None
        self.pause = table.pause
        self.matched, self.bots_open = table.matched, table.bots_open
        # Not its id, which may let anyone join.
        self.origin_kind = table.origin.kind if table.origin else None
        self.is_arranged = table.is_arranged
        self.my_seat = seat
        self.language = language
        self._me = me = None if seat is None else table.seats[seat]
        self.missed_answer = me.missed_answer if me else None
        self.yet_to_act = bool(me and me.yet_to_act)
        muted = me.muted if me else muting.muted_by(table, outsider)
        shared = self._shared = shared_view_of(snapshot, muted, language)
        self.muted = shared.muted
        # When the running clock ends, in milliseconds since 1970.
        self.deadline = shared.deadline
        # The seconds that a phase and an answer may take just now, or 0 for no limit.
        self.time_limits = shared.time_limits
        # The number of each seat that has reacted and is not muted, with its latest reaction.
        self.reactions = shared.reactions
        # Changes when names, or events that the caller has had already, would look different.
        self.filter_version = shared.filter_version
        # For whatever a reader derives from this table view and wants to derive once.
        self.memo: dict[object, object] = {}
        # The filter takes what is muted out of an event, and translates the bots' names and noises.
        self.filter_text = shared.filter_text
        self.names = shared.filter_text.seat_names
        self.seats, self.command_ships = shared.seats, shared.command_ships
        game = snapshot.game
        self._orders_run = seat is not None and orders.are_running(table, game, seat)
        key = game.decision_key(seat) if game and seat is not None else None
        self.decision_key = None if self._orders_run else key

    @property
    def among_strangers(self) -> bool:
        return self._table.among_strangers

    @property
    def has_other_people(self) -> bool:
        """Whether anyone but the caller has a seat, or may have had one."""
        others = (seat for seat in self._table.seats if seat is not self._me)
        came = self.status is Status.OPEN or bool(self._table.latecomers)
        return came or any(not seat.bot for seat in others)

    @property
    def code(self) -> str:
        return code_of(self.id)

    @cached_property
    def evening(self) -> EveningView:
        return evening_of(self._table, self.filter_text, self.language)

    @property
    def removed(self) -> list[RemovalView]:
        """Those whom the host can let back. Nobody else is shown them."""
        removed = self._table.removed if self.i_am_host else ()
        return [RemovalView(each.author, self.filter_text.name(each.name)) for each in removed]

    @property
    def seat_requests(self) -> tuple[RequestView, ...]:
        """A seated player sees those that they can answer, and an asker their own."""
        if self.status is Status.FINISHED or not self._table.seat_requests:
            return ()
        table, me, name_of = self._table, self._me, self.filter_text.name
        return tuple(
            RequestView(r.id, name_of(r.name), seat.number, r.declined, len(r.allowed_by))
            for r in table.seat_requests
            if (_awaits(r, me) if me else r.player == self._outsider)
            for seat in self.seats
            # A request lapses when the seat has gone, or its holder is back.
            if seat.author == r.author and not seat.connected and seat.number != self.my_seat
        )

    @property
    def latecomers(self) -> tuple[LatecomerView, ...]:
        """Those who wait for a seat in the next game."""
        if not self._table.latecomers:
            return ()
        name_of = self.filter_text.name_of_player
        return tuple(
            LatecomerView(each.id, name_of(each.player), each.player == self._outsider)
            for each in self._table.latecomers
            if not each.turned_away
        )

    @property
    def is_waiting(self) -> bool:
        return any(latecomer.is_me for latecomer in self.latecomers)

    @property
    def was_turned_away(self) -> bool:
        latecomer = self._table.latecomer(self._outsider)
        return bool(latecomer and latecomer.turned_away)

    @property
    def seat_code(self) -> str | None:
        """A secret: it gets the caller's seat in any browser."""
        return handover.code_for(self._table, self._me) if self._me else None

    @property
    def seats_to_ask_for(self) -> list[SeatView]:
        return [self.seats[number] for number in handover.seats_to_ask_for(self._table)]

    @property
    def teams_sit_in_turn(self) -> bool:
        return not sides.are_held(self._table)

    @property
    def removed_at(self) -> int | None:
        """When the host removed the caller, unless they have been let back."""
        removal = self._table.removal_of(self._outsider)
        return removal.at if removal else None

    @property
    def lost_seat(self) -> int | None:
        """The caller's seat, if it was handed over. They can take it back."""
        seat = self._outsider and self._table.lost_seat_of(self._outsider)
        return self._table.seats.index(seat) if seat else None

    @property
    def knows_caller(self) -> bool:
        return self.my_seat is not None or self._outsider is not None

    @property
    def is_my_move(self) -> bool:
        """Whether the table waits for the caller, and not for a bot in their seat."""
        if self.my_seat is None or self.pause or self._table.bot_at(self.my_seat):
            return False
        return self.decision_key is not None

    @property
    def can_pass_until_turn(self) -> bool:
        seat = self.my_seat
        return seat is not None and standing_answers.can_pass_until_turn(self._table, seat)

    @property
    def question_key(self) -> tuple[str, int] | None:
        """Names the caller's decision while they can answer it. It is a new one after a pause."""
        if self.pause or self.decision_key is None:
            return None
        return self.decision_key, sum(seat.paused_ms for seat in self._table.seats)

    @property
    def standing_answer(self) -> StandingAnswer | None:
        return standing_answers.answer_of(self._table, self._me) if self._me else None

    @property
    def undo_id(self) -> str | None:
        seat = self.my_seat
        return None if seat is None else undoing.undo_id(self._table, seat, now_ms())

    @property
    def can_take_over(self) -> bool:
        return self.my_seat is not None and self._table.can_take_over(self.my_seat)

    @property
    def bot_pace(self) -> BotPace | None:
        return None if self.my_seat is None else pace.pace_of(self._table, self.my_seat)

    @property
    def can_skip(self) -> bool:
        seat = self.my_seat
        return seat is not None and not self._table.skipped and pace.can_skip(self._table, seat)

    @property
    def can_play_again(self) -> bool:
        """At once, against the same bots, though this game is not over."""
        return self.is_solo and pace.can_skip(self._table, self.my_seat or 0)

    @property
    def is_solo(self) -> bool:
        """The caller plays alone against bots, for no club or tournament."""
        seat, table = self.my_seat, self._table
        return seat is not None and pace.lone_seat(table) == seat and table.origin is None

    @property
    def can_pause(self) -> bool:
        if self._me is None or self.status is not Status.PLAYING or self.pause:
            return False
        return pausing.allowance(self._table, self._me) != 0

    @property
    def not_worth_waiting_for(self) -> list[SeatView]:
        """The seats that the caller can give to a bot."""
        if self.my_seat is None or self.pause:
            return []
        gone = [seat for seat in self.seats if seat.gone and not seat.absence]
        return [s for s in gone if s.number != self.my_seat and self._table.in_play(s.number)]

    @property
    def stored_names(self) -> tuple[str, ...]:
        """The same for every reader."""
        return tuple(words.text_of(seat.name, self._snapshot.words) for seat in self._table.seats)

    @property
    def time_left(self) -> int | None:
        """Milliseconds until the deadline, for readers whose own clock may be wrong."""
        return None if self.deadline is None else max(0, self.deadline - now_ms())

    @property
    def i_am_host(self) -> bool:
        return self.my_seat is not None and self.seats[self.my_seat].is_host

    @property
    def rules(self) -> Rules:
        """Once the game has started, these have its number of rounds."""
        return self._table.game.rules if self._table.game else self.options.rules

    @property
    def hints_allowed(self) -> bool:
        players = [seat for seat in self._table.seats if seat.player]
        return players == [self._me] and not self.scenario

    @property
    def open_hand(self) -> tuple[int, ...]:
        """The defender's cards, which a puzzle shows to everyone. No other table has any."""
        table = self._table
        if not (table.game and self.scenario and self.scenario.kind is ScenarioKind.PUZZLE):
            return ()
        return tuple(next(f.hand for f in table.game.fleets if table.seats[f.seat].bot))

    @cached_property
    def view(self) -> View | None:
        if not (game := self._snapshot.game):
            return None
        view, last = game.view(self.my_seat), self.attempt and self.attempt.last_position
        return last.shown_in(view) if last else view

    @property
    def decision(self) -> Decision | None:
        game, seat = self._snapshot.game, self.my_seat
        return game.decision(seat) if game and seat is not None and self.decision_key else None

    @cached_property
    def orders(self) -> OrdersView | None:
        """None unless the caller has an attack to give orders for."""
        view, me = self.view, self._me
        if not (view and me and (round_ := orders.round_to_order_for(self._table, view))):
            return None
        return OrdersView(view, round_, me, self._orders_run, self._snapshot.words)

    @property
    def seed_hash(self) -> str | None:
        return seed_hash(self._table.game.seed) if self._table.game else None

    @property
    def seed(self) -> str | None:
        state = self._table.game
        return state.seed if state and (self.practice or self.status is Status.FINISHED) else None

    @cached_property
    def version(self) -> str:
        """Changes when anything in this table view does, and so not on another's secret move."""
        table, me, shared = self._table, self._me, self._shared
        own = me and (
            (self.my_seat, self.decision_key, me.missed_answer, me.orders),
            (me.asking, me.wants_every_question, table.bot_pace, table.skipped),
        )
        checksum = zlib.crc32(encode((own, self.seat_requests, self.latecomers)), shared.checksum)
        return f"{self.cursor}.{table.mark}.{checksum:x}.{shared.preparing:x}"

    async def events(self, after: int = 0, first: int | None = None) -> list[Entry]:
        """Those after a position, oldest first. A muted player's chat comes with no message."""
        stop = self.cursor if first is None else after + first
        entries = await self._repository.entries(self._snapshot, after, stop)
        known = await self._repository.words_in(self._snapshot, entries)
        return [Entry(at, self.filter_text(e.seen_by(self.my_seat), known)) for at, e in entries]

    async def continues(self, cursor: Cursor) -> bool:
        """False for a cursor that is ahead of the log, or from a history that Redis has lost."""
        if not 0 < (position := cursor.position) < self.cursor:
            return cursor in (Cursor(0), self.end)
        found = await self._repository.entries(self._snapshot, position - 1, position)
        return [entry.cursor for entry in found] == [cursor]

    def outline(self) -> Iterator[tuple[Cursor, type]]:
        """The place and the type of each recent event, the newest first."""
        return ((cursor, type(event)) for cursor, event in reversed(self._snapshot.tail))

    async def full_log(self) -> list[LogEvent]:
        return [entry.event for entry in await self.full_entries()]

    async def full_entries(self) -> list[Entry]:
        """Every event that stands, with its secrets, for replays. Empty until the game is over."""
        if self.status is not Status.FINISHED:
            return []
        entries = await self._repository.entries(self._snapshot, 0, self.cursor)
        known = await self._repository.words_in(self._snapshot, entries)
        standing = zip(entries, without_undone([entry.event for entry in entries]), strict=True)
        return [Entry(entry.cursor, with_words(event, known)) for entry, event in standing]


def _awaits(request: SeatRequest, seat: Seat) -> bool:
    is_asked = seat.author in request.witnesses and handover.may_vouch(seat)
    return is_asked and not (request.declined or seat.author in request.allowed_by)


def table_view_of(
    repository: TableRepository,
    snapshot: Snapshot,
    player: str | None,
    language: str = DEFAULT_LANGUAGE,
) -> TableView:
    table = snapshot.table
    seat = table.seat_of(player)
    if seat is None and (
        muting.muted_by(table, player)
        or table.removal_of(player)
        or table.request_of(player)
        or table.latecomer(player)
        or table.lost_seat_of(player)
    ):
        return TableView(repository, snapshot, None, player, language)
    table_view: TableView | None = snapshot.memo.get((seat, language))
    if table_view is None:
        table_view = snapshot.memo[seat, language] = TableView(
            repository, snapshot, seat, None, language
        )
    return table_view
