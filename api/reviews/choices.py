"""Collecting the decisions that a seat's player made in person."""

from collections.abc import Container
from random import Random

from api import bounds
from api.records.format import Record
from api.records.inference import Inferred
from api.reviews.judging import Choice
from engine.events import PreparationStarted, TurnStarted
from engine.game import Game
from engine.moves import PASS, DecisionKind, Move

# A longer turn is mostly ships going to and fro.
_LONGEST_LINE = 24


class OwnChoices:
    """Keeps an even sample if there are too many. `passes` are as in `Assignment`."""

    def __init__(self, record: Record, seat: int, passes: Container[int]) -> None:
        self.count = 0
        self._events = record.events
        self._stand_ins = [each for each in record.stand_ins or () if each.seat == seat]
        self._seat = seat
        self._passes = passes
        self._random = Random(0)
        # Each with the seat's moves of its turn, and where its own sequel begins in those.
        self._kept: list[tuple[Choice, list[Move], int]] = []
        self._turn = 0
        self._moves: list[Move] = []

    def note(self, game: Game, position: int, inferred: Inferred) -> None:
        """Call it before each move of the game."""
        move, position = inferred.move, position + inferred.ahead
        if move is None or inferred.seat != self._seat:
            return
        decision = game.decision(self._seat)
        assert decision is not None
        if game.state.turn != self._turn:
            self._turn, self._moves = game.state.turn, []
        if decision.kind is not DecisionKind.RESPOND:
            self._moves.append(move)
        elif move == PASS and game.state.stack_changes not in self._passes:
            return
        # An older game of teams may hold a move that is no longer offered, and cannot be judged.
        if len(decision.moves) == 1 or move not in decision.moves or self._is_a_bots(position):
            return
        self.count += 1
        choice = Choice(position, game.view(self._seat), decision, (move,))
        entry = choice, self._moves, len(self._moves)
        if len(self._kept) < bounds.REVIEWED_DECISIONS:
            self._kept.append(entry)
        elif (place := self._random.randrange(self.count)) < len(self._kept):
            self._kept[place] = entry

    def choices(self) -> list[Choice]:
        return [
            choice._replace(line=(*choice.line, *moves[start : start + _LONGEST_LINE]))
            for choice, moves, start in self._kept
        ]

    def _is_a_bots(self, position: int) -> bool:
        # The move that ends a turn may have no event but the next turn's start.
        ends_turn = isinstance(self._events[position], TurnStarted | PreparationStarted)
        return any(each.start <= position < each.stop + ends_turn for each in self._stand_ins)
