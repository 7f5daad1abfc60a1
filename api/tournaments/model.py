"""A tournament as it is stored. Every part is bounded. Times are milliseconds since 1970."""

from enum import auto

from msgspec import Struct, field

from api.storage.formats import Stored
from api.tournaments.plan import Plan
from engine.terms import Term

# The kind of group that it is, and of its tables' origin. This is stored.
TOURNAMENT = "tournament"
# What it is called once its organiser has been forgotten. It suits every language.
NEUTRAL_NAME = "Mag Blast Cup"

# The places from first to last, each with the numbers of the entrants who share it.
# Whoever sat at the table and is not among them was absent.
Placings = tuple[tuple[int, ...], ...]


class TournamentStatus(Term):
    OPEN = auto()
    PLAYING = auto()
    BETWEEN_ROUNDS = auto()
    FINISHED = auto()


class Participation(Term):
    ACTIVE = auto()
    WITHDRAWN = auto()
    REMOVED = auto()


class Entrant(Struct, omit_defaults=True):
    # Never used twice in a tournament. Unlike the player's id, others may see it.
    number: int
    # None once they have been forgotten.
    player: str | None
    name: str
    participation: Participation = Participation.ACTIVE
    program: bool = False
    # The same person in the browsers from which they recovered a seat.
    former: list[str] = field(default_factory=list)
    # How many rounds had begun when they last came back, after dropping out or being removed.
    back_in_round: int = 0

    @property
    def browsers(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.player, *self.former)))


class Pairing(Struct, omit_defaults=True):
    """One table of one round."""

    table_id: str
    # The entrants' numbers, in the order of play.
    seats: tuple[int, ...]
    # None until the game is over. It is set once, which is what makes a result count once.
    played: Placings | None = None
    corrected: Placings | None = None
    corrected_at: int | None = None

    @property
    def placings(self) -> Placings | None:
        return self.played if self.corrected is None else self.corrected


class Round(Struct, omit_defaults=True):
    pairings: list[Pairing]
    started_at: int
    ends_at: int
    # The server's total downtime when `ends_at` was set. Any more is given back.
    downtime: int = 0
    is_final: bool = False
    # All its tables exist. Their ids are settled first, so that a crash cannot make any twice.
    seated: bool = False
    # The organiser has ended it before its time.
    called: bool = False
    ended_at: int | None = None


class Tournament(Stored, omit_defaults=True):
    id: str
    name: str
    organiser: str | None
    plan: Plan
    created_at: int
    # A secret, from which the draws and the lot follow.
    seed: str
    club: str | None = None
    entrants: list[Entrant] = field(default_factory=list)
    next_number: int = 0
    rounds: list[Round] = field(default_factory=list)
    next_round_at: int | None = None
    # The organiser has ended it, so no round follows the present one.
    stopped: bool = False
    # It was called off before its first round, or by the site's host. It is then not stored.
    deleted: bool = False

    @property
    def status(self) -> TournamentStatus:
        if not self.rounds:
            return TournamentStatus.OPEN
        if self.running:
            return TournamentStatus.PLAYING
        if self.stopped or len(self.rounds) >= self.plan.rounds + self.plan.final:
            return TournamentStatus.FINISHED
        return TournamentStatus.BETWEEN_ROUNDS

    @property
    def running(self) -> Round | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].ended_at is None else None

    @property
    def active(self) -> list[Entrant]:
        return [each for each in self.entrants if each.participation is Participation.ACTIVE]

    @property
    def takes_newcomers(self) -> bool:
        """Until the last round before the final has begun."""
        return not self.stopped and len(self.rounds) < self.plan.rounds

    def entrant_of(self, player: str | None) -> Entrant | None:
        return next((each for each in self.entrants if player in each.browsers), None)

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for round_ in self.rounds for pairing in round_.pairings]

    def pairing_for(self, table_id: str) -> Pairing | None:
        return next((each for each in self.pairings if each.table_id == table_id), None)
