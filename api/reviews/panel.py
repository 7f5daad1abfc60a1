"""What the replay page shows of a review. Places in its plot are in per cent."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from api.records.finished import Film, FinishedGame
from api.reviews.model import Mistake, Point, Swing, Verdicts
from api.reviews.narration import per_cent, situations
from api.reviews.service import ReviewView
from api.tables.narration.narrator import Narrator
from engine.moves import Decision, DecisionKind
from engine.variant import variant_of
from engine.view import View

# The room that a label needs on a phone.
_ROUND_GAP, _SWING_GAP = 9, 9
# Of the change that a turning point is about.
_WORTH_TELLING = 1 / 3


class Column(NamedTuple):
    point: Point
    step: int
    x: float
    # By side.
    chances: list[str]


class Row(NamedTuple):
    """One side's own small plot, since eight lines in one would be a tangle."""

    seats: tuple[int, ...]
    line: list[tuple[float, float]]
    # Where its better moves are.
    marks: list[float]


class ToldSwing(NamedTuple):
    before: Column
    after: Column
    # The side that it is about, and then up to two others that gained or lost much.
    sides: list[int]
    step: int
    lines: list[str]
    label_x: float


class ToldMistake(NamedTuple):
    mistake: Mistake
    seat: int
    view: View
    step: int
    # The card that could be answered, if the decision was about one.
    answering: str | None
    played: str
    played_chance: str
    better: str
    better_chance: str

    @property
    def key(self) -> str:
        """Names it in a link."""
        return f"{self.seat}-{self.mistake.position}"


class ReviewPanel:
    def __init__(
        self, review: ReviewView, finished: FinishedGame, film: Film, language: str
    ) -> None:
        self.review = review
        self._rules, self._events, self._stops = finished.rules, film.events, film.stops
        self._language = language
        self._narrator = Narrator(language, finished.names, finished.command_ships)
        self._sides = variant_of(finished.rules).sides(len(finished.names))
        self.columns = [self._column(point) for point in review.points]
        self.rows = [self._row(side) for side in self._sides]
        self.rounds = self._rounds()
        places = _spread(
            [(self._x(s.before.turn) + self._x(s.after.turn)) / 2 for s in review.swings]
        )
        self.swings = list(map(self._swing, review.swings, places))
        self.mistakes = {
            seat: self._mistakes(seat, verdicts) for seat, verdicts in review.verdicts.items()
        }

    def column_at(self, step: int) -> Column:
        return self.columns[max(0, bisect_right(self.columns, step, key=lambda c: c.step) - 1)]

    def mistake(self, key: str) -> ToldMistake | None:
        return next((m for found in self.mistakes.values() for m in found if m.key == key), None)

    def _step_at(self, position: int) -> int:
        """The last step that shows nothing after this position."""
        return max(1, bisect_right(self._stops, position))

    def _x(self, turn: float) -> float:
        return round(100 * max(0, turn - 1) / max(1, self.review.points[-1].turn - 1), 2)

    def _column(self, point: Point) -> Column:
        chances = [per_cent(point.chances[side[0]], self._language) for side in self._sides]
        return Column(point, self._step_at(point.position), self._x(point.turn), chances)

    def _row(self, side: tuple[int, ...]) -> Row:
        line = [(c.x, round(100 * (1 - c.point.chances[side[0]]), 1)) for c in self.columns]
        own = (found for seat, found in self.review.verdicts.items() if seat in side)
        marks = [self._x_at(mistake.position) for found in own for mistake in found.mistakes]
        return Row(side, line, marks)

    def _x_at(self, position: int) -> float:
        points = self.review.points
        index = bisect_right(points, position, key=lambda point: point.position)
        if not index:
            return 0
        before, after = points[index - 1 : index + 1]
        share = (position - before.position) / (after.position - before.position)
        return self._x(before.turn + share * (after.turn - before.turn))

    def _rounds(self) -> dict[int, float]:
        """Where rounds begin, as many as there is room to label."""
        labels: dict[int, float] = {}
        last_round, last_x = 0, -100.0
        for column in self.columns[:-1]:
            number = column.point.round
            if number != last_round and column.x - last_x >= _ROUND_GAP * len(str(number)) ** 0.5:
                labels[number] = last_x = column.x
            last_round = number
        return labels

    def _swing(self, swing: Swing, label_x: float) -> ToldSwing:
        before, after = self._column(swing.before), self._column(swing.after)
        return ToldSwing(
            before,
            after,
            self._sides_of(swing),
            bisect_left(self._stops, swing.highlights[0]) + 1,
            [self._narrator.event(self._events[position - 1]) for position in swing.highlights],
            label_x,
        )

    def _sides_of(self, swing: Swing) -> list[int]:
        changes = {
            number: abs(swing.after.chances[side[0]] - swing.before.chances[side[0]])
            for number, side in enumerate(self._sides)
        }
        own = next(number for number, side in enumerate(self._sides) if swing.seat in side)
        least = _WORTH_TELLING * changes.pop(own)
        others = sorted(changes, key=changes.__getitem__, reverse=True)[:2]
        # Of two sides, one's gain is plainly the other's loss.
        return [own, *(n for n in others if changes[n] >= least and len(self._sides) > 2)]

    def _mistakes(self, seat: int, verdicts: Verdicts) -> list[ToldMistake]:
        found = situations(self._rules, self._events, seat, verdicts.mistakes)
        return [self._mistake(m, *then) for m, then in zip(verdicts.mistakes, found, strict=True)]

    def _mistake(self, mistake: Mistake, view: View, decision: Decision) -> ToldMistake:
        top = view.stack[-1] if decision.kind is DecisionKind.RESPOND else None
        return ToldMistake(
            mistake,
            decision.seat,
            view,
            self._step_at(mistake.position),
            self._narrator.card_of(top.seat, top.card) if top else None,
            self._narrator.move(view, decision, mistake.played),
            per_cent(mistake.played_chance, self._language),
            self._narrator.move(view, decision, mistake.better),
            per_cent(mistake.better_chance, self._language),
        )


def _spread(places: list[float]) -> list[float]:
    """Moves labels apart, and keeps them within the plot."""
    for index in range(1, len(places)):
        places[index] = max(places[index], places[index - 1] + _SWING_GAP)
    return [
        round(min(place, 100 - _SWING_GAP * (len(places) - index)), 2)
        for index, place in enumerate(places, 1)
    ]
