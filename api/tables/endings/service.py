"""A game's highlights as one reader may see them."""

from itertools import islice, takewhile
from typing import NamedTuple

from cachetools import LRUCache

from api import throttle
from api.tables.model.cursors import Cursor, Entry
from api.tables.model.undone import without_undone
from api.tables.views.table import TableView
from engine import events as ev
from engine.highlights.awards import Award, awards_of
from engine.highlights.blows import Blow, best_moments, blows_of

_CONSEQUENCES = (
    ev.CardAnswered,
    ev.AbilityUsed,
    ev.ResourcesPaid,
    ev.CardResolved,
    ev.CardCancelled,
    ev.ShipHit,
    ev.ShipDestroyed,
    ev.FleetWrecked,
    ev.PointsScored,
)


class Moment(NamedTuple):
    blow: Blow
    # That of the event with which it began.
    cursor: Cursor
    # That event and those that came of it, from which a page plays it again.
    entries: list[Entry]


class Highlights(NamedTuple):
    # Both are empty until the game is over.
    awards: list[Award]
    best: list[Moment]
    # By seat, the blow that last destroyed its command ship.
    defeats: dict[int, Moment]


# All the pages of a table ask at the same moment.
_known: LRUCache[tuple[object, ...], Highlights] = LRUCache(256)


async def highlights_of(table_view: TableView) -> Highlights:
    view = table_view.view
    if view is None:
        return Highlights([], [], {})
    # Chat changes nothing here. The filter's version changes with a muted or forgotten player.
    position = table_view.moved_at if view.outcome else table_view.end
    key = table_view.id, position, table_view.language, table_view.filter_version
    if (found := _known.get(key)) is None:
        await throttle.begin_long_work()
        entries, finishers = await table_view.events(), len(view.fleets) if view.outcome else 0
        found = _known[key] = await throttle.in_thread(lambda: _read(entries, finishers))
    return found


def _read(entries: list[Entry], finishers: int) -> Highlights:
    events = without_undone([entry.event for entry in entries])
    blows = blows_of(events)

    def moment(blow: Blow) -> Moment:
        return Moment(blow, entries[blow.start].cursor, _course_of(blow, entries))

    return Highlights(
        awards_of(events, blows, finishers),
        [moment(blow) for blow in best_moments(blows)] if finishers else [],
        {blow.target_seat: moment(blow) for blow in blows if blow.is_knockout},
    )


def _course_of(blow: Blow, entries: list[Entry]) -> list[Entry]:
    def follows(entry: Entry) -> bool:
        if isinstance(entry.event, ev.PlayerEliminated):
            return entry.event.by_seat is not None
        return isinstance(entry.event, _CONSEQUENCES)

    later = (e for e in islice(entries, blow.start + 1, None) if isinstance(e.event, ev.Event))
    return [entries[blow.start], *takewhile(follows, later)]
