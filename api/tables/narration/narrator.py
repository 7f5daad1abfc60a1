"""Tells one table's events, moves and decisions to one reader."""

from collections.abc import Sequence

from api.i18n import N_
from api.tables.model.events import LogEvent, SeatReclaimed
from api.tables.model.scenario import Attempt
from api.tables.narration import labels, log, prompts
from api.tables.narration.log import is_minor
from api.tables.narration.voice import Voice
from engine.events import PlayerEliminated
from engine.moves import Decision, Move
from engine.view import View

__all__ = ["Narrator", "is_minor", "retold"]


def retold(event: LogEvent, attempt: Attempt | None) -> str | None:
    """At a puzzle's table, two events mean something else than at any other."""
    if attempt and isinstance(event, SeatReclaimed):
        return N_("%(player)s takes over from the bot.")
    if attempt and attempt.turn_ended and isinstance(event, PlayerEliminated):
        return N_("%(player)s’s turn has ended without the win, so the try is over.")
    return None


class Narrator(Voice):
    """`names` and `command_ships` are by seat. Cheap to make, so make one for each request."""

    def __init__(
        self, language: str, names: Sequence[str], command_ships: Sequence[int] = ()
    ) -> None:
        super().__init__(language, names)
        self._command_ships = command_ships

    def event(self, event: LogEvent, retold: str | None = None) -> str:
        """Tells all that the event holds, so pass it through `seen_by` first.

        `retold` is a sentence about its player that takes the place of the usual one.
        """
        if retold:
            return self.gettext(retold, player=self.player(getattr(event, "seat", 0)))
        return log.sentence(self, event, self._command_ships)

    def move(self, view: View, decision: Decision, move: Move) -> str:
        """Two moves of a decision share a label only if their cards are printed alike."""
        return labels.label(self, view, decision, move)

    def prompt(self, view: View, decision: Decision) -> str:
        return prompts.prompt(self, view, decision)
