"""What a table's rules decide: the deal, who is an enemy, and the ending.

It reads only what is public, so the rules, the bots and the pages all ask it.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Protocol, TypeVar

from msgspec.structs import replace

from engine.cards import DECKS, SHIPS, commanders_for
from engine.options import (
    MAX_ROUNDS,
    MIN_ROUNDS,
    Commanders,
    Deal,
    Ending,
    OpeningRule,
    Preparation,
    Rules,
    Targeting,
)
from engine.outcome import Outcome, last_one_left
from engine.pieces import SHIPS_DEALT, Ship
from engine.terms import Termination

# By the number of players: the rounds of a game for points, unless the table chooses.
USUAL_ROUNDS = {2: 8, 3: 6, 4: 5, 5: 4, 6: 4, 7: 4, 8: 4}
TEAM_TABLE_SIZES = (4, 6, 8)
SECOND_MOVE_CARDS = 2
# Where everyone prepares at once, the first place changes hands, and is worth less.
SECOND_ATTACK_CARDS = 1

# The seats that win or lose together: a team, or one seat.
Side = tuple[int, ...]


class Seated(Protocol):
    """A fleet of a `State` or of a `View`."""

    @property
    def seat(self) -> int: ...
    @property
    def eliminated(self) -> bool: ...
    @property
    def wrecked(self) -> bool: ...
    @property
    def score(self) -> int: ...
    @property
    def command_ship(self) -> Ship: ...
    @property
    def ships(self) -> Sequence[Ship]: ...


F = TypeVar("F", bound=Seated)


class Variant:
    """`fleets` are always all of a game's, in seat order."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.decks = DECKS[rules.card_set]
        self.commanders = commanders_for(rules)
        self.offers_spares = rules.commanders is Commanders.CHOSEN
        self.together = rules.preparation is Preparation.TOGETHER
        self.even_deal = rules.deal is Deal.EVEN
        self.for_points = rules.ending is Ending.POINTS

    def can_seat(self, players: int) -> bool:
        return not self.rules.teams or players in TEAM_TABLE_SIZES

    def rules_for(self, players: int) -> Rules:
        """The rules as a game keeps them, with its number of rounds settled."""
        rounds = self.rules.rounds
        if not self.can_seat(players):
            raise ValueError(f"teams take 4, 6 or 8 players, not {players}")
        if rounds is not None and not MIN_ROUNDS <= rounds <= MAX_ROUNDS:
            raise ValueError(f"a game takes {MIN_ROUNDS} to {MAX_ROUNDS} rounds, not {rounds}")
        rounds = (rounds or USUAL_ROUNDS[players]) if self.for_points else None
        return replace(self.rules, rounds=rounds)

    def share_out(self, ships: Sequence[int], first_seat: int) -> list[list[int]]:
        """Each seat's share of the ships that are dealt, which are given top first."""
        players = len(ships) // SHIPS_DEALT
        if not self.even_deal:
            return [list(ships[SHIPS_DEALT * seat :][:SHIPS_DEALT]) for seat in range(players)]
        to = [(first_seat + step) % players for step in range(players)]
        to_and_fro = to + to[::-1]
        shares: list[list[int]] = [[] for _ in to]
        for index, ship in enumerate(sorted(ships, key=lambda ship: -SHIPS[ship].hull)):
            shares[to_and_fro[index % len(to_and_fro)]].append(ship)
        return shares

    def starters(self, hulls: Mapping[int, int]) -> list[int]:
        """The seats that may start, from each one's total hull. Of several, the lot decides."""
        lowest = min(hulls.values())
        return [seat for seat, hull in hulls.items() if hull == lowest or self.even_deal]

    def second_move_cards(self, players: int) -> int:
        """What the player after the starter draws extra. Of two sides, the first scores more."""
        if not self.for_points or len(self.sides(players)) != 2:
            return 0
        return SECOND_ATTACK_CARDS if self.together else SECOND_MOVE_CARDS

    def attack_order(
        self, fleets: Sequence[Seated], first_seat: int, round_: int
    ) -> tuple[int, ...]:
        """The fewest points first. Among equals, the first place moves on one seat each round."""
        seats = [(first_seat + round_ - 1 + step) % len(fleets) for step in range(len(fleets))]
        return tuple(sorted(seats, key=lambda seat: fleets[seat].score))

    def team_of(self, seat: int) -> int | None:
        return seat % 2 if self.rules.teams else None

    def sides(self, players: int) -> list[Side]:
        if self.rules.teams:
            return [tuple(range(team, players, 2)) for team in (0, 1)]
        return [(seat,) for seat in range(players)]

    def on_one_side(self, seat: int, other: int | None) -> bool:
        return seat == other or (self.rules.teams and other is not None and (seat - other) % 2 == 0)

    def others(self, fleets: Sequence[F], seat: int) -> list[F]:
        """The other fleets that are still in the game, from the seat's left onwards."""
        return [fleet for fleet in (*fleets[seat + 1 :], *fleets[:seat]) if not fleet.eliminated]

    def enemies(self, fleets: Sequence[F], seat: int) -> list[F]:
        """Those of the others that cards and abilities treat as opponents."""
        others = self.others(fleets, seat)
        if self.rules.teams:
            return [fleet for fleet in others if not self.on_one_side(seat, fleet.seat)]
        return others

    def prey(self, enemies: list[F]) -> list[F]:
        """Those of a seat's enemies that its Blasts, rams and squadrons reach."""
        if self.for_points:
            enemies = [fleet for fleet in enemies if not fleet.wrecked]
        return self._near(enemies, enemies[:1])

    def hunters(self, enemies: list[F]) -> list[F]:
        """Those of a seat's enemies that reach it."""
        return self._near(enemies, enemies[-1:])

    def _near(self, enemies: list[F], one_way: list[F]) -> list[F]:
        targeting = self.rules.targeting
        if targeting is Targeting.ANYONE or len(enemies) < 2:
            return enemies
        return one_way if targeting is Targeting.LEFT else [enemies[0], enemies[-1]]

    def in_truce(self, round_: int) -> bool:
        """Whether command ships are safe in that round."""
        return round_ == 1 and self.rules.opening is OpeningRule.TRUCE

    def is_decisive(self, enemies: Sequence[Seated]) -> bool:
        """Whether a seat with these enemies wins by destroying a command ship."""
        return len(enemies) == 1 and not self.for_points

    def outcome(
        self, fleets: Sequence[Seated], exits: Sequence[int], conceded: bool
    ) -> Outcome | None:
        """After a seat has gone out; None if the game goes on."""
        living = [fleet.seat for fleet in fleets if not fleet.eliminated]
        if not self.rules.teams:
            return last_one_left(len(fleets), exits, conceded) if len(living) == 1 else None
        if not all(self.on_one_side(living[0], seat) for seat in living):
            return None
        placings = sorted(self.sides(len(fleets)), key=lambda side: living[0] not in side)
        termination = Termination.CONCESSION if conceded else Termination.ELIMINATION
        return Outcome(tuple(placings), termination)

    def score_of(self, fleets: Sequence[Seated], side: Side) -> int:
        return sum([fleets[seat].score for seat in side])

    def standings(self, fleets: Sequence[Seated]) -> dict[Side, tuple[int, int]]:
        """For each side that is still in the game: its points, and its undamaged hull."""
        return {
            side: (
                self.score_of(fleets, side),
                sum([undamaged_hull(fleets[seat]) for seat in side]),
            )
            for side in self.sides(len(fleets))
            if not all(fleets[seat].eliminated for seat in side)
        }

    def tied(self, fleets: Sequence[Seated]) -> list[int]:
        """The first seat of each side that only the lot can place."""
        standings = self.standings(fleets)
        counts = Counter(standings.values())
        return [side[0] for side, standing in standings.items() if counts[standing] > 1]

    def outcome_on_points(
        self, fleets: Sequence[Seated], exits: Sequence[int], lot: Sequence[int]
    ) -> Outcome:
        """After the last round. `lot` has the `tied` seats, the luckiest first."""
        standings = self.standings(fleets)
        luck = {seat: -place for place, seat in enumerate(lot)}
        placings = sorted(
            standings, key=lambda side: (standings[side], luck.get(side[0], 0)), reverse=True
        )
        if not self.rules.teams:
            placings += [(seat,) for seat in reversed(exits)]
        return Outcome(tuple(placings), Termination.POINTS)

    def winner(self, fleets: Sequence[Seated], outcome: Outcome, active_seat: int) -> int:
        """The one seat that stands for first place: who scored most, or else struck last."""
        return max(
            outcome.placings[0],
            key=lambda seat: (not fleets[seat].eliminated, fleets[seat].score, seat == active_seat),
        )


def undamaged_hull(fleet: Seated) -> int:
    """Of the whole fleet, its command ship included. Squadron damage does not count."""
    if fleet.eliminated or fleet.wrecked:
        return 0
    ships = (fleet.command_ship, *fleet.ships)
    return sum([ship.hull - ship.damage + ship.squadron_damage for ship in ships])


@cache
def variant_of(rules: Rules) -> Variant:
    return Variant(rules)
