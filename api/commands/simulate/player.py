"""Asking a bot for its move. Its faults become errors that name it and the game."""

import contextlib
import signal
import traceback
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from api.commands.simulate.seats import SimulationError, bot_maker
from engine.bots import Decision, Event, Move, MoveKind, View
from engine.bots.built_in import BUILT_IN, READING_NO_EVENTS

T = TypeVar("T")


class _OutOfTime(BaseException):
    """Not an `Exception`, which a bot's own loop might catch."""


class Player:
    """`seconds` is how long a user's bot may take for one call, or 0 for no limit."""

    def __init__(self, name: str, seed: int, where: str, seconds: float) -> None:
        self.label = f"{where}, {name}"
        self.reads_events = name not in READING_NO_EVENTS
        self._seconds = 0 if name in BUILT_IN else seconds
        self._bot = self._call(lambda: bot_maker(name)(seed))

    def answer(
        self, view: View, decision: Decision, events: Sequence[Event]
    ) -> tuple[Move, str | None]:
        """The move and its noise. A lone move is played without asking."""
        if len(decision.moves) == 1:
            return decision.moves[0], None
        move = self._call(lambda: self._bot.choose(view, decision, tuple(events)))
        if move not in decision.moves:
            raise SimulationError(f"{self.label} chose {move!r}, which is not in decision.moves.")
        # The offered move itself, as an equal one may hold plain strings for the enums.
        move = decision.moves[decision.moves.index(move)]
        if move.kind is not MoveKind.FIRE:
            return move, None
        noise: object = self._call(lambda: self._bot.noise(view, move))
        if not isinstance(noise, str):
            raise SimulationError(f"{self.label} made the noise {noise!r}, which is not a str.")
        return move, noise

    def _call(self, action: Callable[[], T]) -> T:
        try:
            if not self._seconds:
                return action()
            with _time_limit(self._seconds):
                return action()
        except _OutOfTime as error:
            raise SimulationError(
                f"{self.label} did not return within {self._seconds:g} s. It was here:\n"
                f"{_place_of(error)}To give it longer, use --move-seconds."
            ) from None
        except (Exception, SystemExit) as error:
            told = "".join(traceback.format_exception_only(error)).rstrip()
            raise SimulationError(f"{self.label} failed:\n{_place_of(error)}{told}") from error


def _place_of(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    return "".join(traceback.format_list([f for f in frames if f.filename != __file__]))


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def interrupt(*_: object) -> None:
        raise _OutOfTime

    handler = signal.signal(signal.SIGALRM, interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        signal.signal(signal.SIGALRM, handler)
