"""A seat's log odds of winning a duel, by the weights that scripts/fit_network.py writes.

One layer looks at the table from each zone, the four looks are added up, and a second layer judges
the sum. A vector is one long integer with 32 bits for each number, so that adding two vectors is
one addition: many times faster than a loop, and the same on every machine.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from operator import mul
from struct import Struct as Layout

from msgspec import Struct, json

from engine.bots.duel.inputs import Duel, Fact, inputs
from engine.terms import ZONES
from engine.view import View

# Weights are stored as whole thousandths.
SCALE = 1000
_BITS = 32


class Head(Struct):
    """The second layer. `hidden` and `direct` have an entry for each unit of the first."""

    hidden: list[list[int]]
    bias: list[int]
    output: list[int]
    direct: list[int]


class Weights(Struct):
    inputs: dict[str, list[int]]
    heads: dict[str, Head]


class Network:
    def __init__(self, weights: Weights) -> None:
        self._inputs = {name: _pack(row) for name, row in weights.inputs.items()}
        self._heads = {
            moment: ([_pack(row) for row in head.hidden], SCALE * _pack(head.bias), head)
            for moment, head in weights.heads.items()
        }
        head = next(iter(weights.heads.values()))
        first, second = len(head.direct), len(head.output)
        self._look = first * _BITS
        self._signs = [_pack([1 << _BITS - 1] * units) for units in (first * len(ZONES), second)]
        self._layouts = Layout(f"<{first}I"), Layout(f"<{second}I")
        self._vector = lru_cache(maxsize=8192)(self._add_up)

    def vector(self, facts: Iterable[Fact]) -> int:
        """The vectors of a position's parts add up to that of the whole."""
        return sum(map(self._vector, facts))

    def log_odds(self, moment: str, vector: int) -> float:
        rows, bias, head = self._heads[moment]
        looks = _relu(vector, self._signs[0])
        looks += looks >> 2 * self._look
        looks += looks >> self._look
        first = _unpack(looks & (1 << self._look) - 1, self._layouts[0])
        second = _unpack(_relu(sum(map(mul, first, rows), bias), self._signs[1]), self._layouts[1])
        total: int = sum(map(mul, second, head.output)) + SCALE * sum(map(mul, first, head.direct))
        return total / SCALE**3

    def judge(self, view: View, shown: Collection[int]) -> float:
        """The log odds of the view's seat, as a turn begins."""
        duel = Duel(view, view.phase, shown)
        return self.log_odds(duel.moment, self.vector(duel.facts()))

    def _add_up(self, fact: Fact) -> int:
        return sum(
            self._inputs.get(name, 0) << look * self._look
            for where, name in inputs(fact)
            for look, zone in enumerate(ZONES)
            if where in (None, zone)
        )


@cache
def fitted() -> Network:
    stored = files(__package__).joinpath("network.json").read_bytes()
    return Network(json.decode(stored, type=Weights))


def _pack(numbers: Sequence[int]) -> int:
    return sum([number << place * _BITS for place, number in enumerate(numbers)])


def _unpack(vector: int, layout: Layout) -> tuple[int, ...]:
    return layout.unpack(vector.to_bytes(layout.size, "little"))


def _relu(vector: int, signs: int) -> int:
    """Sets the negative numbers to 0. With its top bit added, only such a number has it clear."""
    vector += signs
    kept = vector & signs
    return vector & kept - (kept >> _BITS - 1)
