"""Captain: always the option that the tactics rate highest."""

from collections.abc import Sequence

from engine.bots.base import Bot
from engine.bots.noises import noise_for
from engine.bots.tactics import best_option
from engine.events import Event
from engine.moves import Decision, Move
from engine.terms import BotLevel
from engine.view import View


class Captain(Bot):
    level = BotLevel.CAPTAIN

    def choose(self, view: View, decision: Decision, events: Sequence[Event]) -> Move:
        return best_option(view, decision).move

    def noise(self, view: View, move: Move) -> str:
        return noise_for(self.level, move, self.random)
