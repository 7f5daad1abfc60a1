"""What a table's rules decide: the deal, who is an enemy, and the ending.

It reads only what is public, so the rules, the bots and the check of a record all ask it.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Protocol, TypeVar

from engine.cards import DECKS
from engine.outcome import Outcome, last_one_left
from engine.pieces import SHIPS_DEALT, Rules
from engine.terms import Targeting


class Seated(Protocol):
    """A fleet of a `State` or of a `View`."""

    @property
    def seat(self) -> int: ...
    @property
    def eliminated(self) -> bool: ...


F = TypeVar("F", bound=Seated)


class Variant:
    """`fleets` are always all of a game's, in seat order."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.decks = DECKS[rules.card_set]

    def share_out(self, ships: Sequence[int]) -> list[list[int]]:
        """Each seat's share of the ships that are dealt, which are given top first."""
        return [list(ships[at : at + SHIPS_DEALT]) for at in range(0, len(ships), SHIPS_DEALT)]

    def starters(self, hulls: Mapping[int, int]) -> list[int]:
        """The seats that may start, from each one's total hull. Of several, the lot decides."""
        lowest = min(hulls.values())
        return [seat for seat, hull in hulls.items() if hull == lowest]

    def others(self, fleets: Sequence[F], seat: int) -> list[F]:
        """The other fleets that are still in the game, from the seat's left onwards."""
        return [fleet for fleet in (*fleets[seat + 1 :], *fleets[:seat]) if not fleet.eliminated]

    def enemies(self, fleets: Sequence[F], seat: int) -> list[F]:
        """Those of the others that cards and abilities treat as opponents."""
        return self.others(fleets, seat)

    def prey(self, enemies: list[F]) -> list[F]:
        """Those of a seat's enemies that its Blasts, rams and squadrons reach."""
        return self._near(enemies, enemies[:1])

    def hunters(self, enemies: list[F]) -> list[F]:
        """Those of a seat's enemies that reach it."""
        return self._near(enemies, enemies[-1:])

    def _near(self, enemies: list[F], one_way: list[F]) -> list[F]:
        targeting = self.rules.targeting
        if targeting is Targeting.ANYONE or len(enemies) < 2:
            return enemies
        return one_way if targeting is Targeting.LEFT else [enemies[0], enemies[-1]]

    def is_decisive(self, enemies: Sequence[Seated]) -> bool:
        """Whether a seat with these enemies wins by destroying a command ship."""
        return len(enemies) == 1

    def outcome(
        self, fleets: Sequence[Seated], exits: Sequence[int], conceded: bool
    ) -> Outcome | None:
        """After a seat has gone out; None if the game goes on."""
        if sum([not fleet.eliminated for fleet in fleets]) > 1:
            return None
        return last_one_left(len(fleets), exits, conceded)


@cache
def variant_of(rules: Rules) -> Variant:
    return Variant(rules)
