"""All that an evening's first table is made from. For the later ones, see evening.py."""

from collections.abc import Sequence
from copy import copy

from msgspec import Struct

from api.tables.model import seating
from api.tables.model.options import Options
from api.tables.model.practice import not_for_others
from api.tables.model.scenario import Scenario
from api.tables.model.table import Origin
from api.tables.model.transaction import TableTransaction
from engine.stacking import StackedDecks
from engine.terms import BotLevel


class Person(Struct, frozen=True):
    player: str
    name: str


class TableSpec(Struct, frozen=True):
    options: Options
    # The first person is the host.
    seats: Sequence[Person | BotLevel] = ()
    start: bool = False
    origin: Origin | None = None
    # Either makes it a practice table.
    seed: str | None = None
    stacked: StackedDecks | None = None
    scenario: Scenario | None = None

    def __post_init__(self) -> None:
        if self.has_set_deal and not self.start:
            raise ValueError("a set deal needs a table that starts at once")
        if self.scenario and not self.has_set_deal:
            raise ValueError("a scenario needs a set deal")

    @property
    def has_set_deal(self) -> bool:
        return self.seed is not None or self.stacked is not None

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats if isinstance(seat, Person)]

    def set_up(self, tx: TableTransaction) -> None:
        if self.has_set_deal and (self.options.public or len(self.players) > 1):
            raise not_for_others()
        tx.table.origin, tx.table.scenario = self.origin, copy(self.scenario)
        tx.table.practice, tx.table.stacked = self.has_set_deal, self.stacked
        for seat in self.seats:
            if isinstance(seat, Person):
                seating.sit(tx, seat.name, player=seat.player)
            else:
                seating.seat_bot(tx, seat)
        if self.start:
            seating.start(tx, self.seed, self.stacked)
