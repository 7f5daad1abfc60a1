"""A log as if the moves that were taken back had never been made."""

from collections import defaultdict
from collections.abc import Sequence

from api.tables.model.events import LogEvent, MoveUndone
from engine.events import CardDiscarded, PhaseStarted, ShipDeployed, ShipMoved

# A move that can be undone gives exactly one event, of these kinds.
_UNDOABLE = (ShipDeployed, CardDiscarded, ShipMoved, PhaseStarted)


def without_undone(log: Sequence[LogEvent]) -> list[LogEvent]:
    """An undone event is replaced by its `MoveUndone`, so that every other keeps its cursor."""
    result = list(log)
    standing: defaultdict[int, list[int]] = defaultdict(list)
    for position, event in enumerate(log):
        if isinstance(event, _UNDOABLE):
            standing[event.seat].append(position)
        elif isinstance(event, MoveUndone):
            for undone in standing[event.seat][-event.moves :]:
                result[undone] = event
            del standing[event.seat][-event.moves :]
    return result
