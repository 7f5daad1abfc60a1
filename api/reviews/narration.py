"""A review's moves in words."""

from collections.abc import Iterator, Sequence

from babel.numbers import format_percent
from msgspec.structs import replace

from api.i18n import locale_of
from api.reviews.model import Mistake
from engine.events import Event
from engine.moves import Decision
from engine.options import Rules
from engine.replay import Replay
from engine.view import View


def situations(
    rules: Rules, events: Sequence[Event], seat: int, mistakes: Sequence[Mistake]
) -> Iterator[tuple[View, Decision]]:
    """For each mistake, as much of its view and its decision as it takes to label both moves."""
    replay, applied = Replay(rules), 0
    for mistake in mistakes:
        for event in events[applied : mistake.position]:
            replay.apply(event)
        applied = mistake.position
        moves = mistake.played, mistake.better
        view = replace(replay.view(), seat=seat, hand=replay.hands[seat])
        yield view, Decision(f"review-{applied}", seat, mistake.decision, moves)


def per_cent(chance: float, language: str) -> str:
    """Only a certainty reads as 0% or 100%."""
    shown = chance if chance in (0, 1) else min(max(chance, 0.01), 0.99)
    return format_percent(shown, locale=locale_of(language))
