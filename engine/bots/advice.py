"""Captain's move with its reason, for hints and suggestions."""

from msgspec import Struct

from engine.bots.reasons import Reason
from engine.bots.tactics import best_option
from engine.moves import Decision, Move
from engine.view import View

__all__ = ["Advice", "Reason", "advise"]


class Advice(Struct, frozen=True):
    move: Move
    reason: Reason


def advise(view: View, decision: Decision) -> Advice:
    option = best_option(view, decision)
    return Advice(option.move, option.reason)
