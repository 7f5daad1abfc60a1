"""What the table tells or asks a player apart from the game's own questions."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from api.features import installed
from api.tables.play.pages.regions import Region, cached_region, region
from api.tables.views.table import TableView
from engine.terms import Phase
from engine.view import View

# More would push the hand off a phone's screen.
_MOST_SHOWN = 2


class Notice(NamedTuple):
    """`kind` chooses the sentence in notices.html, and the others fill it in."""

    kind: str
    name: str = ""
    number: int = 0


def notices_region(table_view: TableView, view: View, language: str) -> Region:
    shown = tuple(islice(_notices(table_view, view), _MOST_SHOWN))
    own = cached_region("notices", language, "notices.notices", shown, shown and table_view.id)
    if len(shown) == _MOST_SHOWN:
        return own
    added = "".join([draw(table_view, language) for draw in _of_features()])
    return region("notices", own.content + added) if added else own


@cache
def _of_features() -> list[Callable[[TableView, str], str]]:
    return [feature.table_notice for feature in installed() if feature.table_notice]


def _notices(table_view: TableView, view: View) -> Iterator[Notice]:
    """The most pressing first."""
    seated, names = view.seat is not None, table_view.names
    if table_view.lost_seat is not None:
        yield Notice("handed_over")
    if pause := table_view.pause:
        kind = "paused" if pause.until is None else "paused_briefly"
        yield Notice(kind, names[pause.seat], seated)
    for request in table_view.seat_requests[:1]:
        kind = "request" if seated else "declined" if request.declined else "asked"
        yield Notice(kind, names[request.seat], request.id)
    if view.seat is not None:
        yield from _for_player(table_view, view, view.seat)
    elif table_view.removed_at:
        yield Notice("removed")
    elif not (table_view.knows_caller or view.phase is Phase.OVER):
        offline = not all(seat.connected for seat in table_view.seats)
        if offline and not (table_view.options.public or table_view.practice):
            yield Notice("lost_seat")
    if table_view.practice and (
        not seated or (view.phase is Phase.SETUP and not table_view.scenario)
    ):
        yield Notice("practice")


def _for_player(table_view: TableView, view: View, number: int) -> Iterator[Notice]:
    me = table_view.seats[number]
    if view.phase is not Phase.OVER and not view.fleets[number].eliminated:
        if me.absence:
            yield Notice("absent")
        elif me.out_of_time:
            yield Notice("late", number=table_view.can_take_over)
    if table_view.can_skip:
        yield Notice("out", number=table_view.can_play_again)
    if table_view.missed_answer is not None:
        yield Notice("missed", number=table_view.missed_answer)
    if not (gone := table_view.not_worth_waiting_for):
        return
    # Who is asked for an answer is secret, so with no clock any absent player may be the one.
    awaited = view.preparing or (view.active_seat,)
    anyone = awaited == (None,) or (view.stack and table_view.deadline is None)
    asked_for = {request.seat for request in table_view.seat_requests}
    for seat in gone:
        if (anyone or seat.number in awaited) and seat.number not in asked_for:
            yield Notice("gone", seat.name, seat.number)
