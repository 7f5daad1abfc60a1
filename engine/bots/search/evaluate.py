"""Each fleet's chance to win, from weights that scripts/fit_weights.py fits to Captains' games."""

import tomllib
from functools import cache
from importlib.resources import files
from math import exp

from engine.bots.search.features import Features, features
from engine.bots.search.points import chance_on_points
from engine.determinise import Game

Weights = dict[str, float]


def table_size(fleets: int) -> str:
    """Names the weights to use, as a duel is another game than a melee."""
    return "duel" if fleets == 2 else "melee"


def chances(fleets: dict[int, Features], weights: Weights) -> dict[int, float]:
    odds = {
        seat: exp(sum([weights.get(name, 0) * amount for name, amount in facts.items()]))
        for seat, facts in fleets.items()
    }
    total = sum(odds.values())
    return {seat: own / total for seat, own in odds.items()}


def evaluate(game: Game, seat: int) -> float:
    if outcome := game.state.outcome:
        return seat in outcome.placings[0]
    variant = game.state.variant
    if variant.for_points:
        return chance_on_points(game, seat)
    fleets = features(game)
    each = chances(fleets, _weights()[table_size(len(fleets))])
    return sum([chance for other, chance in each.items() if variant.on_one_side(seat, other)])


@cache
def _weights() -> dict[str, Weights]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
