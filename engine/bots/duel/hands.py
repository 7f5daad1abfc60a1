"""What an opponent is likely to hold. Players keep their answers, and spend their Blasts."""

import tomllib
from functools import cache
from importlib.resources import files

from engine.cards import CARDS
from engine.traits import has_carrier
from engine.view import FleetView


def fleet_kind(carrier: bool) -> str:
    """Names the odds to use, as only a fleet with a carrier has a use for bombers."""
    return "carrier" if carrier else "no_carrier"


def odds_of_holding(fleet: FleetView) -> list[float]:
    """For each card, next to an even deal. scripts/fit_hands.py counts them."""
    return _odds(fleet_kind(has_carrier(fleet)))


@cache
def _odds(kind: str) -> list[float]:
    stored = files(__package__).joinpath("hands.toml").read_text(encoding="utf-8")
    odds = tomllib.loads(stored)[kind]
    return [odds.get(card.kind, 1.0) for card in CARDS]
