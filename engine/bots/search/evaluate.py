"""Each fleet's chance to win, from weights that scripts/fit_weights.py fits to Captains' games."""

import tomllib
from functools import cache
from importlib.resources import files
from math import exp

from engine.bots.search.features import Features, features
from engine.bots.search.points import chance_on_points
from engine.determinise import Game

Weights = dict[str, float]
# What a fleet is worth to its team just for having turns, in log odds.
_STILL_IN = 2.0


def table_size(fleets: int) -> str:
    """Names the weights to use, as a duel is another game than a melee."""
    return "duel" if fleets == 2 else "melee"


def chances(fleets: dict[int, Features], weights: Weights) -> dict[int, float]:
    odds = {seat: exp(_log_odds(facts, weights)) for seat, facts in fleets.items()}
    total = sum(odds.values())
    return {seat: own / total for seat, own in odds.items()}


def evaluate(game: Game, seat: int) -> float:
    if outcome := game.state.outcome:
        return seat in outcome.placings[0]
    variant = game.state.variant
    if variant.for_points:
        return chance_on_points(game, seat)
    fleets = features(game)
    if variant.rules.teams:
        ours = {other for other in fleets if variant.on_one_side(seat, other)}
        return _team_chance(fleets, ours)
    return chances(fleets, _weights()[table_size(len(fleets))]).get(seat, 0.0)


def _team_chance(fleets: dict[int, Features], ours: set[int]) -> float:
    """Two teams fight a duel, each with the sum of its fleets."""
    duel = _weights()["duel"]
    lead = sum(
        (_STILL_IN + _log_odds(facts, duel)) * (1 if seat in ours else -1)
        for seat, facts in fleets.items()
    )
    return 1 / (1 + exp(-2 * lead / len(fleets)))


def _log_odds(facts: Features, weights: Weights) -> float:
    return sum([weights.get(name, 0) * amount for name, amount in facts.items()])


@cache
def _weights() -> dict[str, Weights]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))
