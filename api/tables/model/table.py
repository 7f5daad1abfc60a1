"""A table as it is stored. Times are milliseconds since 1970.

A person's name is always a reference to its text: see words.py.
"""

from enum import auto

from msgspec import Struct, field

from api import bounds
from api.storage.formats import Stored
from api.tables.model.events import Absence
from api.tables.model.options import Options
from api.tables.model.order_list import OrderList
from api.tables.model.reactions import Reaction
from api.tables.model.scenario import Scenario
from api.tables.model.score import Evening
from api.tables.model.upgrades import TABLE_UPGRADES
from engine.stacking import StackedDecks
from engine.state import State
from engine.terms import BotLevel, Term
from engine.undo import Trace

STAND_IN = BotLevel.CAPTAIN


class Status(Term):
    OPEN = auto()
    PLAYING = auto()
    FINISHED = auto()


class Asking(Term):
    """A seat's standing answer. The last two hold until its turn, and then become the first two."""

    ALWAYS = auto()
    WHEN_TARGETED = auto()
    LATER_ALWAYS = auto()
    LATER_WHEN_TARGETED = auto()

    @property
    def lasting(self) -> "Asking":
        targeted = self in (Asking.WHEN_TARGETED, Asking.LATER_WHEN_TARGETED)
        return Asking.WHEN_TARGETED if targeted else Asking.ALWAYS


class BotPace(Term):
    BRISK = auto()
    STEADY = auto()


class UndoStep(Struct, frozen=True, omit_defaults=True):
    """The moves of one request, oldest first, while they can still be taken back."""

    id: int
    traces: tuple[Trace, ...]
    # What the phase's clock had left before them, if it is timed.
    time_left: int | None = None


class Seat(Struct, omit_defaults=True):
    name: str
    # Stays the same when seats are renumbered, and tells nothing about the player.
    author: int
    player: str | None = None
    bot: BotLevel | None = None
    absence: Absence | None = None
    # The last `Table.own_turn` in which this player ran out of time.
    timed_out: int | None = None
    # The authors whom this player has muted, each with the name that it had then.
    muted: dict[int, str] = field(default_factory=dict)
    asking: Asking = Asking.ALWAYS
    undo_steps: list[UndoStep] = field(default_factory=list)
    undos: int = 0
    # The last one in which this player took over again after running out of time.
    took_over: int | None = None
    # The card that they did not answer in time. Only they are told, until they next act.
    missed_answer: int | None = None
    # The game has begun, and they may not know it.
    yet_to_act: bool = False
    # The last attendance check found that they had been away for long.
    gone: bool = False
    # In a lobby between games: kept for a player who has not come over yet, and ready to start.
    reserved: bool = False
    ready: bool = False
    # Those who held the seat before it was handed over, the first one first.
    former_players: list[str] = field(default_factory=list)
    paused_ms: int = 0
    # Its player says that it is a program. One never inherits the host's role.
    program: bool = False
    # The player to whom this seat's result belongs: see entrants.py.
    entrant: str | None = None
    # Others started the game without this player, who has not come to it yet.
    unasked: bool = False
    # Its team in a lobby whose teams are too uneven to sit in turn: see sides.py.
    side: int | None = None
    # When its player joined the evening, and whether it changed hands in an earlier game.
    sat_down_at: int = 0
    changed_hands: bool = False
    # The seats that have asked to remove its player from this game.
    removers: list[int] = field(default_factory=list)
    # They have chosen ALWAYS, which is not the default in every game: see standing_answers.py.
    wants_every_question: bool = False
    orders: OrderList | None = None
    orders_given: int = 0
    reaction: Reaction | None = None

    @property
    def browsers(self) -> list[str]:
        """The players who have held the seat, and so are one person. Its entrant comes first."""
        return list(dict.fromkeys(filter(None, (self.entrant, *self.former_players, self.player))))


class Removal(Struct, frozen=True):
    player: str
    author: int
    name: str
    at: int


class SeatRequest(Struct, omit_defaults=True):
    """Someone without a seat says that the seat with this `author` is theirs."""

    id: int
    player: str
    name: str
    author: int
    at: int
    declined: bool = False
    # The authors who can vouch for the asker, and those of them who have.
    witnesses: list[int] = field(default_factory=list)
    allowed_by: list[int] = field(default_factory=list)


class Latecomer(Struct, omit_defaults=True):
    """Someone without a seat who wants one in the next game. Their name is their profile's."""

    id: int
    player: str
    program: bool = False
    turned_away: bool = False


class Bystander(Struct, omit_defaults=True):
    """A spectator who has muted someone, or a player who has given up their seat."""

    author: int | None = None
    muted: dict[int, str] = field(default_factory=dict)


class Forgotten(Struct, frozen=True):
    """A player whose words format 2 hid, but kept. The names are checksums."""

    author: int
    names: tuple[int, ...]


class Pause(Struct, frozen=True):
    seat: int
    since: int
    # When it ends by itself, at a public table.
    until: int | None


class Origin(Struct, frozen=True, omit_defaults=True):
    """A club, or whatever else a feature has tables for. It is told their results."""

    # The feature's own word. It names the report in `Services.origins`.
    kind: str
    id: str
    # It seats the players and says what comes next: see arranged.py.
    arranges: bool = False


class Clock(Struct, omit_defaults=True):
    # What the two clocks were last started for: a turn's phase, and a state of the stack.
    phase: str = ""
    stack: int = -1
    # Each has an end while it runs, and keeps what it has left while it stands still.
    phase_ends: int | None = None
    phase_left: int | None = None
    answer_ends: int | None = None
    answer_left: int | None = None
    # The server's total downtime when a running clock was stored. Any more is given back.
    downtime: int | None = None
    bots_move_at: int | None = None
    moves_this_turn: int = 0
    # By when a lone person is to be asked again: see pace.py.
    wait_ends: int | None = None

    def left_in_phase(self, now: int) -> int | None:
        """The milliseconds on the phase's clock, whether it runs or stands. None until it runs."""
        return self.phase_left if self.phase_ends is None else self.phase_ends - now


class Table(Stored, omit_defaults=True):
    UPGRADES = TABLE_UPGRADES

    id: str
    options: Options
    created_at: int
    moved_at: int
    seats: list[Seat] = field(default_factory=list)
    host: str | None = None
    game: State | None = None
    started_at: int = 0
    clock: Clock = field(default_factory=Clock)
    revision: int = 0
    # The content hash of the version that this one replaced.
    previous_hash: str = field(default="", name="follows")
    log_length: int = 0
    # That of the newest event: see cursors.py.
    mark: int = 0
    # The finished game's log is packed.
    archived: bool = False
    # What the table is played for, and the origin that has been told its result.
    origin: Origin | None = None
    reported_to: Origin | None = None
    # Its origin lists this game, so it is kept at least until then.
    kept_until: int = 0
    non_game_events: int = field(default=0, name="asides")
    # The deal was chosen, by its seed or by stacking: see practice.py.
    practice: bool = False
    stacked: StackedDecks | None = None
    scenario: Scenario | None = None
    # The evening's next table. Its id is settled first, and it has a status once it exists.
    next_id: str | None = None
    next_status: Status | None = None
    # The games before this one, and the author numbers that they used up.
    evening: Evening | None = None
    first_author: int = 0
    removed: list[Removal] = field(default_factory=list)
    seat_requests: list[SeatRequest] = field(default_factory=list)
    latecomers: list[Latecomer] = field(default_factory=list)
    # The id of the newest of either. Not the revision, which would count the secret moves.
    last_request: int = 0
    # The host lets a latecomer take over a bot's fleet.
    bots_open: bool = False
    # Quick match brought the evening's players together, so they are strangers.
    matched: bool = False
    # The creator, or whom they handed the role to. Another is host only while they are away.
    owner: str | None = None
    # Everyone has gone, so the table is off the public list until someone returns.
    deserted: bool = False
    pause: Pause | None = None
    bot_pace: BotPace = BotPace.BRISK
    # Someone who is out has asked the bots to finish at once.
    skipped: bool = False
    # By player, the longest unchanged first.
    bystanders: dict[str, Bystander] = field(default_factory=dict)
    # How often words that this table shows have been deleted. Whatever caches them goes by it.
    erasures: int = 0
    # Only in a table of format 1 or 2, until old_words.py has moved its words out.
    words_in_log: bool = False
    forgotten: list[Forgotten] = field(default_factory=list)

    @property
    def status(self) -> Status:
        if self.game is None:
            return Status.OPEN
        return Status.PLAYING if self.game.winner is None else Status.FINISHED

    @property
    def among_strangers(self) -> bool:
        return self.options.public or self.matched or self.is_arranged

    @property
    def is_arranged(self) -> bool:
        return self.origin is not None and self.origin.arranges

    def origin_id(self, kind: str) -> str | None:
        return self.origin.id if self.origin and self.origin.kind == kind else None

    @property
    def next_table(self) -> str | None:
        return self.next_id if self.next_status else None

    @property
    def needs_finishing(self) -> bool:
        """A finished table stays due until a worker has reported its result and archived it."""
        is_done = self.archived and self.origin == self.reported_to
        return self.status is Status.FINISHED and not is_done

    @property
    def people(self) -> int:
        """Those who can still be kept waiting for a move of their own."""
        return sum(
            1
            for number, seat in enumerate(self.seats)
            if seat.player
            and seat.absence in (None, Absence.IDLE)
            and not (self.game and self.game.fleets[number].eliminated)
        )

    @property
    def overlong(self) -> bool:
        return self.log_length >= bounds.MAX_EVENTS_PER_TABLE

    @property
    def own_turn(self) -> int:
        """Numbers each seat's turns: 0 is the setup, and then it is the round.

        Where everyone prepares at once, the preparation and the attack count as one each.
        """
        game = self.game
        assert game is not None
        return 2 * game.round - game.is_preparing if game.order else game.round

    def moves_this_turn(self, number: int) -> int:
        secret = self.game.fleets[number].preparation if self.game else None
        return len(secret.moves) if secret else self.clock.moves_this_turn

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None

    def removal_of(self, player: str | None) -> Removal | None:
        return next((removal for removal in self.removed if removal.player == player), None)

    def request_of(self, player: str | None) -> SeatRequest | None:
        return next((request for request in self.seat_requests if request.player == player), None)

    def new_request_id(self) -> int:
        """For a seat request or a latecomer. Some may have come from the evening's last table."""
        known = (each.id for asked in (self.seat_requests, self.latecomers) for each in asked)
        self.last_request = max((self.last_request, *known)) + 1
        return self.last_request

    def latecomer(self, player: str | None) -> Latecomer | None:
        return next((each for each in self.latecomers if each.player == player), None)

    @property
    def attendees(self) -> list[str]:
        """The players whose presence matters: those with a seat, and those who wait for one."""
        seated = [seat.player for seat in self.seats if seat.player]
        return seated + [each.player for each in self.latecomers if not each.turned_away]

    def lost_seat_of(self, player: str | None) -> Seat | None:
        """The seat that this player held until it was handed over."""
        return next((seat for seat in self.seats if player in seat.former_players), None)

    def in_play(self, number: int) -> bool:
        game = self.game
        return bool(game and self.status is Status.PLAYING and not game.fleets[number].eliminated)

    def can_take_over(self, number: int) -> bool:
        """Once a turn, so that running out of time cannot be repeated for ever."""
        return (
            self.out_of_time(number)
            and self.seats[number].took_over != self.own_turn
            and not self.overlong
            and self.moves_this_turn(number) < bounds.MAX_MOVES_PER_TURN
        )

    def out_of_time(self, number: int) -> bool:
        """Whether a bot is playing the rest of this seat's setup, preparation or turn."""
        game = self.game
        if game is None or game.winner is not None:
            return False
        on_turn = game.round == 0 or game.is_preparing or game.active_seat == number
        return self.overlong or (on_turn and self.seats[number].timed_out == self.own_turn)

    def bot_at(self, number: int) -> BotLevel | None:
        """The bot that plays the seat just now, if one does."""
        seat = self.seats[number]
        return seat.bot or (STAND_IN if seat.absence or self.out_of_time(number) else None)
