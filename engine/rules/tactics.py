"""The cards of the Attack phase that need no ship to carry them, each with its rule."""

from collections.abc import Callable
from typing import NamedTuple

from engine.moves import Move
from engine.pieces import Played
from engine.rules import direct_hit, drawing, hazards, spacedock
from engine.state import Fleet, State
from engine.terms import CardKind


class Tactic(NamedTuple):
    # The moves that a fleet can make with one such card.
    offers: Callable[[State, Fleet, int], list[Move]]
    # What it does once it has left the stack uncancelled.
    resolve: Callable[[State, Played], None]


TACTICS = {
    CardKind.MINEFIELD: Tactic(hazards.layings, hazards.lay),
    CardKind.ASTEROIDS: Tactic(hazards.layings, hazards.lay),
    CardKind.DIRECT_HIT: Tactic(direct_hit.direct_hits, direct_hit.open_up),
    CardKind.STRATEGIC_ALLOCATION: Tactic(drawing.allocations, drawing.allocate),
    CardKind.SPACEDOCK: Tactic(spacedock.repairs, spacedock.repair),
}
