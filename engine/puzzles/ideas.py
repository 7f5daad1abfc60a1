"""What a winning line turns on. It gives the first hint, and keeps a year of puzzles varied."""

from enum import auto

from engine import events as ev
from engine.cards import CARDS
from engine.moves import DecisionKind, MoveKind
from engine.puzzles.puzzle import Puzzle
from engine.terms import CardKind, Term


class Idea(Term):
    """The most striking first."""

    MINEFIELD = auto()
    THEFT = auto()
    BOARDING = auto()
    SCATTER = auto()
    SWEEP = auto()
    COUNTER = auto()
    CATASTROPHE = auto()
    RAM = auto()
    DECOY = auto()
    SECOND_SHOT = auto()
    SQUADRON = auto()
    BREACH = auto()
    FORMATION = auto()


_OF_CARD = {
    CardKind.MINEFIELD: Idea.MINEFIELD,
    CardKind.BOARDING_PARTY: Idea.BOARDING,
    CardKind.CONCUSSIVE_BLAST: Idea.SCATTER,
    CardKind.CATASTROPHIC_DAMAGE: Idea.CATASTROPHE,
    CardKind.RAMMING_SPEED: Idea.RAM,
}


def ideas_of(puzzle: Puzzle) -> list[Idea]:
    """Those of its best line, the most striking first."""
    found: set[Idea | None] = set()
    for _, decision, move, events in puzzle.best_line():
        if decision.kind is DecisionKind.FOLLOW_UP and move.kind is MoveKind.FIRE:
            found.add(Idea.SECOND_SHOT)
        found.update(_idea_of(event, puzzle.seat) for event in events)
    return [idea for idea in Idea if idea in found]


def _idea_of(event: ev.Event, attacker: int) -> Idea | None:
    match event:
        case ev.CardCancelled():
            return Idea.DECOY if event.seat == attacker else Idea.COUNTER
        case ev.CardPlayed() | ev.BlastFired():
            return _OF_CARD.get(CARDS[event.card].kind)
        case ev.CardsStolen():
            return Idea.THEFT
        case ev.HazardSwept():
            return Idea.SWEEP
        case ev.SquadronLaunched():
            return Idea.SQUADRON
        case ev.ShipDestroyed() if event.owner != attacker:
            return Idea.BREACH
        case ev.ShipMoved():
            return Idea.FORMATION
    return None
