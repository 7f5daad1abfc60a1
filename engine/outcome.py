"""How a game ended."""

from collections.abc import Sequence

from msgspec import Struct

from engine.terms import Termination

Placings = tuple[tuple[int, ...], ...]


class Outcome(Struct, frozen=True, gc=False):
    # The places from first to last, each with the seats that share it.
    placings: Placings
    termination: Termination

    def place_of(self, seat: int) -> int:
        """Counted from 1."""
        return next(place for place, seats in enumerate(self.placings, 1) if seat in seats)


def last_one_left(players: int, exits: Sequence[int], conceded: bool) -> Outcome:
    """The later a seat went out, the better its place. `conceded` is about the last to go."""
    left = tuple(seat for seat in range(players) if seat not in exits)
    termination = Termination.CONCESSION if conceded else Termination.ELIMINATION
    return Outcome((left, *((seat,) for seat in reversed(exits))), termination)
