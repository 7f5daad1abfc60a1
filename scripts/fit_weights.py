"""Fits the weights by which Admiral judges a position: python scripts/fit_weights.py

Captains play; at the start of each turn every fleet is described by its features; and a
conditional logit learns to name the winner from them. It takes a few minutes on one core.
"""

from collections import defaultdict
from math import log, sqrt
from pathlib import Path
from random import Random

from engine.bots.search import evaluate
from engine.bots.search.features import Features, features
from engine.bots.search.rollout import finish_turn
from engine.game import Game

# The number of games at each size of table.
GAMES = {2: 6000, 4: 6000}
STEPS = (0.08, 0.03, 0.01)

Sample = tuple[dict[int, Features], int]


def play(players: int, number: int) -> list[Sample]:
    game, _ = Game.start(players, seed=f"outlook:{players}:{number}")
    positions = []
    finish_turn(game, game.state.turn)
    while game.state.winner is None:
        positions.append(features(game))
        finish_turn(game, game.state.turn)
    return [(fleets, game.state.winner) for fleets in positions]


def fit(samples: list[Sample]) -> evaluate.Weights:
    """AdaGrad on the log loss, one pass for each step size."""
    weights: evaluate.Weights = defaultdict(float)
    squares: dict[str, float] = defaultdict(lambda: 1.0)
    for step in STEPS:
        Random(step).shuffle(samples)
        loss = 0.0
        for fleets, winner in samples:
            chances = evaluate.chances(fleets, weights)
            loss -= log(chances[winner])
            slopes: dict[str, float] = defaultdict(float)
            for seat, facts in fleets.items():
                error = (seat == winner) - chances[seat]
                for name, amount in facts.items():
                    slopes[name] += error * amount
            for name, slope in slopes.items():
                squares[name] += slope * slope
                weights[name] += 2 * step * slope / sqrt(squares[name])
        print(f"{len(samples)} positions, log loss {loss / len(samples):.4f}")
    return weights


def main() -> None:
    samples = defaultdict(list)
    for players, games in GAMES.items():
        for number in range(games):
            for sample in play(players, number):
                samples[evaluate.table_size(len(sample[0]))].append(sample)
    lines = ["# Written by scripts/fit_weights.py: what each feature adds to a fleet's log odds."]
    for size, found in samples.items():
        lines += ["", f"[{size}]"]
        lines += [f'"{name}" = {weight:.3f}' for name, weight in sorted(fit(found).items())]
    Path(evaluate.__file__).with_suffix(".toml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
