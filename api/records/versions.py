"""Which format a record needs: the lowest whose readers can check all of it.

An older `magblast verify` then says "too new" of a game that it would otherwise call unfair.
"""

from collections.abc import Sequence

from engine import events as ev
from engine.cards import PRINTED_DECKS
from engine.pieces import Rules

NEWEST_FORMAT = 2

# What format 1 holds. Never add to these.
_EVENTS = {
    ev.GameStarted, ev.DeckShuffled, ev.ShipsDrawn, ev.ShipDeployed, ev.FleetRevealed,
    ev.StarterChosen, ev.CardsDrawn, ev.TurnStarted, ev.PhaseStarted, ev.CardDiscarded,
    ev.ResourcesPaid, ev.ShipPlaced, ev.ShipMoved, ev.BlastFired, ev.BlastMissed,
    ev.SquadronLaunched, ev.CardPlayed, ev.FollowUpPassed, ev.CardAnswered, ev.CardCancelled,
    ev.CardResolved, ev.ShipHit, ev.ShipDestroyed, ev.BlastRemoved, ev.BlastMoved, ev.HazardLaid,
    ev.HazardSwept, ev.HazardEnded, ev.AbilityUsed, ev.CardsStolen, ev.CardTaken,
    ev.SquadronsReturned, ev.PlayerEliminated, ev.GameEnded,
}  # fmt: skip
_OPTIONS = {
    "targeting": ("ANYONE", "LEFT", "NEIGHBOURS"),
    "responses": ("QUICK", "SEALED"),
    "noise": ("REQUIRED", "OFF"),
    "card_set": ("CLASSIC", "BALANCED"),
}


def format_of(rules: Rules, events: Sequence[ev.Event], practice: bool = False) -> int:
    if practice:
        # Readers of format 1 would pass over the mark, and call the game fair.
        return 2
    old_options = all(
        getattr(rules, name) in _OPTIONS.get(name, (getattr(type(rules)(), name),))
        for name in rules.__struct_fields__
    )
    starts = (event for event in events if isinstance(event, ev.GameStarted))
    old_decks = all(start.decks == PRINTED_DECKS and not start.stacked for start in starts)
    return 1 if old_options and old_decks and _EVENTS.issuperset(map(type, events)) else 2
