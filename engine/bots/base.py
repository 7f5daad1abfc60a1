"""What every bot is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from engine.events import Event
from engine.moves import Decision, Move
from engine.view import View

# How many of the latest events a table gives its bots.
RECENT_EVENTS = 80


class Bot(ABC):
    """A player that sees what its seat sees. Draw on `self.random`, so that games can be rerun."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)

    @abstractmethod
    def choose(self, view: View, decision: Decision, events: Sequence[Event]) -> Move:
        """One of `decision.moves`. `events` are the latest ones, as this seat saw them."""

    def noise(self, view: View, move: Move) -> str:
        """The shooting noise for a FIRE move. A blank one misses."""
        return "Pew!"
