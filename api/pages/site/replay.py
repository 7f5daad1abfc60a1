"""A finished game, step by step and in figures. It is rebuilt from its events, not its rules."""

from typing import NamedTuple

from cachetools import LRUCache
from starlette.responses import Response

from api import bounds, fairness
from api.i18n import N_
from api.pages.rendering import render
from api.pages.request import PageRequest, get
from api.pages.site.chart import chart_of
from api.records.export import export_record
from api.records.verdicts import verdict_on
from api.refusals import RefusalCode, Refused
from api.tables.lobby import not_finished
from api.tables.model.cursors import Cursor
from api.tables.model.table import Status
from api.tables.view import TableView
from api.text import whole_number
from api.words.narrator import Narrator, is_minor
from engine.events import BlastFired, Event, ShipHit, SquadronLaunched
from engine.replay import Replay, steps
from engine.summary import summarise

# The first step is the whole setup, of which only the outcome is told.
_OPENING_LINES = 2
_ATTACKS = (BlastFired, SquadronLaunched, ShipHit)


class _Film(NamedTuple):
    events: list[Event]
    # How many events have happened at each step.
    stops: list[int]


# Scrubbing asks for the same game many times a second.
_films: LRUCache[tuple[str, Cursor], _Film] = LRUCache(
    3 * bounds.MAX_EVENTS_PER_TABLE, getsizeof=lambda film: len(film.events)
)


async def _finished(request: PageRequest) -> tuple[TableView, _Film]:
    table_view = await request.services.view(request.caller, request.table_id)
    if table_view.status is not Status.FINISHED:
        raise not_finished()
    if (film := _films.get((table_view.id, table_view.end))) is None:
        events = [event for event in await table_view.full_log() or () if isinstance(event, Event)]
        film = _films[table_view.id, table_view.end] = await fairness.in_thread(
            lambda: _Film(events, steps(events))
        )
    return table_view, film


def _moment(request: PageRequest, table_view: TableView, film: _Film) -> dict[str, object]:
    step, last = whole_number(request.raw.query_params.get("step", "1")), len(film.stops)
    if not step or step > last:
        raise Refused(RefusalCode.NOT_FOUND, N_("This replay has steps 1 to %(last)s."), last=last)
    start, stop = [0, *film.stops][step - 1 : step + 1]
    replay = Replay(table_view.options.rules)
    for event in film.events[:stop]:
        replay.apply(event)
    narrator = Narrator(request.language, table_view.names, table_view.command_ships)
    news = film.events[start:stop]
    told = [event for event in news if not is_minor(event)] or news[-1:]
    return {
        "table_view": table_view,
        "step": step,
        "last": last,
        "view": replay.view(),
        "hands": replay.hands,
        "aimed_at": {event.target_seat for event in news if isinstance(event, _ATTACKS)},
        "noises": {e.seat: e.noise for e in news if isinstance(e, BlastFired) and e.noise},
        "lines": [narrator.event(event) for event in (told if start else told[-_OPENING_LINES:])],
    }


async def replay_page(request: PageRequest) -> Response:
    table_view, film = await _finished(request)
    moment = await fairness.in_thread(lambda: _moment(request, table_view, film))
    if request.from_htmx:
        return request.html(render("site/replay/moment.html", request.language, **moment))
    await fairness.begin_long_work()
    summary = await fairness.in_thread(lambda: summarise(film.events))
    verdict = await verdict_on(table_view, film.events)
    return request.page(
        "site/replay.html", 200, summary=summary, chart=chart_of(summary), verdict=verdict, **moment
    )


async def download_record(request: PageRequest) -> Response:
    table_view, film = await _finished(request)
    headers = {
        "content-disposition": f'attachment; filename="magblast-{table_view.id}.json"',
        "x-content-type-options": "nosniff",
    }
    await fairness.begin_long_work()
    record = await fairness.in_thread(lambda: export_record(table_view, film.events))
    return Response(record, headers=headers, media_type="application/json")


ROUTES = [
    get("/tables/{table_id}/replay", replay_page),
    get("/tables/{table_id}/record.json", download_record),
]
