"""The bots that the simulator and the learning environment know by name."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from engine.bots.base import Bot
from engine.bots.levels import make_bot
from engine.events import Event
from engine.moves import Decision, Move
from engine.terms import BotLevel
from engine.view import View


class RandomBot(Bot):
    def choose(self, view: View, decision: Decision, events: Sequence[Event]) -> Move:
        return self.random.choice(decision.moves)


BUILT_IN: dict[str, Callable[[int], Bot]] = {
    # With no time cap, Admiral does all its work however busy the machine, so runs repeat.
    **{level.lower(): partial(make_bot, level, think_seconds=math.inf) for level in BotLevel},
    "random": RandomBot,
}
# These are given no events, and are faster for it.
READING_NO_EVENTS = ("random", "cadet", "captain")
