"""What an opponent holds: the cards seen going into the hand, and the odds of the others."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from engine import events as ev
from engine.cards import CARDS, SQUADRONS, ActionCard
from engine.terms import Turret
from engine.traits import has_carrier, turrets_of
from engine.view import FleetView, View

# For a hand as it was dealt.
_EVEN = [1.0] * len(CARDS)
_PLAYS = (
    ev.CardDiscarded,
    ev.BlastFired,
    ev.BlastMissed,
    ev.SquadronLaunched,
    ev.CardPlayed,
    ev.CardAnswered,
)


def shown_cards(
    events: Iterable[ev.Event], seat: int, before: frozenset[int] = frozenset()
) -> frozenset[int]:
    """The cards that the events show to be in that seat's hand. Fewer events show fewer."""
    shown = before
    for event in events:
        if isinstance(event, _PLAYS):
            shown -= {event.card}
        elif isinstance(event, ev.ResourcesPaid):
            shown = shown.difference(event.cards)
        elif isinstance(event, ev.SquadronsReturned) and event.seat == seat:
            shown = shown.union(event.cards)
        elif isinstance(event, ev.CardTaken) and event.seat == seat:
            shown |= {event.card}
        elif isinstance(event, ev.CardsStolen) and event.seat == seat:
            shown = shown.union(event.cards or ())
        elif isinstance(event, ev.CardsStolen) and event.target_seat == seat:
            shown = shown.difference(event.cards or shown)
    return shown


def card_name(card: ActionCard, turrets: frozenset[Turret], carrier: bool) -> str:
    """Names the odds to use. A card stays longer with a fleet that cannot play it."""
    idle = card.turret not in turrets if card.turret else card.kind in SQUADRONS and not carrier
    return f"IDLE_{card.kind}" if idle else card.kind


def odds_of_holding(fleet: FleetView, view: View) -> list[float]:
    """For each card that was not shown, next to an even deal. scripts/fit_hands.py counts them."""
    active = fleet.seat == view.active_seat
    if not active and view.round == 1 and view.first_seat != fleet.seat:
        return _EVEN
    return _odds(frozenset(turrets_of(fleet.ships)), has_carrier(fleet), active)


@cache
def _odds(turrets: frozenset[Turret], carrier: bool, active: bool) -> list[float]:
    stored = files(__package__).joinpath("hands.toml").read_text(encoding="utf-8")
    odds = tomllib.loads(stored)["active" if active else "waiting"]
    return [odds.get(card_name(card, turrets, carrier), 1.0) for card in CARDS]
