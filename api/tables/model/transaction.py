"""An uncommitted change to a table. It is committed whole, or discarded."""

from collections.abc import Sequence

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.storage.clock import Downtime
from api.tables.model import words
from api.tables.model.cursors import Entry
from api.tables.model.events import Absence, LogEvent, SeatReclaimed, StandInSeated, TableEvent
from api.tables.model.table import Seat, Table
from api.tables.model.words import Word, Words
from api.text import distinct
from engine.events import Event, TurnStarted
from engine.game import Game
from engine.moves import Move
from engine.stacking import StackedDecks
from engine.undo import Trace, trace_of

# Anyone may end a pause at any moment, so a program that polls is told to try again soon.
_ASK_AGAIN_SECONDS = 2


class TableTransaction:
    def __init__(
        self, table: Table, now: int, tail: Sequence[Entry] = (), known: Words | None = None
    ) -> None:
        self.table = table
        self.now = now
        self.downtime = Downtime()
        self.tail = tail
        self.game = Game(table.game) if table.game else None
        self.events: list[LogEvent] = []
        # An idempotency key, and the request that it stands for.
        self.receipt: tuple[str, str] | None = None
        # Who made each move: "player", "bot" or "clock".
        self.movers: list[str] = []
        # What would reverse each move, or None if it is final.
        self.traces: list[Trace | None] = []
        # People's words by reference: those that this change stores, and those that it deletes.
        self.written: dict[str, Word] = {}
        self.erased: set[str] = set()
        self.deletes_table = False
        # Takes the place of all the events and receipts that are stored so far.
        self.archive = b""
        self._known = known or {}
        self._references: dict[tuple[int, Word], str] | None = None

    def write(self, player: str, author: int, text: str) -> str:
        """Store a person's text, and return its reference. A recent repeat is not stored again."""
        if self._references is None:
            self._references = {
                (words.author_of(reference), word): reference
                for reference, word in self._known.items()
                if word and words.place_of(reference)[0] == self.table.id
            }
        key = author, Word(player, text)
        if key not in self._references:
            reference = self._references[key] = words.new_reference(self.table.id, author)
            self.written[reference] = key[1]
        return self._references[key]

    def text(self, stored: str) -> str:
        """For a name that the table holds."""
        return words.text_of(stored, self.written if stored in self.written else self._known)

    def free_name(self, name: str, own: Seat | None = None) -> str:
        """The name, numbered if another seat has one that looks the same."""
        return distinct(name, [self.text(s.name) for s in self.table.seats if s is not own])

    def seat_of(self, player: str) -> int:
        number = self.table.seat_of(player)
        if number is None:
            raise Refused(RefusalCode.NOT_SEATED, N_("You have no seat at this table."))
        return number

    def running_game(self) -> Game:
        if self.game is None:
            raise Refused(RefusalCode.ILLEGAL_MOVE, N_("The game has not started yet."))
        if self.game.over:
            raise Refused(RefusalCode.STALE_DECISION, N_("The game is over."))
        return self.game

    def must_not_be_paused(self) -> None:
        if self.table.pause:
            message = N_("The game is paused. Nobody can move until it goes on.")
            raise Refused(RefusalCode.PAUSED, message, retry_after=_ASK_AGAIN_SECONDS)

    def start(self, seed: str | None = None, stacked: StackedDecks | None = None) -> None:
        players, rules = len(self.table.seats), self.table.options.rules
        self.game, events = Game.start(players, rules, seed, stacked)
        self.table.game = self.game.state
        self.add_game_events(events)

    def apply(self, seat: int, move: Move, by: str, noise: str | None = None) -> list[Event]:
        game = self.running_game()
        self.must_not_be_paused()
        if by == "clock":
            self.table.seats[seat].missed_answer = game.view(seat).stack[-1].card
        trace = trace_of(game.state, seat, move)
        events = game.apply(seat, move, noise)
        final = trace is None or len(events) > 1
        self.movers.append(by)
        self.traces.append(None if final else trace)
        if final or by != "player":
            self.table.seats[seat].undo_steps.clear()
        self.add_game_events(events, final)
        return events

    def concede(self, seat: int) -> None:
        """The others' secret preparations stay as they are, and so can still be taken back."""
        game = self.running_game()
        turn, events = game.state.turn, game.concede(seat)
        self.table.seats[seat].undo_steps.clear()
        self.add_game_events(events, not (game.state.is_preparing and game.state.turn == turn))

    def add_game_events(self, events: list[Event], final: bool = True) -> None:
        """Nobody can undo anything from before `final` events."""
        table = self.table
        self.events += events
        table.moved_at = self.now
        if final and events:
            for seat in table.seats:
                seat.undo_steps.clear()
        for event in events:
            if isinstance(event, TurnStarted):
                table.clock.moves_this_turn = 0
                table.seats[event.seat].asking = table.seats[event.seat].asking.lasting

    def add_non_game_event(self, event: TableEvent, most: int | None = None) -> None:
        """Log something that players can repeat at will, and that must so be bounded."""
        if self.table.non_game_events >= (most or bounds.MAX_NON_GAME_EVENTS_PER_TABLE):
            raise Refused(
                RefusalCode.RATE_LIMITED,
                N_("This table has had all the chat and changes of seat that it can hold."),
            )
        self.table.non_game_events += 1
        self.events.append(event)

    def seat_stand_in(self, number: int, absence: Absence) -> None:
        self.table.seats[number].absence = absence
        self.events.append(StandInSeated(number, absence))

    def reclaim(self, number: int) -> None:
        """The seat's player acts: they are here, and take over from any bot."""
        table, seat = self.table, self.table.seats[number]
        seat.yet_to_act, seat.gone, seat.missed_answer = False, False, None
        seat.unasked = False
        late = table.can_take_over(number)
        if late:
            seat.took_over, seat.timed_out = seat.timed_out, None
            # A clock that still has time is a later phase's, or is shared with the others.
            if (table.clock.left_in_phase(self.now) or 0) <= 0:
                table.clock.phase_ends = table.clock.phase_left = None
        if seat.absence or late:
            seat.absence = None
            table.host = table.host or seat.player
            self.events.append(SeatReclaimed(number))
