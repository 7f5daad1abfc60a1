"""The built-in bots, by level. A new one can take over at any decision."""

from engine.bots import admiral
from engine.bots.base import Bot
from engine.bots.cadet import Cadet
from engine.bots.captain import Captain
from engine.moves import Decision, Move
from engine.terms import BotLevel
from engine.view import View


def make_bot(level: BotLevel, seed: int | None = None, think_seconds: float = 1.0) -> Bot:
    """`think_seconds` caps the time for one decision. Only Admiral comes near it."""
    if level is BotLevel.ADMIRAL:
        return admiral.Admiral(seed, think_seconds)
    return Cadet(seed) if level is BotLevel.CADET else Captain(seed)


def planned_moves(bot: Bot) -> tuple[Move, ...]:
    """The moves that the bot means to make straight after the one that it has just chosen."""
    return bot.planned if isinstance(bot, admiral.Admiral) else ()


def needs_thought(level: BotLevel, view: View, decision: Decision) -> bool:
    """Whether the choice may take more than a few milliseconds."""
    return level is BotLevel.ADMIRAL and admiral.needs_thought(view, decision)
