"""Working out a review. It takes seconds, so a worker runs it as a process of its own.

That process reads an `Assignment` as JSON. It writes lines: per cents done, and then the review.
"""

import os
import signal
import sys
from collections.abc import Callable
from math import ceil

import msgspec

from api import bounds
from api.records.format import Record
from api.records.inference import Inferred
from api.records.verify import Unfair, play_through
from api.reviews import estimate
from api.reviews.causes import Turn
from api.reviews.choices import OwnChoices
from api.reviews.judging import Judge
from api.reviews.model import Point, Review, Swing, Verdicts
from api.reviews.swings import swings_of
from api.storage.formats import encode
from engine.game import Game


class Assignment(msgspec.Struct, frozen=True):
    record: Record
    # Whose decisions to judge.
    seat: int | None = None
    # The values of `State.stack_changes` at which the seat's player passed on a card in person.
    # No log tells these from the passes of a clock or a standing answer.
    passes: frozenset[int] = frozenset()


def analyse(assignment: Assignment, report: Callable[[float], None] = lambda share: None) -> Review:
    record, seat = assignment.record, assignment.seat
    own = None if seat is None else OwnChoices(record, seat, assignment.passes)
    points: list[Point] = []
    turns: list[Turn] = []

    def before_move(game: Game, position: int, inferred: Inferred) -> None:
        # A preparation that everyone makes at once counts towards the turn before it.
        last_turn = turns[-1].game.state.turn if turns else 0
        if game.state.turn > last_turn and not game.state.is_preparing:
            points.append(_point(game, position, len(points) + 1))
            turns.append(Turn(game.copy(), position, []))
        if turns and not inferred.ahead:
            turns[-1].moves.append(inferred)
        if own:
            own.note(game, position, inferred)

    try:
        game = play_through(record, before_move)
    except Unfair:
        return Review(possible=False)
    points.append(_point(game, len(record.events), len(points) + 1))
    verdicts = None
    if own:
        mistakes, judged = Judge(report).mistakes(own.choices())
        verdicts = Verdicts(own.count, judged, mistakes)
    swings = swings_of(points, turns)
    return Review(points=_thinned(points, swings), swings=swings, verdicts=verdicts)


def _point(game: Game, position: int, turn: int) -> Point:
    chances = tuple(map(_rounded, estimate.chances(game)))
    seat = None if game.over else game.state.active_seat
    return Point(position, turn, game.state.round, seat, chances)


def _rounded(chance: float) -> float:
    """Only a certainty becomes 0 or 1."""
    return chance if chance in (0, 1) else min(max(round(chance, 3), 0.001), 0.999)


def _thinned(points: list[Point], swings: tuple[Swing, ...]) -> tuple[Point, ...]:
    kept = {*points[:: ceil(len(points) / bounds.REVIEWED_TURNS)], points[-1]}
    kept.update(point for swing in swings for point in (swing.before, swing.after))
    return tuple(sorted(kept, key=lambda point: point.turn))


def _main() -> None:
    os.nice(19)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Once the worker has gone, the next line ends this process.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    assignment = msgspec.json.decode(sys.stdin.buffer.read(), type=Assignment)
    review = analyse(assignment, lambda share: print(int(100 * share), flush=True))
    print(encode(review).decode())


if __name__ == "__main__":
    _main()
