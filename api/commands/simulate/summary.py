"""A run's results as win rates and game lengths. `Summary` is the JSON format: only add to it."""

from collections import Counter
from math import sqrt
from statistics import NormalDist, fmean, median, stdev

from msgspec import Struct

from api.commands.simulate.pace import Pace, pace_of
from api.commands.simulate.play import Plan, Result
from engine.cards import COMMAND_CARDS
from engine.options import RULE_OPTIONS, CardSet, Rules

_Z = NormalDist().inv_cdf(0.975)
_SHIP_NAMES = {card.ability: card.name for card in COMMAND_CARDS.values()}
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_QUARTERS = ("Weakest", "Second", "Third", "Strongest")
# Where the option's name and value would read badly.
_IN_TITLE = {
    "deal": "{} deal",
    "opening": "{}",
    "rounds": "{} rounds for points",
    "teams": "teams",
    "preparation": "preparing {}",
    "commanders": "{} command ships",
}


class Rate(Struct, frozen=True):
    name: str
    games: int
    wins: int
    rate: float
    # The 95% interval.
    low: float
    high: float


class Share(Struct, frozen=True):
    share: float
    # The 95% interval.
    low: float
    high: float


class Lengths(Struct, frozen=True):
    mean: float
    median: float
    shortest: int
    longest: int
    # How many games lasted each number of rounds, or of turns.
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
    rules: Rules
    by_starting_hull: list[Rate]
    turns: Lengths
    # Of games: someone was out before their first turn.
    early_exits: Share
    # Of a game's turns: the first one out only watched.
    watching: Share
    pace: Pace

    @property
    def fair_share(self) -> float:
        return 0.5 if self.rules.teams else 1 / len(self.seats)

    @property
    def title(self) -> str:
        games = "1 game" if self.games == 1 else f"{self.games:,} games"
        cards = f"{self.card_set.lower()} cards"
        return ", ".join([games, cards, *_variants(self.rules), f"seed {self.seed}"])

    @property
    def groups(self) -> dict[str, list[Rate]]:
        return {
            "Bot": self.by_bot,
            "Command ship": self.by_command_ship,
            "Turn order": self.by_turn_order,
            "Starting hull": self.by_starting_hull,
        }


def _variants(rules: Rules) -> list[str]:
    """The options that are not at their defaults, with our own variants first."""
    return [
        _IN_TITLE.get(name, name + " {}").format(value).lower().replace("_", " ")
        for name, option in sorted(RULE_OPTIONS.items(), key=lambda item: not item[1].variant)
        if (value := getattr(rules, name)) != option.default and name not in ("card_set", "ending")
    ]


def rate(name: str, wins: int, games: int, repeats: int = 1) -> Rate:
    """With Wilson's interval. `repeats` games of one deal count as one trial, to be safe."""
    share, trials = wins / games, games / repeats
    centre = share + _Z**2 / (2 * trials)
    spread = _Z * sqrt(share * (1 - share) / trials + _Z**2 / (4 * trials**2))
    low, high = ((centre + side * spread) / (1 + _Z**2 / trials) for side in (-1, 1))
    return Rate(name, games, wins, round(share, 4), abs(round(low, 4)), round(high, 4))


def summarise(plan: Plan, results: list[Result]) -> Summary:
    games, repeats = len(results), plan.rotations
    won = [(result, winner) for result in results for winner in result.winners]
    winners = Counter(winner for _, winner in won)
    dealt = Counter(ship for result in results for ship in result.command_ships)
    ships = Counter(result.command_ships[winner] for result, winner in won)
    turns = Counter(result.turn_order[winner] for result, winner in won)
    by_ship = [rate(_SHIP_NAMES[ship], ships[ship], dealt[ship], repeats) for ship in dealt]
    early = rate("", sum(result.early_exit for result in results), games, repeats)
    entries = range(len(plan.seats))
    timings = [result.timing for result in results if result.timing]
    return Summary(
        plan.seats,
        games,
        plan.seed,
        plan.rules.card_set,
        [winners[entry] for entry in entries],
        [rate(plan.seats[entry], winners[entry], games) for entry in entries],
        sorted(by_ship, key=lambda ship: (-ship.rate, ship.name)),
        [rate(_ORDINALS[place], turns[place], games, repeats) for place in entries],
        _lengths([result.rounds for result in results]),
        plan.rules,
        _by_starting_hull(results, repeats),
        _lengths([result.turns for result in results]),
        Share(early.rate, early.low, early.high),
        _mean_share([result.turns_watched / result.turns for result in results], repeats),
        pace_of(timings, plan.decision_seconds, plan.shot_seconds),
    )


def _lengths(lengths: list[int]) -> Lengths:
    lengths = sorted(lengths)
    mean = round(fmean(lengths), 2)
    return Lengths(mean, median(lengths), lengths[0], lengths[-1], Counter(lengths))


def _by_starting_hull(results: list[Result], repeats: int) -> list[Rate]:
    """All the run's fleets in four equal parts. Equal hulls stay in the order of their games."""
    fleets = [
        (hull, entry in result.winners)
        for result in results
        for entry, hull in enumerate(result.starting_hulls)
    ]
    fleets.sort(key=lambda fleet: fleet[0])
    rates = []
    for number, name in enumerate(_QUARTERS):
        if part := fleets[number * len(fleets) // 4 : (number + 1) * len(fleets) // 4]:
            label = f"{name} quarter, {part[0][0]} to {part[-1][0]}"
            rates.append(rate(label, sum(won for _, won in part), len(part), repeats))
    return rates


def _mean_share(shares: list[float], repeats: int) -> Share:
    mean = fmean(shares)
    spread = _Z * stdev(shares) * sqrt(repeats / len(shares)) if len(shares) > 1 else 1.0
    return Share(*(round(x, 4) for x in (mean, max(0.0, mean - spread), min(1.0, mean + spread))))
