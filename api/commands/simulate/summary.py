"""A run's results as win rates and game lengths. `Summary` is the JSON format: only add to it."""

from collections import Counter
from math import sqrt
from statistics import NormalDist, fmean, median

from msgspec import Struct

from api.commands.simulate.play import Plan, Result
from engine.cards import COMMAND_CARDS
from engine.terms import CardSet

_Z = NormalDist().inv_cdf(0.975)
_SHIP_NAMES = {card.ability: card.name for card in COMMAND_CARDS.values()}
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


class Rate(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rate: float
    # The 95% interval.
    low: float
    high: float


class Lengths(Struct, frozen=True):
    mean: float
    median: float
    shortest: int
    longest: int
    # How many games lasted each number of rounds.
    counts: dict[int, int]


class Summary(Struct, frozen=True):
    seats: tuple[str, ...]
    games: int
    seed: int
    card_set: CardSet
    wins: list[int]
    by_bot: list[Rate]
    by_command_ship: list[Rate]
    by_turn_order: list[Rate]
    rounds: Lengths

    @property
    def title(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        return f"{games}, {self.card_set.lower()} cards, seed {self.seed}"

    @property
    def groups(self) -> dict[str, list[Rate]]:
        return {
            "Bot": self.by_bot,
            "Command ship": self.by_command_ship,
            "Turn order": self.by_turn_order,
        }


def rate(name: str, wins: int, games: int, repeats: int = 1) -> Rate:
    """With Wilson's interval. `repeats` games of one deal count as one trial, to be safe."""
    share, trials = wins / games, games / repeats
    centre = share + _Z**2 / (2 * trials)
    spread = _Z * sqrt(share * (1 - share) / trials + _Z**2 / (4 * trials**2))
    low, high = ((centre + side * spread) / (1 + _Z**2 / trials) for side in (-1, 1))
    return Rate(name, games, wins, round(share, 4), abs(round(low, 4)), round(high, 4))


def summarise(plan: Plan, results: list[Result]) -> Summary:
    games, repeats = len(results), plan.rotations
    winners = Counter(result.winner for result in results)
    dealt = Counter(ship for result in results for ship in result.command_ships)
    ships = Counter(result.command_ships[result.winner] for result in results)
    turns = Counter(result.turn_order[result.winner] for result in results)
    rounds = sorted(result.rounds for result in results)
    by_ship = [rate(_SHIP_NAMES[ship], ships[ship], dealt[ship], repeats) for ship in dealt]
    entries = range(len(plan.seats))
    return Summary(
        plan.seats,
        games,
        plan.seed,
        plan.card_set,
        [winners[entry] for entry in entries],
        [rate(plan.seats[entry], winners[entry], games) for entry in entries],
        sorted(by_ship, key=lambda ship: (-ship.rate, ship.name)),
        [rate(_ORDINALS[place], turns[place], games, repeats) for place in entries],
        Lengths(round(fmean(rounds), 2), median(rounds), rounds[0], rounds[-1], Counter(rounds)),
    )
