"""A player's record as it is stored, and what a finished game adds to it. No I/O."""

from typing import NamedTuple

from msgspec import Struct, field

from api import bounds
from api.storage.formats import Stored
from api.tables.model.scenario import ScenarioKind
from api.tables.model.table import STAND_IN, Table
from engine.terms import Ability, BotLevel

# The weakest first.
_LEVELS = list(BotLevel)


class Tally(Struct, frozen=True):
    games: int = 0
    wins: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.games + other.games, self.wins + other.wins)


class Row(NamedTuple):
    term: BotLevel | Ability
    tally: Tally


class PlayerRecord(Stored):
    # Games with no other person, by the strongest opponent.
    by_level: dict[BotLevel, Tally] = field(default_factory=dict)
    with_people: Tally = Tally()
    by_command_ship: dict[Ability, Tally] = field(default_factory=dict)
    won_lesson: bool = False
    # The latest tables that were counted, oldest first. Reporting one again changes nothing.
    counted: list[str] = field(default_factory=list)
    # The tables that had finished before the server kept records have been looked through.
    backfilled: bool = False

    @property
    def total(self) -> Tally:
        return sum(self.by_level.values(), self.with_people)

    @property
    def is_newcomer(self) -> bool:
        return not (self.total.games or self.won_lesson)

    @property
    def levels(self) -> list[Row]:
        """Every level, the weakest first."""
        return [Row(level, self.by_level.get(level, Tally())) for level in _LEVELS]

    @property
    def command_ships(self) -> list[Row]:
        """Those that were played, most wins first, and then fewest games."""
        rows = map(Row._make, self.by_command_ship.items())
        return sorted(rows, key=lambda row: (-row.tally.wins, row.tally.games))

    @property
    def next_opponent(self) -> BotLevel:
        """The level above the strongest that was beaten, or the top one."""
        beaten = [place for place, (_, tally) in enumerate(self.levels, 1) if tally.wins]
        return _LEVELS[min(max(beaten, default=0), len(_LEVELS) - 1)]


def add_game(record: PlayerRecord, table: Table, seat: int, won: bool) -> None:
    """A set deal counts nowhere. Of the guided game, only that it was won is noted."""
    game = table.game
    assert game is not None
    if table.scenario and table.scenario.kind is ScenarioKind.LESSON:
        record.won_lesson |= won
    if table.practice or table.id in record.counted:
        return
    record.counted = [*record.counted, table.id][-bounds.RECORD_TABLES_KEPT :]
    result, ship = Tally(1, int(won)), game.fleets[seat].commander.ability
    record.by_command_ship[ship] = record.by_command_ship.get(ship, Tally()) + result
    if sum(1 for each in table.seats if each.entrant) > 1:
        record.with_people += result
        return
    opponents = [
        each.bot or STAND_IN
        for number, each in enumerate(table.seats)
        if not game.variant.on_one_side(number, seat)
    ]
    level = max(opponents, key=_LEVELS.index)
    record.by_level[level] = record.by_level.get(level, Tally()) + result
