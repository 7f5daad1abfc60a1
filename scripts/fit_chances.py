"""Fits the chances that a review shows: python scripts/fit_chances.py in_turn|together

Captains play every format, and a conditional logit learns each side's chance as a turn begins.
Its targets are TD(λ) returns, which are far less noisy than who won, and which hold the chances
of one turn to those of the next. Who won then sets how sure it is. It needs NumPy, and takes
about seven minutes on one core for the games in turn, and three for the others.
"""

import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace

from api.reviews import estimate
from engine.bots.search.rollout import finish_turn
from engine.game import Game
from engine.options import MAX_ROUNDS, MIN_ROUNDS, Commanders, Preparation, Rules
from engine.pieces import MAX_PLAYERS
from engine.presets import Preset, rules_of
from engine.variant import variant_of

CLASSIC, FRIENDLY, TEAMS = map(rules_of, Preset)
SEATS, TEAM_SEATS = (2, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8), (4, 4, 6, 8)
IN_TURN = {"preparation": Preparation.IN_TURN, "commanders": Commanders.DEALT}
# Each family has weights of its own: its tables, and how many games it plays at them.
FAMILIES = {
    "in_turn": (
        [(rules, n) for rules in (CLASSIC, replace(FRIENDLY, **IN_TURN)) for n in SEATS]
        + [(replace(r, teams=True, **IN_TURN), n) for r in (TEAMS, CLASSIC) for n in TEAM_SEATS],
        12_000,
    ),
    "together": ([(FRIENDLY, n) for n in SEATS] + [(TEAMS, n) for n in TEAM_SEATS], 4_500),
}
LAMBDA, RIDGE, PASSES = 0.6, 10.0, 12
MOST_FACTS, BATCH = 100, 2_000

# The game as each of its turns begins, and who won.
Played = tuple[list[Game], tuple[int, ...]]


def play(tables: list[tuple[Rules, int]], number: int) -> Played:
    rules, players = tables[number % len(tables)]
    random = Random(number)
    if variant_of(rules).for_points and random.random() < 0.2:
        rules = replace(rules, rounds=random.randint(MIN_ROUNDS, MAX_ROUNDS))
    game, _ = Game.start(players, rules, f"chances:{number}")
    turns = []
    finish_turn(game, 0)
    while not game.over:
        turns.append(game.copy())
        finish_turn(game, game.state.turn)
    return turns, game.state.outcome.placings[0]


class Batch:
    """Turns that share their weights. It has a row for each side that can still win."""

    def __init__(self, turns: list[tuple[int, dict]], columns: dict[str, int]) -> None:
        sides = [(turn, side[0], found) for turn, each in turns for side, found in each.items()]
        fleets = [fleet for _, _, found in sides for fleet in found]
        self.cells = tuple(np.array([side[:2] for side in sides]).T)
        self.sizes = np.array([len(each) for _, each in turns])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self._owners = np.repeat(np.arange(len(sides)), [len(side[2]) for side in sides])
        self._blends = np.float32([[part * f.scale for part in f.blend] for f in fleets])
        self._facts = np.zeros((len(fleets), MOST_FACTS), np.float16)
        rows = np.repeat(np.arange(len(fleets)), [len(fleet.facts) for fleet in fleets])
        named = [columns.setdefault(name, len(columns)) for f in fleets for name in f.facts]
        self._facts[rows, named] = [amount for f in fleets for amount in f.facts.values()]
        self.width = MOST_FACTS * self._blends.shape[1]

    def leads(self, weights: np.ndarray) -> np.ndarray:
        by_fleet = (np.float32(self._facts) @ weights.reshape(MOST_FACTS, -1) * self._blends).sum(1)
        return np.bincount(self._owners, by_fleet)

    def chances(self, leads: np.ndarray) -> np.ndarray:
        odds = np.exp(leads - np.repeat(np.maximum.reduceat(leads, self.starts), self.sizes))
        return odds / np.repeat(np.add.reduceat(odds, self.starts), self.sizes)

    def slope(self, errors: np.ndarray) -> np.ndarray:
        blends = self._blends * np.float32(errors)[self._owners, None]
        return (np.float32(self._facts).T @ blends).ravel()

    def curvature(self, chances: np.ndarray) -> np.ndarray:
        by_fleet = (self._facts[:, :, None] * self._blends[:, None]).reshape(-1, self.width)
        rows = np.add.reduceat(by_fleet, np.flatnonzero(np.diff(self._owners, prepend=-1)))
        return self.spread(rows, chances)

    def spread(self, rows: np.ndarray, chances: np.ndarray) -> np.ndarray:
        """The covariance of the rows within each turn, summed."""
        shares = np.float32(chances)[:, None]
        means = np.repeat(np.add.reduceat(rows * shares, self.starts), self.sizes, axis=0)
        rows = (rows - means) * np.sqrt(shares)
        return rows.T @ rows

    def gaps(self, weights: np.ndarray) -> np.ndarray:
        """Each side's gap to the leader, once for each factor of `estimate.SURENESS`."""
        leads = self.leads(weights)
        gaps = leads - np.repeat(np.maximum.reduceat(leads, self.starts), self.sizes)
        scales = self._blends[np.searchsorted(self._owners, np.arange(len(leads))), 0]
        parts = np.repeat(np.add.reduceat(np.bincount(self._owners), self.starts), self.sizes)
        far = np.minimum(-gaps, estimate.FAR_BEHIND)
        return np.stack([gaps, gaps * scales, gaps / parts, gaps * far], 1)


class Samples:
    def __init__(self, games: Iterable[Played]) -> None:
        self.batches: dict[str, list[Batch]] = defaultdict(list)
        self.columns: dict[str, dict[str, int]] = defaultdict(dict)
        waiting, won, to_go = defaultdict(list), [], []
        for turns, winners in games:
            for number, game in enumerate(turns, 1):
                kind, sides = estimate.describe(game)
                waiting[kind].append((len(won), sides))
                won.append([seat in winners for seat in range(MAX_PLAYERS)])
                to_go.append(len(turns) - number)
                if len(waiting[kind]) == BATCH:
                    self.batches[kind].append(Batch(waiting.pop(kind), self.columns[kind]))
        for kind, rest in waiting.items():
            self.batches[kind].append(Batch(rest, self.columns[kind]))
        self.won, self._to_go = np.float32(won), np.array(to_go)

    def returns(self, weights: dict[str, np.ndarray]) -> np.ndarray:
        """By turn and seat: a blend of the chances of the later turns, and the result."""
        chances, targets = np.zeros_like(self.won), self.won.copy()
        for kind, batches in self.batches.items():
            for batch in batches:
                chances[batch.cells] = batch.chances(batch.leads(weights[kind]))
        for to_go in range(1, self._to_go.max() + 1):
            at = np.flatnonzero(self._to_go == to_go)
            targets[at] = (1 - LAMBDA) * chances[at + 1] + LAMBDA * targets[at + 1]
        return targets


def fit(samples: Samples) -> dict[str, np.ndarray]:
    """Newton's method, first on the results and then on returns."""
    weights = {kind: np.zeros(found[0].width) for kind, found in samples.batches.items()}
    curvatures = {}
    for number in range(PASSES):
        targets = samples.returns(weights) if number >= 4 else samples.won
        for kind, batches in samples.batches.items():
            own = weights[kind]
            said = [(batch, batch.chances(batch.leads(own))) for batch in batches]
            # It is most of the work, and soon stops changing.
            if number < 4:
                curvatures[kind] = sum(batch.curvature(chances) for batch, chances in said)
            slope = sum(batch.slope(targets[batch.cells] - chances) for batch, chances in said)
            own += np.linalg.solve(curvatures[kind] + RIDGE * np.eye(len(own)), slope - RIDGE * own)
    return weights


def sureness(samples: Samples, kind: str, weights: np.ndarray) -> np.ndarray:
    """The factors on a side's gap to the leader that fit the results best."""
    found = [(batch, batch.gaps(weights)) for batch in samples.batches[kind]]
    start = np.array([1.0, 0, 0, 0])
    factors = start.copy()
    for _ in range(PASSES):
        slope, curvature = RIDGE * (start - factors), RIDGE * np.eye(len(start))
        for batch, rows in found:
            chances = batch.chances(rows @ factors)
            slope += (samples.won[batch.cells] - chances) @ rows
            curvature += batch.spread(rows, chances)
        factors += np.linalg.solve(curvature, slope)
    return factors


def write(samples: Samples) -> None:
    """The weights of the kinds of game that were not played stay as they are."""
    path = Path(estimate.__file__).with_suffix(".toml")
    tables = tomllib.loads(path.read_text())
    for kind, own in fit(samples).items():
        rows = own.reshape(MOST_FACTS, -1)
        tables[kind] = {name: rows[column] for name, column in samples.columns[kind].items()}
        tables[estimate.SURENESS][kind] = sureness(samples, kind, own)
    path.write_text("\n".join(lines(tables)) + "\n")


def lines(tables: dict[str, dict]) -> Iterator[str]:
    yield "# Written by scripts/fit_chances.py: what each fact adds to a side's log odds."
    for kind, rows in sorted(tables.items()):
        yield f'\n["{kind}"]'
        for name, row in sorted(rows.items()):
            yield f'"{name}" = [{", ".join(f"{weight:.3f}" for weight in row)}]'


if __name__ == "__main__":
    tables, games = FAMILIES[sys.argv[1]]
    write(Samples(play(tables, number) for number in range(games)))
