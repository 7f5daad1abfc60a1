"""Which cards are worth asking a person about. It never depends on what the person holds."""

from engine.options import Ending, Rules
from engine.pieces import Played
from engine.state import State


def asks_only_the_side(rules: Rules) -> bool:
    """By default. Nobody is put out of a game for points, so others' shots seldom matter."""
    return rules.ending is Ending.POINTS


def touches_side(state: State, seat: int) -> bool:
    """Whether a card that waits for answers would reach a fleet or a card of the seat's side.

    Each answer cancels the card below it, so every second one from the top would take effect.
    """
    return any(
        isinstance(played, Played) and state.variant.on_one_side(seat, played.target_seat)
        for played in state.frames[::-2]
    )
