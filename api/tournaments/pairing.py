"""Who sits with whom. No I/O.

Keeping apart those who have met is the social golfer problem. Matching libraries solve it only
for tables of two, so this is a tabu search over swaps of two players.
"""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

# The search stops after weighing this many swaps, or making this many.
_MOST_WEIGHED, _MOST_SWAPS = 150_000, 2_000
# A player who has been moved stays put for this many swaps, or the search would go in circles.
_TABU = range(1, 4)
# One repeated opponent outweighs any distance in the standings.
_REPEAT = 10**6


def table_sizes(players: int, size: int) -> list[int]:
    """As few tables as `size` allows. Nobody sits alone, so tables of two may have one of three."""
    tables = min(-(-players // size), players // 2)
    least, larger = divmod(players, tables)
    return [least + (table < larger) for table in range(tables)]


def pair(
    ranking: Sequence[int], size: int, earlier: Iterable[Sequence[int]], chance: Random
) -> list[list[int]]:
    """The tables, each in its order of play. `ranking` has the best first, and `earlier` has the
    players of each earlier table."""
    seating = _Seating(ranking, size, earlier)
    seating.avoid_repeats(chance)
    seating.restore_order()
    tables: list[list[int]] = [[] for _ in range(seating.tables)]
    for player, table in zip(ranking, seating.table_of, strict=True):
        tables[table].append(player)
    return [chance.sample(table, len(table)) for table in tables]


class _Seating:
    """Players are named by their rank here."""

    def __init__(self, ranking: Sequence[int], size: int, earlier: Iterable[Sequence[int]]) -> None:
        sizes, self._players = table_sizes(len(ranking), size), range(len(ranking))
        self.tables = len(sizes)
        # Where each would sit by the standings alone.
        self._home = [table for table, seats in enumerate(sizes) for _ in range(seats)]
        self._met = [[0] * len(ranking) for _ in ranking]
        rank_of = {player: rank for rank, player in enumerate(ranking)}
        for table in earlier:
            for one, other in combinations([rank_of[p] for p in table if p in rank_of], 2):
                self._met[one][other] += 1
                self._met[other][one] += 1
        self._seat(self._home)

    def _seat(self, table_of: Sequence[int]) -> None:
        self.table_of = list(table_of)
        # For each table, how often each player has met those who sit there.
        self._repeats = [[0] * len(table_of) for _ in range(self.tables)]
        for player, table in enumerate(table_of):
            self._count(player, table, 1)

    def _count(self, player: int, table: int, sign: int) -> None:
        pairs = zip(self._repeats[table], self._met[player], strict=True)
        self._repeats[table] = [count + sign * met for count, met in pairs]

    def avoid_repeats(self, chance: Random) -> None:
        best, least, cost = list(self.table_of), 0, 0
        free_at = [0] * len(best)
        for step in range(min(_MOST_SWAPS, _MOST_WEIGHED // len(best))):
            unhappy = [p for p in self._players if self._repeats[self.table_of[p]][p]]
            if not unhappy:
                break
            one = chance.choice(unhappy)
            if swap := self._best_swap(one, (p for p in self._players if free_at[p] <= step)):
                cost += swap[0]
                self._swap(one, swap[1])
                free_at[one] = free_at[swap[1]] = step + 1 + chance.choice(_TABU)
                if cost < least:
                    best, least = list(self.table_of), cost
        self._seat(best)

    def restore_order(self) -> None:
        """Brings players back towards their own tables, wherever that repeats no more opponents."""
        for _ in range(_MOST_WEIGHED // len(self._players) ** 2):
            before = list(self.table_of)
            for one in self._players:
                if (swap := self._best_swap(one, self._players)) and swap[0] < 0:
                    self._swap(one, swap[1])
            if self.table_of == before:
                return

    def _best_swap(self, one: int, others: Iterable[int]) -> tuple[int, int] | None:
        """What the swap adds to the cost, and with whom it is."""
        table_of, repeats, home, met = self.table_of, self._repeats, self._home, self._met[one]
        here = table_of[one]

        def cost(other: int, there: int) -> int:
            gained = repeats[there][one] + repeats[here][other] - 2 * met[other]
            lost = repeats[here][one] + repeats[there][other]
            # The growth of the sum of the squares of both players' distances from home.
            distance = 2 * (there - here) * (home[other] - home[one])
            return _REPEAT * (gained - lost) + distance

        swaps = ((cost(p, table_of[p]), p) for p in others if table_of[p] != here)
        return min(swaps, default=None)

    def _swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        for player, old, new in ((one, here, there), (other, there, here)):
            self._count(player, old, -1)
            self._count(player, new, 1)
            self.table_of[player] = new
