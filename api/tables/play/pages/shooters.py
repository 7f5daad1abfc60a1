"""Which ship fires a Blast when the player names none: the one that leaves the most options."""

from collections.abc import Mapping

from engine.cards import CARDS, EFFECTS, SHIPS
from engine.moves import Decision, Move, MoveKind
from engine.terms import CardKind
from engine.view import View

# Stands for a minesweeper's sweep among the cards that a ship could use.
_SWEEP = -1


class Shooters:
    def __init__(self, view: View, decision: Decision) -> None:
        self._uses: dict[int, set[int]] = {}
        for move in decision.moves:
            if move.ship is not None and move.kind is MoveKind.SWEEP:
                self._uses.setdefault(move.ship, set()).add(_SWEEP)
            elif move.ship is not None and move.card is not None and is_blast(move):
                self._uses.setdefault(move.ship, set()).add(move.card)
        kinds = {CARDS[card].kind for card in view.hand or ()}
        self._direct_hit = CardKind.DIRECT_HIT in kinds
        self._effect = not kinds.isdisjoint(EFFECTS)
        self._costs: dict[tuple[int, int | None, bool], tuple[int, ...]] = {}

    def cost(self, ship: int, card: int | None, kills: bool) -> tuple[int, ...]:
        shot = ship, card, kills
        return self._costs.get(shot) or self._costs.setdefault(shot, self._cost(*shot))

    def _cost(self, ship: int, card: int | None, kills: bool) -> tuple[int, ...]:
        """Lowest for the most shots left, then for a Direct Hit kept, then for a plain ship."""
        left = {other: uses - {card} for other, uses in self._uses.items()}
        again = left.pop(ship) - {_SWEEP} if self._direct_hit and not kills else set()
        left[ship] = again
        follows = self._direct_hit and not kills and bool(again or self._effect)
        return -_most_shots(left), -follows, len(self._uses[ship]), len(SHIPS[ship].turrets)


def is_blast(move: Move) -> bool:
    """A shot from a turret, and so not a ram."""
    return move.kind is MoveKind.FIRE and move.card is not None and bool(CARDS[move.card].turret)


def _most_shots(uses: Mapping[int, set[int]]) -> int:
    """A maximum matching of ships to cards, by augmenting paths."""
    taken_by: dict[int, int] = {}
    return sum(_assign(ship, uses, taken_by, set()) for ship in uses)


def _assign(
    ship: int, uses: Mapping[int, set[int]], taken_by: dict[int, int], tried: set[int]
) -> bool:
    """As a closure it would refer to itself, and leave garbage at every question."""
    for card in uses[ship]:
        if card not in tried:
            tried.add(card)
            if card not in taken_by or _assign(taken_by[card], uses, taken_by, tried):
                taken_by[card] = ship
                return True
    return False
