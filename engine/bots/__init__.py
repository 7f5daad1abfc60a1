"""What a bot is written with: the project's only offered Python interface. See docs/bots.md."""

from engine.bots.base import Bot
from engine.cards import CARDS, SHIPS
from engine.events import Event
from engine.forecast import forecast
from engine.moves import Decision, DecisionKind, Move, MoveKind
from engine.terms import CardKind, Phase, Zone
from engine.view import View

__all__ = [
    "CARDS",
    "SHIPS",
    "Bot",
    "CardKind",
    "Decision",
    "DecisionKind",
    "Event",
    "Move",
    "MoveKind",
    "Phase",
    "View",
    "Zone",
    "forecast",
]
