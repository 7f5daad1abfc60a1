"""How far a review can be trusted: python scripts/measure_reviews.py chances|moves [GAMES [SEED]]

`chances` compares the plotted chances with who won, in games between Captains. `moves` reviews a
Cadet's games, and plays each better move and the move that it replaces on to the game's end.
Each prints the figures behind docs/review.md, in some minutes on one core.
"""

import sys
from collections import defaultdict
from math import sqrt
from random import Random
from statistics import correlation, fmean, median, stdev
from time import process_time

from api.records.format import Record, make_record
from api.records.verify import play_through
from api.reviews import admiral, estimate
from api.reviews.analysis import Assignment, analyse
from api.reviews.choices import OwnChoices
from api.reviews.judging import Choice
from engine.bots.levels import make_bot
from engine.bots.search.rollout import NOISE, finish_turn
from engine.determinise import determinise
from engine.game import Game
from engine.moves import Move
from engine.options import Rules
from engine.presets import Preset, rules_of
from engine.terms import BotLevel

TABLES = [
    *((Preset.CLASSIC, players) for players in (2, 4, 8)),
    *((Preset.FRIENDLY, players) for players in (2, 4, 8)),
    *((Preset.TEAMS, players) for players in (4, 8)),
]
ROWS = [
    *(
        (f"{preset.title()}, {name}", rules_of(preset), sizes)
        for preset in (Preset.CLASSIC, Preset.FRIENDLY)
        for name, sizes in {"2": [2], "3 and 4": [3, 4], "5 to 8": [5, 6, 7, 8]}.items()
    ),
    ("Teams, 4", rules_of(Preset.TEAMS), [4]),
    ("Teams, 6 and 8", rules_of(Preset.TEAMS), [6, 8]),
    ("Classic in teams, 4 to 8", Rules(teams=True), [4, 6, 8]),
]
BINS = 5
PLAYOUTS = 100

# A side that is still in the game, as a turn begins: its chance, an even share, and whether it won.
Forecast = tuple[float, float, bool]
# What a turn added to the chance of the side that played it, and what the next turn added to that.
Changes = tuple[float, float]


def play_to_next_point(game: Game) -> None:
    """A review has no point for a preparation that everyone makes at once."""
    finish_turn(game, game.state.turn)
    if game.state.is_preparing:
        finish_turn(game, game.state.turn)


def forecasts(rules: Rules, players: int, seed: str) -> tuple[list[Forecast], list[Changes]]:
    game, _ = Game.start(players, rules, seed)
    state, found, movers = game.state, [], []
    play_to_next_point(game)
    plot = [estimate.chances(game)]
    while not game.over:
        sides = state.variant.standings(state.fleets)
        found += [(plot[-1][side[0]], 1 / len(sides), side[0]) for side in sides]
        movers.append(state.active_seat)
        play_to_next_point(game)
        plot.append(estimate.chances(game))
    plot.append(plot[-1])
    changes = [
        (plot[n + 1][seat] - plot[n][seat], plot[n + 2][seat] - plot[n + 1][seat])
        for n, seat in enumerate(movers)
    ]
    winners = state.outcome.placings[0]
    return [(chance, even, seat in winners) for chance, even, seat in found], changes


def reliability(games: list[list[Forecast]], number: int) -> tuple[float, float, float]:
    """One bin's mean chance, its share of wins, and the standard error of their difference."""
    by_game = [[f for f in game if min(int(f[0] * BINS), BINS - 1) == number] for game in games]
    pooled = [forecast for game in by_game for forecast in game]
    said, won = fmean(f[0] for f in pooled), fmean(f[2] for f in pooled)
    # The turns of one game share its result, so only whole games are independent.
    misses = [sum(f[2] - f[0] - (won - said) for f in game) for game in by_game]
    return said, won, sqrt(sum(miss**2 for miss in misses)) / len(pooled)


def measure_chances(count: int, seed: str) -> None:
    bins = " | ".join(f"{100 * n // BINS} to {100 * (n + 1) // BINS}%" for n in range(BINS))
    print(f"| Game | {bins} | Brier score | Baseline | Drift | Echo |\n{'|---' * (BINS + 5)}|")
    errors = []
    for name, rules, sizes in ROWS:
        played = [forecasts(rules, sizes[n % len(sizes)], f"{seed}:{n}") for n in range(count)]
        games = [game for game, _ in played]
        own, following = zip(*(pair for _, changes in played for pair in changes), strict=True)
        rows = [reliability(games, number) for number in range(BINS)]
        errors += [error for _, _, error in rows]
        cells = " | ".join(f"{100 * said:.0f} → {100 * won:.0f}" for said, won, _ in rows)
        ours, even = (fmean((f[n] - f[2]) ** 2 for game in games for f in game) for n in (0, 1))
        steadiness = f"{100 * fmean(own):+.1f} | {correlation(own, following):+.2f}"
        print(f"| {name} | {cells} | {ours:.3f} | {even:.3f} | {steadiness} |", flush=True)
    print(f"The largest standard error is {100 * max(errors):.1f} points.")


def cadets_game(preset: Preset, players: int, seed: str) -> Record:
    game, events = Game.start(players, rules_of(preset), seed)
    levels = [BotLevel.CADET, *[BotLevel.CAPTAIN] * (players - 1)]
    bots = [make_bot(level, Random(seed).getrandbits(32)) for level in levels]
    while not game.over:
        seat = game.waiting_for()[0]
        events += game.apply(
            seat, bots[seat].choose(game.view(seat), game.decision(seat), ()), NOISE
        )
    return make_record(seed, game.state.rules, [(level, level) for level in levels], events)


def cadets_choices(record: Record) -> dict[int, Choice]:
    own = OwnChoices(record, 0, ())
    play_through(record, own.note)
    return {choice.position: choice for choice in own.choices()}


def gain_in_playouts(choice: Choice, better: Move, random: Random) -> float:
    wins = 0
    for _ in range(PLAYOUTS):
        world = determinise(choice.view, random)
        for sign, line in ((1, [better]), (-1, choice.line)):
            admiral.play_turn(game := world.copy(), 0, line)
            while not game.over:
                finish_turn(game, game.state.turn)
            wins += sign * (0 in game.state.outcome.placings[0])
    return wins / PLAYOUTS


def measure_moves(count: int, seed: str) -> None:
    seconds, gains, random = [], defaultdict(list), Random(seed)
    for preset, players in TABLES:
        for number in range(count):
            record = cadets_game(preset, players, f"{seed}:{players}:{number}")
            began = process_time()
            mistakes = analyse(Assignment(record, 0)).verdicts.mistakes
            seconds.append(process_time() - began)
            choices = cadets_choices(record)
            for mistake in mistakes:
                found = gain_in_playouts(choices[mistake.position], mistake.better, random)
                gains[preset].append((mistake.better_chance - mistake.played_chance, found))
    print("| Format | Better moves | Gain claimed | Gain in playouts |\n|---|---|---|---|")
    for preset, pairs in gains.items():
        claimed, found = ([100 * gain for gain in each] for each in zip(*pairs, strict=True))
        cells = f"{fmean(claimed):.1f} | {fmean(found):.1f} ± {stdev(found) / sqrt(len(found)):.1f}"
        print(f"| {preset.title()} | {len(pairs)} | {cells} |")
    print(f"{len(seconds)} reviews: median {median(seconds):.1f} s, longest {max(seconds):.1f} s.")


if __name__ == "__main__":
    measures = {"chances": (measure_chances, 800), "moves": (measure_moves, 2)}
    if len(sys.argv) < 2 or sys.argv[1] not in measures:
        sys.exit(__doc__)
    measure, usual = measures[sys.argv[1]]
    measure(int(sys.argv[2]) if sys.argv[2:] else usual, sys.argv[3] if sys.argv[3:] else "trust")
