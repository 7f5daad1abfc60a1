"""The messages whose words may depend on the card or ship that they name, as articles do.

A language's file has an entry for each such message and name, with the name as its context.
Where that entry is empty, the one without a context serves.
"""

from engine.cards import BLASTS, CARDS, SQUADRONS
from engine.terms import CardKind, ShipClass

_CARDS = {card.kind: card.name for card in CARDS}
_BLASTS = [name for kind, name in _CARDS.items() if kind in BLASTS]
_SQUADRONS = [name for kind, name in _CARDS.items() if kind in SQUADRONS]
_HAZARDS = [_CARDS[CardKind.MINEFIELD], _CARDS[CardKind.ASTEROIDS]]
CLASSES = {each: each.title() for each in ShipClass}

NAMES_IN = {
    "your %(card)s": list(_CARDS.values()),
    "%(player)s’s %(card)s": list(_CARDS.values()),
    "your %(ship)s": list(CLASSES.values()),
    "%(player)s’s %(ship)s": list(CLASSES.values()),
    "%(player)s fires a %(card)s at %(target)s.": _BLASTS,
    "%(player)s fires a %(card)s from %(ship)s at %(target)s.": _BLASTS,
    "%(player)s fires a %(card)s from %(ship)s at %(target)s: “%(noise)s”": _BLASTS,
    "%(player)s takes a %(card)s from the discard pile.": _BLASTS,
    "%(player)s launches a %(card)s at %(target)s.": _SQUADRONS,
    "%(player)s clears the %(card)s from %(fleet)s with %(ship)s.": _HAZARDS,
    "%(other)s is clear of the %(card)s again.": _HAZARDS,
}
