"""The queue of those who look for a game, and who plays with whom. Times are milliseconds."""

from collections.abc import Callable, Container
from typing import NamedTuple

from msgspec import Struct, field

from api import bounds
from api.refusals import rate_limited
from api.storage.formats import Stored
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS

# Once two have met, the table waits this long for more.
GATHER_MS = 5_000
BOTS_OFFERED_AFTER_MS = 20_000
# Someone who has not asked for this long is not matched, but keeps their place for longer.
HERE_MS = 5_000
PLACE_KEPT_MS = 600_000
# For this long, those who were matched are told their table.
MATCH_KEPT_MS = 30_000
# Asking more often than this stores nothing, unless a table is about to start.
_NOTED_EVERY_MS = 900

# Pairs of players who must not meet.
Apart = Container[frozenset[str]]


class Ticket(Struct, omit_defaults=True):
    player: str
    since: int
    # Since when its player has been asking without a break, and when they last did.
    here_since: int
    seen_at: int
    program: bool = False
    with_programs: bool = False
    # The tickets with the same table are one match. The table is made after this is stored.
    table: str | None = None

    def is_here(self, now: int) -> bool:
        return self.table is None and now - self.seen_at < HERE_MS

    def expires_at(self) -> int:
        return self.seen_at + (MATCH_KEPT_MS if self.table else PLACE_KEPT_MS)

    def accepts(self, other: "Ticket") -> bool:
        return self.with_programs or not other.program


class Group(NamedTuple):
    """Those who would play together if the game began now."""

    tickets: list[Ticket]

    @property
    def starts_at(self) -> int | None:
        arrivals = sorted(ticket.here_since for ticket in self.tickets)
        if len(arrivals) < MIN_PLAYERS:
            return None
        gathered = arrivals[MIN_PLAYERS - 1] + GATHER_MS
        return min(gathered, arrivals[-1]) if len(arrivals) == MAX_PLAYERS else gathered


class Queue(Stored, omit_defaults=True):
    # The longest waiting first.
    tickets: list[Ticket] = field(default_factory=list)

    def ticket_of(self, player: str) -> Ticket | None:
        return next((ticket for ticket in self.tickets if ticket.player == player), None)

    def here(self, now: int) -> list[Ticket]:
        return [ticket for ticket in self.tickets if ticket.is_here(now)]

    def matched_at(self, table: str) -> list[Ticket]:
        return [ticket for ticket in self.tickets if ticket.table == table]

    def drop_expired(self, now: int) -> None:
        self.tickets = [ticket for ticket in self.tickets if ticket.expires_at() > now]

    def remove(self, player: str) -> None:
        self.tickets = [ticket for ticket in self.tickets if ticket.player != player]

    def enter(
        self, player: str, now: int, program: bool = False, with_programs: bool = False
    ) -> None:
        """Someone who has a ticket keeps it."""
        own = self.ticket_of(player)
        if program and not (own and own.program):
            # Programs that suit nobody wait for ever, and must not crowd people out.
            programs = [ticket for ticket in self.tickets if ticket.program]
            self._make_room(programs, bounds.MAX_QUICK_MATCH_PROGRAMS, now)
        if own is None:
            self._make_room(self.tickets, bounds.MAX_QUICK_MATCH_TICKETS, now)
            self.tickets.append(own := Ticket(player, now, now, now))
        own.program, own.with_programs = program, with_programs

    def _make_room(self, among: list[Ticket], most: int, now: int) -> None:
        """Only a ticket whose player is not here is dropped."""
        if len(among) >= most:
            away = [each for each in among if not (each.table or each.is_here(now))]
            if not away:
                raise rate_limited(GATHER_MS / 1000)
            self.tickets.remove(min(away, key=lambda each: each.seen_at))

    def group_of(self, own: Ticket, now: int, apart: Apart) -> Group:
        """Each in turn joins the first group that has room, and in which all suit each other."""
        groups: list[list[Ticket]] = []
        for ticket in self.here(now):
            with_room = (group for group in groups if len(group) < MAX_PLAYERS)
            for group in with_room:
                if all(_suit(ticket, other, apart) for other in group):
                    group.append(ticket)
                    break
            else:
                groups.append([ticket])
        return Group(next(group for group in groups if own in group))

    def ask(self, own: Ticket, now: int, apart: Apart, new_table: Callable[[], str]) -> Group:
        """The player is still looking. A game that is due starts once all have said so since."""
        if not own.is_here(now):
            own.here_since = own.seen_at = now
        group = self.group_of(own, now, apart)
        starts_at = group.starts_at
        confirms = starts_at is not None and own.seen_at < starts_at <= now
        if confirms or now - own.seen_at >= _NOTED_EVERY_MS:
            own.seen_at = now
        if starts_at is not None and all(t.seen_at >= starts_at for t in group.tickets):
            table = new_table()
            for ticket in group.tickets:
                ticket.table, ticket.seen_at = table, now
        return group


def _suit(one: Ticket, other: Ticket, apart: Apart) -> bool:
    agreed = one.accepts(other) and other.accepts(one)
    return agreed and frozenset((one.player, other.player)) not in apart
